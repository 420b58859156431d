bufx_library(BufxRepair
  Edits.cpp
  Essentials.cpp
  Family.cpp
  Flows.cpp
  LiveRange.cpp
  Placement.cpp
  SmallRepairs.cpp
  LINK BufxLifetime)
