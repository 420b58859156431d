//===- Placement.h - Placing a family's frees anew ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_REPAIR_PLACEMENT_H
#define BUFX_CHECKER_REPAIR_PLACEMENT_H

#include "checker/repair/Edits.h"
#include "checker/repair/Essentials.h"
#include "checker/repair/Family.h"

namespace bufx::repair {

struct Placement {
  /// The edits to each function that needs any. They take it that functions
  /// borrow their arguments, and that callers own new buffers among results.
  llvm::MapVector<mlir::Operation *, Repair> functions;
  /// Whether no free has a condition, before or after, none needs other ops,
  /// and no work is in flight. A glance at the family's uses then shows that
  /// the edits are right.
  bool isPlain = true;

  Repair getAll() const;
};

/// Frees each buffer where its last holder is no longer needed, and keeps the
/// frees that already do. Fails if the family cannot be followed. Without
/// `essentials`, every result of an old free is taken to matter.
std::optional<Placement> placeFrees(const Family &family, Flows &flows,
                                    const Essentials *essentials);

} // namespace bufx::repair

#endif // BUFX_CHECKER_REPAIR_PLACEMENT_H
