//===- Reports.h - The report formats -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_TOOLS_REPORTS_H
#define BUFX_TOOLS_REPORTS_H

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

std::unique_ptr<ReportWriter> createTextWriter(llvm::raw_ostream &os,
                                               const RuleLevels &levels);
std::unique_ptr<ReportWriter> createJsonWriter(llvm::raw_ostream &os);
/// Writes the reports' suggestions as one config file.
std::unique_ptr<ReportWriter> createSuggestionWriter(llvm::raw_ostream &os);

} // namespace bufx

#endif // BUFX_TOOLS_REPORTS_H
