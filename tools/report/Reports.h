//===- Reports.h - The report formats -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_TOOLS_REPORT_REPORTS_H
#define BUFX_TOOLS_REPORT_REPORTS_H

#include "rules/Finding.h"
#include "rules/Rule.h"

namespace bufx {

/// Writes each file's report as it arrives, so that memory stays bounded.
class ReportWriter {
public:
  virtual ~ReportWriter() = default;
  virtual void write(const FileReport &report) = 0;
  virtual void finish() = 0;
};

/// Writes findings for people, and leaves the totals to the summary.
std::unique_ptr<ReportWriter> createTextWriter(llvm::raw_ostream &os);
/// Ends in one line with the totals. If `hasScope`, what the proofs assumed and
/// left out comes before it.
std::unique_ptr<ReportWriter>
createSummaryWriter(llvm::raw_ostream &os, unsigned numExcluded, bool hasScope);
std::unique_ptr<ReportWriter> createJsonWriter(llvm::raw_ostream &os);
std::unique_ptr<ReportWriter> createSarifWriter(llvm::raw_ostream &os);
std::unique_ptr<ReportWriter> createGithubWriter(llvm::raw_ostream &os);
/// Writes the reports' suggestions as one config file.
std::unique_ptr<ReportWriter> createSuggestionWriter(llvm::raw_ostream &os);

} // namespace bufx

#endif // BUFX_TOOLS_REPORT_REPORTS_H
