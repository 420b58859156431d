"""Ground truth by execution: lowers MLIR with the stock tools and runs it under runtime.c."""
