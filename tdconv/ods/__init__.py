"""Op, enum, attribute and type definitions as a model.

`tdconv.ods.model` is the model, and `tdconv.ods.read` fills it from TableGen records.
"""
