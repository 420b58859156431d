//===- HtmlReport.h - The report as one page ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_TOOLS_HTML_HTMLREPORT_H
#define BUFX_TOOLS_HTML_HTMLREPORT_H

#include "tools/Source.h"
#include "tools/report/Reports.h"

namespace bufx {

/// Keeps in `report` what the page shows of `source`.
void addListing(Source &source, FileReport &report);

std::unique_ptr<ReportWriter> createHtmlWriter(llvm::raw_ostream &os);

} // namespace bufx

#endif // BUFX_TOOLS_HTML_HTMLREPORT_H
