"""The model to text, one subpackage a target."""
