bufx_library(BufxModel NAMES_OPS
  Arithmetic.cpp
  Control.cpp
  Footprints.cpp
  Layouts.cpp
  Offloading.cpp
  OpModel.cpp
  OpTable.cpp
  Pointers.cpp
  Promises.cpp
  Routing.cpp
  ScalarFunctions.cpp
  Scalars.cpp
  Stages.cpp
  UserModels.cpp
  LINK BufxSolver)
