//===- Family.h - Memrefs that are repaired together ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_REPAIR_FAMILY_H
#define BUFX_CHECKER_REPAIR_FAMILY_H

#include "checker/repair/Flows.h"

#include "llvm/ADT/SetVector.h"

namespace bufx::repair {

/// Memrefs that may hold the same heap buffers, and all that frees them. The
/// frees of one family do not bear on the buffers of another.
struct Family {
  /// Gives up if there are more than `limit` members.
  static std::optional<Family> gather(mlir::Value member, Flows &flows,
                                      size_t limit = SIZE_MAX);

  /// Those nearest to the first come first. A stack buffer, a global or an
  /// argument joins only the family that frees it directly.
  llvm::SetVector<mlir::Value> members;
  llvm::SetVector<mlir::Operation *> frees;
  /// An op that hides where a member goes or comes from, if there is one.
  mlir::Operation *obstacle = nullptr;
};

} // namespace bufx::repair

#endif // BUFX_CHECKER_REPAIR_FAMILY_H
