//===- Source.h - One parsed input ----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_TOOLS_SOURCE_H
#define BUFX_TOOLS_SOURCE_H

#include "rules/SourceMap.h"

#include "mlir/IR/BuiltinOps.h"

namespace bufx {

/// A module, with the text that it was read from.
class Source {
public:
  /// Parses and verifies `contents`, which must be followed by a zero byte and
  /// outlive the result. On failure, rejects `report` and returns null.
  static std::unique_ptr<Source>
  parse(llvm::MemoryBufferRef contents, unsigned linesBefore,
        mlir::MLIRContext &context, FileReport &report, bool verifies = true);

  mlir::Operation *getRoot() { return root.get(); }
  const SourceMap &getMap() const { return *map; }
  /// Whether the text had a module, rather than ops to put in one.
  bool isWholeModule() const { return hasModule; }

private:
  mlir::LogicalResult parseText(mlir::Block &block, mlir::MLIRContext &context,
                                unsigned linesBefore);

  llvm::SourceMgr text;
  mlir::AsmParserState positions;
  std::optional<SourceMap> map;
  mlir::OwningOpRef<mlir::ModuleOp> root;
  bool hasModule = false;
};

/// Visits the whole file or, if `splits`, each part between `// -----` lines.
/// A part is a copy that lives as long as the call.
void forEachPart(
    llvm::MemoryBufferRef file, bool splits,
    llvm::function_ref<void(llvm::MemoryBufferRef part, unsigned linesBefore)>
        visit);

} // namespace bufx

#endif // BUFX_TOOLS_SOURCE_H
