//===- GraphBuilder.h - Emitting one function's events --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Holds the insertion point, and the registers that stand for each IR value.
// A value has several: a memref is its buffer followed by its layout.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_LIFETIME_GRAPH_GRAPHBUILDER_H
#define BUFX_CHECKER_LIFETIME_GRAPH_GRAPHBUILDER_H

#include "checker/lifetime/graph/Program.h"

namespace bufx::graph {

using Parts = llvm::SmallVector<Register, 4>;

inline Register toRegister(Scalar scalar) { return Register(scalar); }
inline Scalar toScalar(Register reg) { return Scalar(reg); }

class GraphBuilder final : public ScalarBuilder {
public:
  GraphBuilder(Program &program, Function &function);
  /// Completes the function.
  void finish();

  Function &getFunction() { return function; }
  /// The op that new instructions point at.
  mlir::Operation *op = nullptr;
  /// What new blocks run inside.
  Register task = 0, iteration = 0;

  BlockId addBlock(mlir::TypeRange parameters = {}) {
    return addBlockWith(addRegisters(parameters));
  }
  BlockId addBlockWith(llvm::ArrayRef<Register> parameters);
  /// New registers for values of these types.
  Parts addRegisters(mlir::TypeRange types);
  llvm::ArrayRef<Register> getParameters(BlockId block) {
    return function.blocks[block].parameters;
  }
  Block &getBlock() { return function.blocks[current]; }
  void moveTo(BlockId block);
  void addEdge(BlockId target, llvm::ArrayRef<Register> arguments = {},
               Scalar condition = Scalar::None,
               mlir::Block *destination = nullptr);
  /// Goes on in a new block, which runs inside `task` and `iteration`.
  void startBlock();

  Instruction &emit(Opcode opcode, llvm::ArrayRef<Register> operands,
                    llvm::ArrayRef<Register> results = {},
                    mlir::Value subject = {});
  Instruction &emitValue(Opcode opcode, Kind kind,
                         llvm::ArrayRef<Register> operands = {},
                         mlir::Value subject = {});
  Register emitOpaque(Kind kind) {
    return emitValue(Opcode::Opaque, kind).results[0];
  }
  Register emitAllocation(mlir::Value subject, Storage storage,
                          Register scope = 0, Scalar bytes = Scalar::None,
                          unsigned allocator = 0);
  void emitEscape(Hazard obstacle, mlir::Value buffer = {});
  unsigned getAllocatorIndex(llvm::StringRef allocator);

  void bind(mlir::Value value, llvm::ArrayRef<Register> parts);
  /// Splits `parts` among `values`.
  void bindAll(mlir::ValueRange values, llvm::ArrayRef<Register> parts);
  /// Binds a value of which only the `storage` of its buffer is known.
  void bindUnknown(mlir::Value value, Storage storage);
  bool isBound(mlir::Value value) const {
    return values.contains(value.getImpl());
  }
  llvm::ArrayRef<Register> getParts(mlir::Value value);
  Parts getParts(mlir::ValueRange values);
  Register getBuffer(mlir::Value memref) { return getParts(memref).front(); }
  Parts makeParts(mlir::Type type, Register buffer, const Layout &layout);
  Parts makeUnknownParts(mlir::Type type, mlir::Value subject, Storage storage);
  std::optional<Integer> getConstant(Scalar scalar) const;

  Scalar get(mlir::Value value) override;
  Layout getLayout(mlir::Value memref) override;
  Scalar number(Integer value) override;
  Scalar flag(bool value) override;
  Scalar unknownNumber() override;
  Scalar apply(Primitive primitive, llvm::ArrayRef<Scalar> operands) override;
  void require(Scalar condition) override;
  /// The op is odd unless `condition` holds, but a witness may still run it.
  void prefer(Scalar condition);

private:
  Scalar addConstant(Kind kind, Integer value);
  Scalar fold(Primitive primitive, llvm::ArrayRef<Scalar> operands);

  Program &program;
  Function &function;
  BlockId current = 0;
  /// What has been added to the current block, and the first block's constants.
  llvm::SmallVector<Instruction, 16> instructions, definitions;
  llvm::SmallVector<Edge, 2> edges;
  /// By address, whose hash keeps neighbours near; that of a value does not.
  llvm::SmallDenseMap<const void *, llvm::ArrayRef<Register>, 64> values;
  llvm::SmallDenseMap<std::pair<uint64_t, uint64_t>, Scalar, 8> numbers;
  /// The numbers from zero up, which every layout asks for.
  Scalar smallNumbers[17] = {};
  Scalar flags[2] = {};
  /// By register, one more than its index among the program's constants.
  llvm::SmallVector<uint32_t, 64> constants;
};

} // namespace bufx::graph

#endif // BUFX_CHECKER_LIFETIME_GRAPH_GRAPHBUILDER_H
