"""The language server: `.td` and `.mlir` files in an editor."""
