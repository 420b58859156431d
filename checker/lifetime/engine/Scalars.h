//===- Scalars.h - Computing on flags, numbers and addresses --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_LIFETIME_ENGINE_SCALARS_H
#define BUFX_CHECKER_LIFETIME_ENGINE_SCALARS_H

#include "checker/lifetime/engine/Run.h"

namespace bufx::engine {

/// These two run the opcodes of their names.
void compute(Run &run, const Instruction &instruction);
void evaluate(Run &run, const Instruction &instruction);

/// For the primitives that take two numbers.
Content calculate(Run &run, Primitive primitive, const Content &a,
                  const Content &b);

/// Where the program itself made the buffer.
inline Bdd isOurs(const Store &store, Handle buffer) {
  return store.getAny(buffer, Fact::Heap) | store.get(buffer, Fact::Stack);
}
/// Where the two have the same address.
Bdd compareBuffers(Run &run, Handle a, Handle b);

} // namespace bufx::engine

#endif // BUFX_CHECKER_LIFETIME_ENGINE_SCALARS_H
