"""The TableGen language: source text to records. It knows nothing of MLIR."""

from tdconv.tablegen.base.values import Dag
from tdconv.tablegen.evaluation.record import Record, Records
from tdconv.tablegen.json_dump import dump_json
from tdconv.tablegen.reader import Reader, read

__all__ = ["Dag", "Reader", "Record", "Records", "dump_json", "read"]
