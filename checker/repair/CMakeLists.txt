bufx_library(BufxRepair
  Edits.cpp
  Essentials.cpp
  Family.cpp
  Flows.cpp
  LiveRange.cpp
  LostFlags.cpp
  Origins.cpp
  Patient.cpp
  Placement.cpp
  SmallRepairs.cpp
  LINK BufxLifetime)
