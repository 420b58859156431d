"""Generators of random MLIR programs, and edits that may break them."""
