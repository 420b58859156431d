bufx_library(BufxSolver
  Bdd.cpp
  Budget.cpp
  Constraints.cpp
  Formulas.cpp
  SmallValues.cpp
  Solver.cpp
  Term.cpp
  Z3Encoder.cpp
  LINK ${BUFX_Z3_LIBRARY})
target_include_directories(BufxSolver SYSTEM PRIVATE ${BUFX_Z3_INCLUDE_DIR})
