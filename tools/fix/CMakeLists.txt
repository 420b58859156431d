target_sources(BufxLint PRIVATE
  Fixing.cpp)
