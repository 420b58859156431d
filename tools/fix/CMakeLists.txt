target_sources(BufxLint PRIVATE
  Fixing.cpp
  Hints.cpp
  Patch.cpp
  Proofs.cpp
  Rewriter.cpp
  Search.cpp
  Spelling.cpp
  Text.cpp)
target_link_libraries(BufxLint PRIVATE BufxRepair)
