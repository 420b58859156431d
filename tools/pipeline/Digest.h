//===- Digest.h - Telling whether a pass touched an op --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_TOOLS_PIPELINE_DIGEST_H
#define BUFX_TOOLS_PIPELINE_DIGEST_H

#include "mlir/IR/Operation.h"
#include "llvm/Support/xxhash.h"

namespace bufx {

using Digest = llvm::XXH128_hash_t;

/// Changes with anything in or under `root`. MLIR's `OperationFingerPrint` is
/// several times slower, and misses an op's name and a block's types.
Digest getDigest(mlir::Operation *root);

} // namespace bufx

#endif // BUFX_TOOLS_PIPELINE_DIGEST_H
