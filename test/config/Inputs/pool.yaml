ops:
  pool.get: { allocates: [0], allocator: pool }
  pool.put: { frees: [0], allocator: pool }
  pool.slice: { views: [{ result: 0, operand: 0 }] }
  pool.peek: { lends: [0] }
  pool.fill: { borrows: [1] }
  pool.scope: { regions: once }
  pool.try: { regions: maybe }
  pool.repeat: { regions: loop }
  "accel.*": { borrows: all }
  "accel.mem.*": { frees: [0] }
  accel.mem.touch: { borrows: all }
functions:
  acquire: { allocates: [0] }
  release_buffer: { frees: [0] }
  get_shared: { lends: [0] }
  "align_*": { views: [{ result: 0, operand: 0 }] }
