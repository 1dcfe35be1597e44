"""The names by which an op is asked for a trait or an interface. They are those of C++."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, get_args

from tdconv.ir.builtin import shaped_types
from tdconv.ir.builtin.base import Element

if TYPE_CHECKING:
    from tdconv.ir.core.operation import Operation

# fmt: off
#: Those of `mlir::OpTrait` in the versions that tdconv is tested with.
NativeTraitName = Literal[
    "AffineScope", "AlwaysSpeculatableImplTrait", "AtMostOneChildOf", "AttrSizedOperandSegments",
    "AttrSizedResultSegments", "AutomaticAllocationScope", "ConstantLike", "DistinctObjectsTrait",
    "Elementwise", "HasAncestor", "HasOnlyGraphRegion", "HasParallelRegion", "HasParent",
    "HasRecursiveMemoryEffects", "InferShapedTypeOpAdaptor", "InferTensorType",
    "InferTypeOpAdaptor", "IsCommutative", "IsIdempotent", "IsInvolution", "IsIsolatedFromAbove",
    "IsTerminator", "MemRefsNormalizable", "NVVMRequiresSM", "NVVMRequiresSMa", "NoRegionArguments",
    "NoTerminator", "RecursivelySpeculatableImplTrait", "ResultsAreFloatLike",
    "ResultsBroadcastableShape", "ReturnLike", "SameOperandsAndResultElementType",
    "SameOperandsAndResultRank", "SameOperandsAndResultShape", "SameOperandsAndResultType",
    "SameOperandsElementType", "SameOperandsShape", "SameTypeOperands", "Scalarizable",
    "SingleBlock", "SingleBlockImplicitTerminator", "SymbolName", "SymbolTable", "SymbolVisibility",
    "Tensorizable", "TokenConsumerTrait", "TokenProducerTrait", "Vectorizable",
]
#: The op interfaces that belong to no dialect.
_InterfaceName = Literal[
    "AlignmentAttrOpInterface", "ArgAndResultAttrsOpInterface", "BranchOpInterface",
    "CallOpInterface", "CallableOpInterface", "CastOpInterface", "ConditionallySpeculatable",
    "DataLayoutOpInterface", "DerivedAttributeOpInterface", "DestinationStyleOpInterface",
    "DestructurableAccessorOpInterface", "DestructurableAllocationOpInterface",
    "FunctionOpInterface", "InParallelOpInterface", "IndexingMapOpInterface",
    "InferIntDivisibilityOpInterface", "InferIntRangeInterface", "InferShapedTypeOpInterface",
    "InferStridedMetadataOpInterface", "InferTypeOpInterface", "LoopLikeOpInterface",
    "MemoryEffectOpInterface", "MemorySpaceCastConsumerOpInterface", "MemorySpaceCastOpInterface",
    "OffsetSizeAndStrideOpInterface", "OpAsmOpInterface", "ParallelCombiningOpInterface",
    "PartialReductionOpInterface", "PromotableAliaserInterface", "PromotableAllocationOpInterface",
    "PromotableMemOpInterface", "PromotableOpInterface", "PromotableRegionOpInterface",
    "RegionBranchOpInterface", "RegionBranchTerminatorOpInterface", "RegionKindInterface",
    "ReifyRankedShapedTypeOpInterface", "RuntimeVerifiableOpInterface",
    "SafeMemorySlotAccessOpInterface", "SelectLikeOpInterface", "ShapedDimOpInterface",
    "SubsetExtractionOpInterface", "SubsetInsertionOpInterface", "SubsetOpInterface",
    "SymbolOpInterface", "SymbolUserOpInterface", "TilingInterface", "ValueBoundsOpInterface",
    "VectorTransferOpInterface", "VectorUnrollOpInterface", "ViewLikeOpInterface",
    "WeightedBranchOpInterface", "WeightedRegionBranchOpInterface",
]
# fmt: on
TraitName = Literal[NativeTraitName, _InterfaceName]
_NAMES = frozenset(get_args(TraitName))


class Trait(str):
    """A trait or an interface that is known to exist. A package has its own in `traits`."""

    __slots__ = ()


IsTerminatorTrait, NoTerminatorTrait = Trait("IsTerminator"), Trait("NoTerminator")


def checked_trait(name: str) -> str:
    """A misspelt name would else be a trait that no op has."""
    if name in _NAMES or isinstance(name, Trait):
        return name
    from difflib import get_close_matches

    close = "".join(
        f"did you mean '{each}'? If not, " for each in get_close_matches(name, _NAMES, 1)
    )
    raise ValueError(
        f"{name!r} is not the C++ name of one of MLIR's own traits or op interfaces;"
        f" {close}take it from the module `traits` of the generated package"
    )


def has_interface(subject: Element | Operation, name: str) -> bool:
    """Whether a type, an attribute or an op has this interface or trait."""
    if isinstance(subject, Element):
        return shaped_types.has_interface(subject, name)
    if not hasattr(subject, "TRAITS"):
        given = type(subject).__name__
        raise TypeError(f"has_interface takes a type, an attribute or an op, not {given}")
    return checked_trait(name) in subject.TRAITS
