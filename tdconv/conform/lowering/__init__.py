"""The checks lower and codegen, which take many cases through `tdconv.lowering` at once."""
