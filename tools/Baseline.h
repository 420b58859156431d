//===- Baseline.h - Findings that are already known -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A finding is known by its file, rule, function and op, none of which changes
// when lines move or values are renumbered.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_TOOLS_BASELINE_H
#define BUFX_TOOLS_BASELINE_H

#include "rules/Finding.h"

namespace bufx {

class Baseline {
public:
  /// An empty baseline, whose paths start from the folder that holds `path`.
  explicit Baseline(std::string path);

  llvm::Error read();
  /// A zero byte must follow `text`.
  llvm::Error parse(llvm::StringRef text);
  /// Leaves out the files that are gone.
  llvm::Error write() const;

  /// Silences each finding that an entry stands for. An entry serves once.
  void apply(FileReport &report) const;
  /// Makes the report's findings the entries of its file, and silences them.
  void record(FileReport &report);

  struct Entry {
    std::string rule, function, pass;
    bool isUnproved = false;
    Fingerprint fingerprint;
  };

private:
  std::string getKey(const FileReport &report) const;

  std::string path, folder;
  std::map<std::string, std::vector<Entry>> files;
};

} // namespace bufx

#endif // BUFX_TOOLS_BASELINE_H
