//===- Values.h - Making a witness's values -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_TOOLS_REPRODUCER_VALUES_H
#define BUFX_TOOLS_REPRODUCER_VALUES_H

#include "tools/reproducer/Emitter.h"

#include "mlir/IR/BuiltinTypes.h"
#include "llvm/Support/JSON.h"

namespace bufx::reproducer {

/// What a witness says of one value. Each part may be null.
struct Description {
  const llvm::json::Value *scalar = nullptr;
  const llvm::json::Object *layout = nullptr, *cells = nullptr;
};

/// The constant that a witness spells as `value`, or zero if that is null.
mlir::TypedAttr readScalar(const llvm::json::Value *value, mlir::Type type);

/// Each buffer is new, holds zeros apart from its described cells, and stays
/// reachable. Throws `Unsupported` if there is no way to make the type.
Variable makeValue(Emitter &out, mlir::Type type,
                   const Description &description = {});

/// Two memrefs of one buffer.
std::pair<Variable, Variable> makeAliases(Emitter &out, mlir::Type firstType,
                                          const Description &first,
                                          mlir::Type secondType,
                                          const Description &second);

/// The aligned pointer of a memref.
Variable getAddress(Emitter &out, const Variable &buffer);

} // namespace bufx::reproducer

#endif // BUFX_TOOLS_REPRODUCER_VALUES_H
