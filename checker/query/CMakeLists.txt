bufx_library(BufxQuery
  Aliases.cpp
  Deallocs.cpp
  Queries.cpp
  LINK BufxValidate)
