//===- Program.cpp - The part of a module that a run needs ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/reproducer/Program.h"

#include "checker/model/Layouts.h"
#include "checker/model/Promises.h"
#include "checker/model/UserModels.h"
#include "rules/Witnesses.h"
#include "tools/reproducer/Plan.h"

#include "mlir/IR/DialectResourceBlobManager.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace bufx;
using namespace bufx::reproducer;
using namespace mlir;

/// Those that the reproducer's commands lower.
static constexpr llvm::StringLiteral runnableDialects[] = {
    "affine",  "arith", "async", "bufferization", "builtin", "cf",
    "complex", "func",  "index", "linalg",        "llvm",    "math",
    "memref",  "scf",   "ub",    "vector"};

Operation *reproducer::findEntry(Operation *root,
                                 const llvm::json::Object &witness) {
  const llvm::json::Array *modules = witness.getArray("modules");
  Operation *entry = nullptr;
  root->walk<WalkOrder::PreOrder>([&](FunctionOpInterface function) {
    if (!function.isExternal() &&
        llvm::json::fixUTF8(function.getName()) == witness.getString("entry") &&
        getModulePath(function) == (modules ? *modules : llvm::json::Array()))
      entry = function;
    return WalkResult::skip();
  });
  return entry;
}

static std::optional<Unsupported> findObstacle(Operation *op) {
  StringRef name = op->getName().getStringRef();
  if (isDeviceOp(op))
    return Unsupported("{0} needs a device, so it cannot run on a CPU", name);
  if (!op->isRegistered() ||
      !llvm::is_contained(runnableDialects, op->getDialect()->getNamespace()))
    return Unsupported("{0} has no stock lowering to a CPU", name);
  if (auto function = dyn_cast<FunctionOpInterface>(op);
      function && function.isExternal() &&
      (!isa<func::FuncOp>(op) ||
       findFunctionModel(SymbolRefAttr::get(function.getNameAttr()))))
    return Unsupported("@{0} has no body, and a stub would not do what it does",
                       function.getName());

  SmallVector<Type> types(op->getOperandTypes());
  llvm::append_range(types, op->getResultTypes());
  for (Type type : types) {
    if (isa<TensorType>(type))
      return Unsupported("{0} works on tensors; bufferize it first", name);
    if (auto ranked = dyn_cast<MemRefType>(type); ranked && !isStrided(ranked))
      return Unsupported("the layout of {0} has no stock lowering", type);
  }
  return std::nullopt;
}

/// Such as `inner.table` for `@table` in the module `@inner`.
static std::string getQualifiedName(Operation *symbol) {
  std::string name = SymbolTable::getSymbolName(symbol).str();
  for (Operation *table = symbol->getParentOp(); table->getParentOp();
       table = table->getParentOp())
    if (auto outer =
            table->getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName()))
      name.insert(0, outer.str() + ".");
  return name;
}

/// Leaves each op one file position, which a stack trace can name.
static void simplifyLocations(Operation *root) {
  root->walk<WalkOrder::PreOrder>([](Operation *op) {
    auto position = op->getLoc()->findInstanceOf<FileLineColLoc>();
    op->setLoc(position ? position : op->getParentOp()->getLoc());
    for (Region &region : op->getRegions())
      for (Block &block : region)
        for (BlockArgument argument : block.getArguments())
          argument.setLoc(op->getLoc());
  });
}

/// A global that is defined elsewhere, or whose data was left out, gets memory.
static void define(memref::GlobalOp global) {
  auto resource = dyn_cast_if_present<DenseResourceElementsAttr>(
      global.getInitialValueAttr());
  if (global.isExternal() || (resource && !resource.getRawHandle().getBlob())) {
    global.setInitialValueAttr(UnitAttr::get(global.getContext()));
    global.setConstant(false);
  }
}

namespace {
class Copier {
public:
  Copier(StringRef prefix, ModuleOp target) : target(target) {
    program.prefix = prefix;
  }
  /// The name of the symbol's copy, which `finish` makes.
  FlatSymbolRefAttr request(Operation *symbol);
  Program finish(Operation *entry);

private:
  void copy(Operation *symbol);

  ModuleOp target;
  Program program;
  SymbolTableCollection symbols;
  llvm::MapVector<Operation *, FlatSymbolRefAttr> names;
  llvm::StringSet<> taken;
};
} // namespace

FlatSymbolRefAttr Copier::request(Operation *symbol) {
  FlatSymbolRefAttr &reference = names[symbol];
  if (reference)
    return reference;
  std::string name = program.prefix.str() + "." + getQualifiedName(symbol);
  std::replace_if(
      name.begin(), name.end(),
      [](char c) { return !llvm::isAlnum(c) && c != '.'; }, '_');
  while (!taken.insert(name).second)
    name += "." + std::to_string(taken.size());
  return reference = FlatSymbolRefAttr::get(target.getContext(), name);
}

void Copier::copy(Operation *symbol) {
  std::optional<Unsupported> obstacle;
  symbol->walk<WalkOrder::PreOrder>([&](Operation *op) {
    obstacle = findObstacle(op);
    return obstacle ? WalkResult::interrupt() : WalkResult::advance();
  });
  if (obstacle)
    throw std::move(*obstacle);

  Operation *copy = symbol->clone(program.copies);
  target.push_back(copy);
  SymbolTable::setSymbolName(copy, request(symbol).getAttr());
  simplifyLocations(copy);
  AttrTypeReplacer renamer;
  renamer.addReplacement([&](SymbolRefAttr reference) {
    Operation *named = symbols.lookupNearestSymbolFrom(symbol, reference);
    return std::pair<Attribute, WalkResult>(named ? request(named) : reference,
                                            WalkResult::skip());
  });
  renamer.recursivelyReplaceElementsIn(copy);

  if (auto global = dyn_cast<memref::GlobalOp>(copy)) {
    if (!global.getConstant())
      program.globals.emplace(getQualifiedName(symbol), global);
    define(global);
  }
  if (auto function = dyn_cast<func::FuncOp>(copy);
      function && function.isExternal())
    program.externals.emplace_back(function,
                                   SymbolTable::getSymbolName(symbol));
}

Program Copier::finish(Operation *entry) {
  // Each copy may request more.
  for (size_t next = 0; next < names.size(); ++next)
    copy(names.begin()[next].first);
  program.entry = cast<func::FuncOp>(program.copies.lookup(entry));
  return std::move(program);
}

Program reproducer::copyProgram(Operation *root, Operation *entry,
                                StringRef prefix, bool takesAllGlobals,
                                ModuleOp target) {
  if (!isa<func::FuncOp>(entry))
    throw Unsupported("@{0} is a {1}, and only a func.func can be called",
                      getFunctionName(entry), entry->getName());
  Copier copier(prefix, target);
  copier.request(entry);
  if (takesAllGlobals)
    root->walk([&](memref::GlobalOp global) {
      if (!global.getConstant())
        copier.request(global);
    });
  return copier.finish(entry);
}
