target_sources(BufxLint PRIVATE
  Reproducer.cpp)
