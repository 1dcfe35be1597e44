"""The major versions of MLIR that have each behaviour which only their C++ shows.

Projects pin LLVM between releases, so what the definitions show (a field, a class, an op's
arguments) is read from them, and is not listed here. Test a name with `major in NAME`, or give it
to a counterpart as `versions=NAME`.
"""

from __future__ import annotations

import sys

OLDEST_MAJOR = 19
NEWEST_TESTED_MAJOR = 24


def _since(major: int) -> range:
    return range(major, sys.maxsize)


def _before(major: int) -> range:
    return range(major)


# mlir-tblgen's assembly formats

STORED_DEFAULT_IS_AN_ANCHOR = _before(20)
OPTIONAL_ATTRIBUTE_NEEDS_A_GROUP = _since(23)
#: Later, the parser of an optional flat symbol takes any attribute that comes next.
OPTIONAL_FLAT_SYMBOL_NEEDS_ITS_SIGIL = _before(23)
#: The space after a mnemonic belongs to the full form, and the stripped form starts without it.
SPACE_BELONGS_TO_MNEMONIC = _since(23)
#: `struct` writes an array that another parameter follows as `[1, 2]`.
STRUCT_BRACKETS_ARRAYS = _since(23)
#: A type may be given for an optional operand that is not there.
ABSENT_OPERAND_IGNORES_ITS_TYPE = range(23, 24)
#: A space goes before a `prop-dict` that is printed in C++, even if that prints nothing.
CPP_PROP_DICT_IS_ALWAYS_SPACED = _before(24)
#: Of the printers in C++ that list inherent attributes among the others.
CPP_PRINTS_INHERENT_LAST = _since(24)
ENUM_DIRECTIVE = _since(24)
ENUM_ATTRIBUTES_HAVE_BRACKETS = _since(24)
OILIST_SEPARATOR = _since(24)
#: Before, an optional attribute in a clause was printed without its mnemonic and read with it.
OILIST_READS_STRIPPED_ATTRIBUTES = _since(24)

# Upstream's Python bindings

#: They take an op where they expect its result.
BINDINGS_TAKE_OPS = _since(20)
#: A caller may give result types that could be inferred.
BINDINGS_HAVE_A_RESULTS_KEYWORD = _since(22)
#: They can make locations from the Python stack.
BINDINGS_HAVE_TRACEBACKS = _since(22)
BINDINGS_HAVE_ADAPTORS = _since(23)
#: The builder of a dialect's attribute is registered as `dialect.Record`.
BINDINGS_QUALIFY_BUILDERS = _since(23)

# The builtin language

#: The types that some versions lack, by keyword.
KEYWORD_TYPES = {
    **dict.fromkeys(["f4E2M1FN", "f6E2M3FN", "f6E3M2FN", "f8E3M4", "f8E8M0FNU"], _since(20)),
    "token": _since(23),
    "f8E5M3FNU": _since(24),
}
UNSIGNED_FLOATS_REFUSE_A_MINUS = _since(24)
#: A decimal literal is rounded once, to its own type, and not to f64 first.
FLOATS_ARE_READ_EXACTLY = _since(24)
ANY_ATTRIBUTE_IS_A_MEMORY_SPACE = _since(24)
AFFINE_MODULO_NEEDS_A_POSITIVE_DIVISOR = _since(20)
AFFINE_SUMS_ARE_REORDERED = _since(21)
#: `x floordiv x` is 1 and `x mod x` is 0, whatever x is.
AFFINE_SELF_DIVISION_FOLDS = _since(23)
#: Hexadecimal elements of one bit are packed eight to a byte. Later, each has a byte.
DENSE_BITS_ARE_PACKED = _before(23)

# mlir-opt

DEBUG_SCOPES_HAVE_AN_EMISSION_KIND = _since(20)
OPT_CAN_SKIP_ITS_VERIFIER = _since(20)
#: Its last print verifies whatever the flags say, so invalid IR comes out in generic form.
OPT_VERIFIES_ITS_OUTPUT = _since(23)

# The stack

CF_SWITCH_CASES_ARE_SIGNED = _since(24)
DLTI_ENTRIES_HAVE_AN_EQUALS_SIGN = _since(20)
DLTI_REFUSES_AN_EMPTY_KEY = _since(20)
EMITC_HAS_HALF_FLOATS = _since(20)
FUNCTIONS_ALLOW_EMPTY_RESULT_ATTRIBUTES = _since(23)
GPU_CHECKS_KNOWN_CLUSTER_SIZE = _since(22)
GPU_HAS_NAMED_BARRIERS = _since(23)
MEMREF_CASTS_STATE_THEIR_SIZES = _since(20)
MEMREF_CASTS_UNRANKED_TO_UNRANKED = _since(23)
SCF_REDUCE_REFUSES_SPARE_OPERANDS = _since(22)
SLICES_STAY_IN_BOUNDS = _since(21)
VECTOR_CONTRACTS_USE_EACH_DIMENSION = _since(21)
VECTOR_FITS_THE_RANK_OF_ITS_MEMREF = _since(21)
VECTOR_HAS_NO_0D_MASKS = _since(20)
VECTOR_MASK_NEEDS_A_MASKABLE_OP = _since(20)

