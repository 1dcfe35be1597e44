"""`Pat` and `Pattern` as Python functions."""
