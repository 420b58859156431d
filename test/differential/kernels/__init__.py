"""Random affine kernels, what passes and slips make of them, and running both."""
