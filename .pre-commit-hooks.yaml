- id: bufx-lint
  name: bufx-lint
  description: Proves MLIR files free of leaks, double frees and dangling uses.
  # The installed program: building it for each checkout would take minutes.
  language: system
  entry: bufx-lint
  files: \.mlir(bc)?$
  # It uses all cores itself.
  require_serial: true
