bufx_library(BufxSolver
  Bdd.cpp
  Budget.cpp
  Constraints.cpp
  Differences.cpp
  Expressions.cpp
  Formulas.cpp
  Prover.cpp
  RelationTerms.cpp
  Relations.cpp
  SmallValues.cpp
  Solver.cpp
  Term.cpp
  Z3Encoder.cpp
  Z3Session.cpp
  LINK ${BUFX_Z3_LIBRARY} ${BUFX_ISL_LIBRARY})
target_include_directories(BufxSolver SYSTEM PRIVATE
  ${BUFX_Z3_INCLUDE_DIR} ${BUFX_ISL_INCLUDE_DIR})
