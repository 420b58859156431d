bufx_library(BufxModel
  Arithmetic.cpp
  Control.cpp
  Footprints.cpp
  Layouts.cpp
  OpModel.cpp
  OpTable.cpp
  ScalarFunctions.cpp
  Scalars.cpp
  LINK BufxSolver)
