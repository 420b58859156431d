target_sources(BufxLint PRIVATE
  HtmlReport.cpp)
