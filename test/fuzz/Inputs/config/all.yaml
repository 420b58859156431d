disable: [stack-growth]
enable: [missed-hoist]
error: [frees-view]
exclude: [third_party/, "*.{a,b}.mlir", "./a/[bc]*"]
overrides:
  - paths: [a]
    disable: [leak]
ops:
  pool.get: &get { allocates: [0], allocator: pool }
  pool.get2: *get
  pool.put: { frees: [0], borrows: [1] }
  pool.slice: { views: [{ result: 0, operand: 0 }] }
  "pool.*": { regions: loop, borrows: all }
functions:
  workspace: { lends: [0] }
