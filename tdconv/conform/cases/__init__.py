"""Where cases come from: synthesis under a seed, op descriptions and `.mlir` files."""
