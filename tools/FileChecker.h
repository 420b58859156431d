//===- FileChecker.h - One file, from its bytes to its report -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_TOOLS_FILECHECKER_H
#define BUFX_TOOLS_FILECHECKER_H

#include "tools/Config.h"
#include "tools/Source.h"

namespace bufx {

/// Checks files one after another, on one thread, in whatever mode the options
/// ask for. It keeps a context between files, as making one costs more than
/// checking a small file.
class FileChecker {
public:
  FileChecker(const Options &flags, const mlir::DialectRegistry &registry)
      : flags(flags), options(flags), registry(registry) {}
  ~FileChecker() { abandonContext(); }

  /// A crash gives an invalid report, and the checker can go on. An empty
  /// `path` stands for the dumps alone.
  FileReport check(llvm::StringRef path, const Config &config, bool isLast);

private:
  void checkFile(llvm::StringRef path, FileReport &report);
  void checkPart(llvm::MemoryBufferRef contents, unsigned linesBefore,
                 FileReport &report);
  /// Runs `read`, which rejects its report if it cannot parse its text.
  void withContext(size_t bytes, FileReport &report,
                   llvm::function_ref<void(FileReport &)> read);
  void renewContext();
  void abandonContext();
  void compareWithOld(FileReport &report);
  void checkPasses(FileReport &report);
  void writeIr(FileReport &report);

  const Options &flags;
  /// The flags over `config`, for the current file.
  Options options;
  const Config *config = nullptr;
  const mlir::DialectRegistry &registry;
  /// Has the models of `config`.
  std::unique_ptr<mlir::MLIRContext> context;
  size_t bytesInContext = 0;
  /// The last module, which is not worth taking down before the process ends.
  std::unique_ptr<Source> source;
  bool isLastFile = false;
  /// What the passes made of each part of the file.
  llvm::SmallVector<std::string, 1> results;
  bool hasAllResults = true;
};

} // namespace bufx

#endif // BUFX_TOOLS_FILECHECKER_H
