target_sources(BufxLint PRIVATE
  HtmlReport.cpp
  Timelines.cpp)

bufx_embed(BufxLint HtmlReport.cpp PageFiles.inc
  page/code.js
  page/dom.js
  page/report.css
  page/report.js
  page/timeline.js)
