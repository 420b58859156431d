target_sources(BufxLint PRIVATE
  HtmlReport.cpp
  Timelines.cpp)

include(${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
bufx_embed(BufxLint
  page/code.js
  page/dom.js
  page/report.css
  page/report.js
  page/timeline.js)
