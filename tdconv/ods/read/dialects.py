"""The records of one file to dialects."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Literal, TypeVar

from tdconv.diagnostics import SourceError
from tdconv.ods import model
from tdconv.ods.merge import unique
from tdconv.ods.read import fields
from tdconv.ods.read.constraints import ConstraintReader, enum_name
from tdconv.ods.read.definitions import read_definition
from tdconv.ods.read.enums import enum_records, read_case, read_enum, unlisted_case_records
from tdconv.ods.read.fields import cpp_name, flag, text
from tdconv.ods.read.ops import OpReader
from tdconv.ods.read.origin import Origin
from tdconv.tablegen import Record, Records

_Read = TypeVar("_Read")
_VERIFIED_PLACES: dict[str, Literal["op", "argument", "result"]] = {
    "hasOperationAttrVerify": "op",
    "hasRegionArgAttrVerify": "argument",
    "hasRegionResultAttrVerify": "result",
}


class DialectReader:
    """The dialects that the records of one entry file declare, each read when asked for."""

    def __init__(self, records: Records, origin: Origin) -> None:
        self._records = records
        self._origin = origin
        self._dialects = {text(r, "name"): r for r in records.derived_from("Dialect")}
        self._members: dict[str, list[Record]] = defaultdict(list)
        for kind, field in (("Op", "opDialect"), ("AttrOrTypeDef", "dialect")):
            for record in records.derived_from(kind):
                if dialect := fields.child(record, field):
                    self._members[text(dialect, "name")].append(record)

    @property
    def names(self) -> list[str]:
        return list(self._dialects)

    def declaring_file(self, name: str) -> str:
        return self._dialects[name].location.file

    def defining_files(self, name: str) -> set[str]:
        """The files that define an op, attribute or type of the dialect."""
        return {record.location.file for record in self._members[name]}

    def read(self, name: str) -> model.Dialect:
        record = self._dialects[name]
        if not name:
            raise fields.error(record, "a dialect must have a name")
        constraints = ConstraintReader()
        members = self._members[name]
        unknown: list[model.Unknown] = []
        definitions = self._each(
            [r for r in members if not r.isa("Op")],
            lambda r: read_definition(r, name, constraints, self._origin),
            unknown,
        )
        op_reader = OpReader(name, constraints, self._origin, self._records)
        op_records = [r for r in members if r.isa("Op")]
        ops = self._each(op_records, op_reader.read, unknown)
        if self._inherits_strictness(record) and len(ops) == len(op_records):
            ops = op_reader.loosened(op_records, ops)
        files = {self.declaring_file(name), *self.defining_files(name)}
        enums = self._enums(name, files, constraints)
        files.update(enum.location.file for enum in enums if enum.owned)
        return model.Dialect(
            name=name,
            record=fields.clean(record.name),
            cpp_namespace=_namespace(record),
            location=fields.location(record),
            summary=text(record, "summary"),
            description=text(record, "description"),
            dependencies=self._dependencies(name, ops, constraints),
            uses_properties=bool(record.get("usePropertiesForAttributes", True)),
            is_extensible=flag(record, "isExtensible"),
            parses_types_in_cpp=not flag(record, "useDefaultTypePrinterParser"),
            parses_attributes_in_cpp=not flag(record, "useDefaultAttributePrinterParser"),
            enums=enums,
            attributes=tuple(d for d in definitions if d.defines == "attribute"),
            types=tuple(d for d in definitions if d.defines == "type"),
            ops=tuple(ops),
            interfaces=self._interfaces(),
            verified_places=tuple(v for key, v in _VERIFIED_PLACES.items() if flag(record, key)),
            unused_arguments=tuple(self._unused_arguments(name, files)),
            python_types=self._hints("PythonTypeName", "cppName", "pyName"),
            python_values=self._hints("PythonAttrType", "defName", "pyType"),
            unknown=tuple(unknown),
            unlisted_cases=tuple(
                read_case(case)
                for case in unlisted_case_records(self._records)
                if case.location.file in files
            ),
        )

    def _unused_arguments(self, name: str, files: set[str]) -> Iterator[model.UnusedArgument]:
        """Where ops lose something by one, it counts for the dialects of those ops alone."""
        for unused in self._records.unused_arguments:
            lost: dict[str, list[tuple[str, str]]] = defaultdict(list)
            for dialect, members in self._members.items():
                for op in (each for each in members if each.isa(unused.owner) and each.isa("Op")):
                    if isinstance(given := unused.given_by(op), tuple) and given:
                        op_name = f"{dialect}.{text(op, 'opName')}"
                        lost[dialect].append((op_name, ", ".join(map(_item_name, given))))
            file = unused.location.file
            if name in lost or (not lost and (file in files or self._origin.is_users(file))):
                yield model.UnusedArgument(
                    name=unused.name,
                    record=unused.owner,
                    location=model.Location(*unused.location),
                    lost=tuple(lost[name]),
                )

    def _hints(self, kind: str, key: str, hint: str) -> tuple[tuple[str, str], ...]:
        records = self._records.derived_from(kind)
        return tuple((cpp_name(text(each, key)), text(each, hint)) for each in records)

    def _inherits_strictness(self, dialect: Record) -> bool:
        field = "useStrictPropertiesInAssemblyFormat"
        if not (flag(dialect, field) and self._origin.is_users(dialect.location.file)):
            return False
        return not self._origin.is_users(fields.field_location(dialect, field).file)

    def _each(
        self, records: list[Record], read: Callable[[Record], _Read], unknown: list[model.Unknown]
    ) -> list[_Read]:
        """Reads `records`. One of upstream's that cannot be read is noted in `unknown` instead."""
        found = []
        for record in records:
            try:
                found.append(read(record))
            except SourceError as error:
                if self._origin.is_users(record.location.file):
                    raise
                message = f"{fields.clean(record.name)} is left out: {error.message}"
                unknown.append(model.Unknown(model.Location(*error.location), message))
        return found

    def read_enums(self, name: str) -> model.Dialect:
        """Every enum of the file, and each attribute that wraps one, as if they were `name`'s.

        This is for a file that holds enums and does not declare the dialect.
        """
        constraints = ConstraintReader()
        wrappers = tuple(
            read_definition(record, dialect, constraints, self._origin)
            for dialect, members in self._members.items()
            for record in members
            if record.isa("EnumAttr")
        )
        enums = map(read_enum, [*enum_records(self._records), *constraints.enums])
        return model.Dialect(
            name=name,
            record="",
            cpp_namespace="",
            location=model.Location(str(self._records.files[0]), 1, 1),
            enums=unique(enums, lambda enum: enum.cpp_name),
            attributes=wrappers,
        )

    def _interfaces(self) -> tuple[str, ...]:
        kinds = map(self._records.derived_from, ("TypeInterface", "AttrInterface"))
        return tuple(sorted({text(r, "cppInterfaceName") for records in kinds for r in records}))

    def _owner(self, qualified_name: str) -> str | None:
        """The dialect whose C++ namespace is the nearest one around `qualified_name`."""
        around = [
            (len(namespace), name)
            for name, record in self._dialects.items()
            if (namespace := _namespace(record).removeprefix("mlir::")) != "mlir"
            and qualified_name.removeprefix("mlir::").startswith(namespace + "::")
        ]
        return max(around)[1] if around else None

    def _enums(self, name: str, files: set[str], used: ConstraintReader) -> tuple[model.Enum, ...]:
        enums = []
        # An enum that is written inside its attribute has no `def` of its own.
        for record in dict.fromkeys([*enum_records(self._records), *used.enums]):
            owner = self._owner(enum_name(record))
            at_home = record.location.file in files
            shares_namespace = owner and _namespace(self._dialects[owner]) == _namespace(
                self._dialects[name]
            )
            owned = bool(shares_namespace) or (owner is None and at_home)
            if owned or record in used.enums:
                enums.append(read_enum(record, owned=owned))
        return unique(enums, lambda enum: enum.cpp_name)

    def _dependencies(
        self, name: str, ops: list[model.Op], used: ConstraintReader
    ) -> tuple[str, ...]:
        names = {text(dialect, "name") for dialect in used.dialects}
        names.update(filter(None, map(self._owner, used.cpp_names)))
        record = self._dialects[name]
        declared = [fields.clean(each) for each in record.get("dependentDialects", ())]
        traits = (op.trait("SingleBlockImplicitTerminator") for op in ops)
        terminators = [trait.parameters[0] for trait in traits if trait and trait.parameters]
        own_namespace = _namespace(record).rpartition("::")[2]
        # A user's predicate may test for a class of a dialect that no file includes.
        tested = used.cpp_names if self._origin.is_users(record.location.file) else ()
        classes = (each for each in tested if each.endswith(("Type", "Attr")))
        for qualified in map(cpp_name, [*declared, *terminators, *classes]):
            namespace = qualified.rpartition("::")[0].rpartition("::")[2]
            # A dialect that is not included is known by its namespace alone.
            by_namespace = name if namespace == own_namespace else namespace.lower()
            names.add(self._owner(qualified) or by_namespace)
        return tuple(sorted(names - {name, "", "mlir"}))


def _item_name(item: object) -> str:
    if isinstance(item, Record):
        return fields.own_name(item) or f"{item.superclasses[-1]}<...>"
    return fields.clean(str(item))


def _namespace(dialect: Record) -> str:
    return cpp_name(text(dialect, "cppNamespace"))
