//===- Origins.h - Which buffers a memref may hold ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_REPAIR_ORIGINS_H
#define BUFX_CHECKER_REPAIR_ORIGINS_H

#include "checker/repair/Family.h"

#include "llvm/ADT/SparseBitVector.h"

#include <unordered_map>

namespace bufx::repair {

/// The buffers that a memref may hold, by the numbers of their origins.
struct Origins {
  llvm::SparseBitVector<> owned, borrowed;
  bool isPartial = false;

  /// Returns whether anything was added.
  bool add(const Origins &other) {
    bool grew = owned |= other.owned;
    grew |= borrowed |= other.borrowed;
    grew |= other.isPartial && !std::exchange(isPartial, true);
    return grew;
  }
};

/// The origins of a family's members, and of the memrefs that flow into them.
/// An origin is what makes a buffer, as the function that has it sees it: an
/// allocation, a global, a parameter, or the first result of a call.
class OriginMap {
public:
  OriginMap(const Family &family, Flows &flows);

  const Origins &operator[](mlir::Value memref) { return held[memref]; }
  mlir::Value getOrigin(unsigned number) const { return origins[number]; }
  /// As that of `Flows`, but remembered.
  const Definition &getDefinition(mlir::Value memref);
  /// Whether the memref's own op has made whatever heap buffer it holds.
  bool isFresh(mlir::Value memref);
  /// Whether both may hold one heap buffer, at a place where both are live.
  bool mayShare(mlir::Value owner, mlir::Value other);

private:
  unsigned getNumber(mlir::Value origin);
  Origins computeOrigins(mlir::Value memref);
  Origins translate(const Origins &returned, mlir::Operation *call);

  Flows &flows;
  std::unordered_map<void *, Definition> definitions;
  llvm::SmallVector<mlir::Value> origins;
  llvm::DenseMap<mlir::Value, unsigned> originNumbers;
  llvm::DenseMap<mlir::Value, Origins> held;
};

} // namespace bufx::repair

#endif // BUFX_CHECKER_REPAIR_ORIGINS_H
