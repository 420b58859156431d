name: bufx-lint
channels:
  - conda-forge
dependencies:
  - mlir 22.1.*
  - llvmdev 22.1.*
  - z3-solver
  - isl
  - zlib
  - cxx-compiler
  - c-compiler
  - cmake >=3.25
  - ninja
  - lit
  - python