LLVM_ALIASES_ARE_IN_CPP = _before(22)
LLVM_ALLOCA_PRINTS_ALIGNMENT_LAST = _since(24)
LLVM_ARITHMETIC_SYNTAX_IS_IN_CPP = _before(21)
LLVM_TRUNC_SYNTAX_IS_IN_CPP = range(20, 21)
LLVM_CONSTANT_CHECKS_NUMBERS = _since(20)
LLVM_CONSTANT_CHECKS_ELEMENTS = _since(22)
LLVM_CONSTANT_HAS_ITS_EXACT_TYPE = _since(24)
LLVM_FUNC_DROPS_A_PLAIN_ENTRY_COUNT = _since(23)
LLVM_INTRINSIC_NAMES_ARE_CHECKED = _since(20)
LLVM_MODULE_FLAGS_HAVE_FIXED_KINDS = range(21, 23)
LLVM_SWITCH_CASES_ARE_SIGNED = _since(21)
LLVM_HAS_MMX_TYPE = _before(20)
LLVM_HAS_TOKEN_TYPE = _before(23)
LLVM_HAS_VECTOR_TYPE = _before(21)
LLVM_PPC_FP128_IS_IN_CPP = _before(21)
LLVM_STRUCT_IS_IN_CPP = _before(20)

# The GPU dialects

NVGPU_MMA_IGNORES_FURTHER_SIZES = _before(23)
NVVM_CHECKS_CLUSTER_ATTRIBUTES = _since(20)
NVVM_CHECKS_BLOCKS_AS_CLUSTERS = _since(22)
ROCDL_CHECKS_TARGET_FEATURES = _since(24)
#: Upstream moves these limits as chips grow, so ours hold only where they were compared with it.
GPU_LIMITS_ARE_CONFIRMED = range(22, NEWEST_TESTED_MAJOR + 1)
AMDGPU_COUNTS_ALL_INDICES = _since(23)
AMDGPU_DMA_NEEDS_A_STATED_SPACE = _since(23)
AMDGPU_KNOWS_GFX950_SPARSITY = _since(23)
AMDGPU_TRANSPOSES_EIGHT_HALVES = _since(23)
NVVM_MMA_PROPERTIES_ARE_KEYED = _since(24)
#: Before, only the sparse MMA had them, in half as many registers.
NVVM_MMA_HAS_F8 = _since(23)
NVVM_WGMMA_SUMS_BF16_IN_F16 = _before(24)
NVVM_HALF_FTZ_NEEDS_SATURATION = _before(24)
NVVM_NARROW_FLOATS_ROUND_TO_ZERO = _since(24)
NVVM_NVF4_HAS_FOUR_UE8M0_SCALES = _since(23)

# The other dialects

ACC_COMPUTE_REGION_HAS_PROPERTIES = _since(24)
#: `varType` is printed for a pointer with no element type, even if it repeats the pointer's type.
ACC_OPAQUE_POINTERS_STATE_A_TYPE = _before(21)
#: Before, `async([#acc.device_type<host>])` could not be read, and such a list was dropped.
ACC_READS_DEVICES_WITHOUT_VALUES = _since(24)
#: Before, a subscript could use a loop's variable where its map has a symbol.
AFFINE_ACCESSES_CHECK_SYMBOLS = _since(21)
AFFINE_BOUNDS_NEED_A_RESULT = _since(21)
AFFINE_EXTREMES_NEED_A_RESULT = _since(20)
BUFFERIZATION_ALLOC_HAS_PROPERTIES = _since(24)
COMPLEX_NUMBERS_NEED_FLOATS = _since(20)
EMITC_EXPRESSION_NAMES_RECURRING_OPERANDS = _since(23)
LINALG_ELEMENTWISE_NAMES_ITS_KIND = _before(24)
LINALG_FILL_CASTS = _before(22)
LINALG_HAS_OLDER_NESTS = _before(21)
LINALG_PACK_HAS_NO_SPARE_TILES = _since(22)
LINALG_MAP_SEES_ITS_INIT = _since(22)
#: Its parser adds the segment sizes of `linalg.pack`, as an attribute that is never printed.
LINALG_UNPACK_GAINS_SEGMENT_SIZES = _since(23)
OMP_MAPS_SPELL_HOLD_AND_RETURN = _since(21)
OMP_MEMBERS_ARE_A_MATRIX = _before(20)
OMP_MEMBERS_ARE_LISTS = _since(20)
QUANT_STORAGE_IS_ANY_NUMBER = _since(23)
SMT_INTEGERS_FILL_WHOLE_WORDS = _since(24)
SPARSE_LEVEL_RANGES_ARE_CHECKED = _since(20)
#: Before, a comma was printed even with no flags for the source.
SPIRV_COPY_PRINTS_A_COMMA_ONLY_IF_NEEDED = _since(24)
SPIRV_HAS_JOINT_MATRICES = _before(20)
SPIRV_HAS_SAMPLERS_AND_NAMED_BARRIERS = _since(23)
TOSA_IF_PRINTS_ITS_INPUTS = _since(22)
