ops:
  pool.get: { allocates: [0], allocator: pool }
  pool.put: { frees: [0], allocator: pool }
functions:
  acquire: { allocates: [0], allocator: arena }
  release: { frees: [0], allocator: arena }
