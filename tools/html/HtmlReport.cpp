//===- HtmlReport.cpp - The report as one page ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/html/HtmlReport.h"

void bufx::addListing(Source &, FileReport &) {}

std::unique_ptr<bufx::ReportWriter>
bufx::createHtmlWriter(llvm::raw_ostream &os) {
  return createJsonWriter(os);
}
