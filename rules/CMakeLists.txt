bufx_library(BufxRules
  CustomRules.cpp
  Diagnostics.cpp
  Explanations.cpp
  Finding.cpp
  Fingerprints.cpp
  MissedHoist.cpp
  ModelCheck.cpp
  References.cpp
  Rule.cpp
  SourceMap.cpp
  Suggestions.cpp
  Suppressions.cpp
  Witnesses.cpp
  lifetime/DoubleFree.cpp
  lifetime/FreesArgument.cpp
  lifetime/FreesView.cpp
  lifetime/InFlight.cpp
  lifetime/IncidentWriter.cpp
  lifetime/InvalidFree.cpp
  lifetime/Leak.cpp
  lifetime/LifetimeRules.cpp
  lifetime/MismatchedFree.cpp
  lifetime/Obstacles.cpp
  lifetime/ReturnsBorrowed.cpp
  lifetime/StackEscape.cpp
  lifetime/StackGrowth.cpp
  lifetime/UseAfterFree.cpp
  validation/Bounds.cpp
  validation/Clobber.cpp
  validation/Contents.cpp
  validation/DifferenceWriter.cpp
  validation/Dominance.cpp
  validation/InvalidIr.cpp
  validation/Invariance.cpp
  validation/Race.cpp
  validation/Speculation.cpp
  validation/ValidationRules.cpp
  LINK BufxQuery)

file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/rules/*.md)
bufx_embed(BufxRules Explanations.cpp RulePages.inc ${pages})
