"""Records to the model. Nothing else reads the fields of a record."""
