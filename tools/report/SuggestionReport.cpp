//===- SuggestionReport.cpp - The config file that --suggest-models prints ===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/report/Reports.h"

using namespace bufx;

static constexpr llvm::StringLiteral preamble =
    R"(# Guessed from types alone. Proofs trust these models, so correct each one.
#   allocates: [0]   results that the program must free
#   lends: [0]       results that somebody else owns
#   views: [{ result: 0, operand: 0 }]
#   frees: [0]       operands that it frees
#   allocator: name  who allocates and frees, if not memref.alloc
#   borrows: all     or a list: operands that it reads or writes, and does not keep
#   regions: loop    or once, or maybe
)";

namespace {
class SuggestionWriter final : public ReportWriter {
public:
  explicit SuggestionWriter(llvm::raw_ostream &os) : os(os) {}

  void write(const FileReport &report) override {
    // Standard output is the config file, so rejections go elsewhere.
    createTextWriter(llvm::errs())->write(report);
    for (const auto &[section, entries] : report.suggestions)
      sections[section].insert(entries.begin(), entries.end());
  }

  void finish() override {
    os << (sections.empty() ? "# No op or function lacks a model.\n"
                            : llvm::StringRef(preamble));
    for (const auto &[section, entries] : sections) {
      os << section << ":\n";
      for (const auto &[name, model] : entries)
        os << "  " << name << ": " << model << '\n';
    }
  }

private:
  llvm::raw_ostream &os;
  decltype(FileReport::suggestions) sections;
};
} // namespace

std::unique_ptr<ReportWriter>
bufx::createSuggestionWriter(llvm::raw_ostream &os) {
  return std::make_unique<SuggestionWriter>(os);
}
