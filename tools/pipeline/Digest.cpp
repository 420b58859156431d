//===- Digest.cpp - Telling whether a pass touched an op ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/pipeline/Digest.h"

using namespace bufx;
using namespace mlir;

namespace {
/// Hashes words a batch at a time, and allocates nothing.
class Hasher {
public:
  void addOp(Operation *op);
  /// Leaves the hash as the start of the next batch.
  Digest flush();

private:
  static constexpr size_t batchSize = 512;

  void add(uint64_t word) {
    if (words.size() == batchSize)
      flush();
    words.push_back(word);
  }
  void add(const void *pointer) { add(reinterpret_cast<uintptr_t>(pointer)); }
  void addDefinition(Value value) {
    add(value.getAsOpaquePointer());
    add(value.getType().getAsOpaquePointer());
  }

  SmallVector<uint64_t, batchSize> words;
};
} // namespace

Digest Hasher::flush() {
  Digest digest = llvm::xxh3_128bits(
      {reinterpret_cast<const uint8_t *>(words.data()), words.size_in_bytes()});
  words.assign({digest.low64, digest.high64});
  return digest;
}

void Hasher::addOp(Operation *op) {
  add(op->getBlock());
  add(op->getName().getAsOpaquePointer());
  add(op->getLoc().getAsOpaquePointer());
  add(op->getRawDictionaryAttrs().getAsOpaquePointer());
  if (op->getPropertiesStorageSize() != 0)
    add(op->hashProperties());
  add(op->getNumOperands());
  for (OpOperand &operand : op->getOpOperands())
    add(operand.get().getAsOpaquePointer());
  for (Block *successor : op->getSuccessors())
    add(successor);
  for (Value result : op->getResults())
    addDefinition(result);
  for (Region &region : op->getRegions()) {
    add(&region);
    for (Block &block : region) {
      add(&block);
      for (Value argument : block.getArguments())
        addDefinition(argument);
      for (Operation &inner : block)
        addOp(&inner);
    }
  }
}

Digest bufx::getDigest(Operation *root) {
  Hasher hasher;
  hasher.addOp(root);
  return hasher.flush();
}
