"""The Lark grammars: TableGen, assembly formats and C++ expressions."""
