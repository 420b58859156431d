//===- Harness.cpp - Calling a program on a witness -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/reproducer/Harness.h"

#include "checker/model/OpModel.h"
#include "checker/model/OpTable.h"
#include "checker/model/Scalars.h"
#include "tools/reproducer/Observer.h"
#include "tools/reproducer/Values.h"

using namespace bufx;
using namespace bufx::reproducer;
using namespace mlir;
namespace json = llvm::json;

bool reproducer::takeSameInputs(FunctionType old, FunctionType next) {
  return next.getInputs().take_front(old.getNumInputs()) == old.getInputs() &&
         next.getNumInputs() + next.getNumResults() ==
             old.getNumInputs() + old.getNumResults();
}

namespace {
class HarnessWriter {
public:
  HarnessWriter(const Program &suspect, const Program *old, const Plan &plan,
                bool hasTransfers)
      : suspect(suspect), old(old), hasTransfers(hasTransfers),
        compares(plan.detector == Detector::Comparison),
        witness(*plan.finding.witness.getAsObject()) {}
  std::string write();

private:
  Observer getObserver(const Program &program) {
    return {out, !compares         ? Observer::Idle
                 : &program == old ? Observer::Records
                                   : Observer::Compares};
  }
  const json::Value *find(StringRef field, const Twine &key) const;
  Description describeArgument(unsigned position) const;
  SmallVector<Variable> makeArguments(ArrayRef<Type> types);

  void writeMain();
  void writeRun(const Program &program);
  void observeEnd(const Program &program, ArrayRef<Variable> arguments,
                  ArrayRef<Variable> results);
  void writeStub(const Program &program, func::FuncOp stub, StringRef name);
  SmallVector<Variable> makeAnswers(func::FuncOp stub, StringRef name);

  const Program &suspect, *old;
  bool hasTransfers, compares;
  const json::Object &witness;
  Emitter out;
};
} // namespace

const json::Value *HarnessWriter::find(StringRef field,
                                       const Twine &key) const {
  const json::Object *object = witness.getObject(field);
  return object ? object->get(json::fixUTF8(key.str())) : nullptr;
}

Description HarnessWriter::describeArgument(unsigned position) const {
  auto findObject = [&](StringRef field) {
    const json::Value *value = find(field, Twine(position));
    return value ? value->getAsObject() : nullptr;
  };
  return {find("arguments", Twine(position)), findObject("layouts"),
          findObject("cells")};
}

SmallVector<Variable> HarnessWriter::makeArguments(ArrayRef<Type> types) {
  SmallVector<Variable> arguments(types.size());
  if (const json::Array *aliased = witness.getArray("aliased")) {
    uint64_t first = *aliased->front().getAsUINT64();
    uint64_t second = *aliased->back().getAsUINT64();
    out.line("// Arguments {0} and {1}, which are one buffer.", first, second);
    std::tie(arguments[first], arguments[second]) =
        makeAliases(out, types[first], describeArgument(first), types[second],
                    describeArgument(second));
  }
  for (auto [position, argument] : llvm::enumerate(arguments)) {
    if (argument.type)
      continue;
    out.line("// Argument {0}.", position);
    argument = makeValue(out, types[position], describeArgument(position));
  }
  return arguments;
}

void HarnessWriter::observeEnd(const Program &program,
                               ArrayRef<Variable> arguments,
                               ArrayRef<Variable> results) {
  out.line("// What the caller sees.");
  Observer observer = getObserver(program);
  observer.mark("the return");
  func::FuncOp original = old->entry;
  for (auto [position, argument] :
       llvm::enumerate(arguments.take_front(original.getNumArguments()))) {
    if (!isBuffer(argument.type))
      continue;
    std::string isAlive =
        out.define("func.call @base.is_allocated({0}) : (index) -> i1",
                   getAddress(out, argument).name);
    out.region("scf.if " + isAlive, [&] {
      observer.observe("argument " + Twine(position), argument);
    });
  }
  for (auto [name, global] : program.globals) {
    auto other = (&program == old ? suspect : *old).globals;
    if (auto twin = other.find(name);
        twin == other.end() || twin->second.getType() != global.getType())
      continue;
    observer.observe("@" + name,
                     {out.define("memref.get_global @{0} : {1}",
                                 global.getName(), global.getType()),
                      global.getType()});
  }
  // Further arguments stand for results.
  ArrayRef<Variable> moved = arguments.drop_front(original.getNumArguments());
  for (auto [number, type] : llvm::enumerate(original.getResultTypes())) {
    bool isMoved = !moved.empty() && moved.front().type == type;
    observer.observe("result " + Twine(number),
                     (isMoved ? moved : results).consume_front());
  }
}

void HarnessWriter::writeRun(const Program &program) {
  func::FuncOp entry = program.entry;
  out.function("private @run." + program.prefix + "()", [&] {
    SmallVector<Variable> arguments = makeArguments(entry.getArgumentTypes());
    out.line("// The call.");
    SmallVector<Variable> results =
        out.call(entry.getName(), arguments, entry.getResultTypes());
    if (hasTransfers)
      out.line("func.call @transfer.wait({0}) : (index) -> ()",
               out.getIndex(0));
    for (Variable &result : results) {
      if (Type payload = getPayloadType(result.type))
        result = {out.define("async.await {0} : {1}", result.name, result.type),
                  payload};
      if (!isBuffer(result.type))
        continue;
      Variable address = getAddress(out, result);
      out.call("base.touch", address);
      out.call("base.hold", address);
    }
    if (compares)
      observeEnd(program, arguments, results);
    out.line("return");
  });
}

/// Each scalar result comes from a table with a row for each call in the
/// witness, and a last row of zeros for all later ones.
SmallVector<Variable> HarnessWriter::makeAnswers(func::FuncOp stub,
                                                 StringRef name) {
  const json::Value *listed = find("calls", name);
  const json::Array *answers = listed ? listed->getAsArray() : nullptr;
  size_t perCall = llvm::count_if(stub.getResultTypes(), getNumberWidth);
  size_t numCalls =
      answers && perCall != 0 ? llvm::divideCeil(answers->size(), perCall) : 0;

  std::string row;
  if (numCalls != 0) {
    Variable count = out.makeTable(Builder(stub).getIndexAttr(0));
    row = out.load(count, out.getIndex(0)).name;
    std::string next =
        out.define("arith.addi {0}, {1} : index", row, out.getIndex(1));
    next = out.define("arith.minui {0}, {1} : index", next,
                      out.getIndex(numCalls));
    out.store(next, count, out.getIndex(0));
  }
  SmallVector<Variable> results;
  size_t column = 0;
  for (Type type : stub.getResultTypes()) {
    if (numCalls == 0 || getNumberWidth(type) == 0) {
      results.push_back(makeValue(out, type));
      continue;
    }
    SmallVector<Attribute> values;
    for (size_t at = column++; values.size() <= numCalls; at += perCall)
      values.push_back(
          readScalar(at < answers->size() ? &(*answers)[at] : nullptr, type));
    results.push_back(out.load(out.makeTable(values), row));
  }
  return results;
}

void HarnessWriter::writeStub(const Program &program, func::FuncOp stub,
                              StringRef name) {
  SmallVector<Variable> arguments;
  SmallVector<std::string> declarations;
  for (auto [position, type] : llvm::enumerate(stub.getArgumentTypes())) {
    arguments.push_back({"%arg" + std::to_string(position), type});
    declarations.push_back(
        llvm::formatv("{0}: {1}", arguments.back().name, type));
  }
  ArrayRef<Type> resultTypes = stub.getResultTypes();
  out.function(
      llvm::formatv("private @{0}({1}) -> ({2})", stub.getName(),
                    llvm::join(declarations, ", "),
                    llvm::make_range(resultTypes.begin(), resultTypes.end())),
      [&] {
        Observer observer = getObserver(program);
        observer.mark("a call of @" + name);
        for (auto [position, argument] : llvm::enumerate(arguments)) {
          if (isBuffer(argument.type))
            out.call("base.touch", getAddress(out, argument));
          observer.observe("argument " + Twine(position) + " of @" + name,
                           argument);
        }
        // The new program must still get its turn.
        if (endsProgram(name) && &program != old)
          out.line("func.call @exit({0}) : (i32) -> ()",
                   out.define("arith.constant 0 : i32"));
        SmallVector<Variable> results = makeAnswers(stub, name);
        if (results.empty())
          out.line("return");
        else
          out.line("return {0} : {1}", joinNames(results), joinTypes(results));
      });
}

void HarnessWriter::writeMain() {
  out.function("@main() -> i32", [&] {
    out.call("base.unbuffer", {});
    for (const Program *program : {old, &suspect}) {
      if (program && old)
        out.print("running the " + program->prefix.str() + " program\n");
      if (program)
        out.call("run." + program->prefix.str(), {});
    }
    out.line("return {0} : i32",
             out.define(compares ? "func.call @compare.status() : () -> i32"
                                 : "arith.constant 0 : i32"));
  });
}

std::string HarnessWriter::write() {
  writeMain();
  for (const Program *program : {old, &suspect}) {
    if (!program)
      continue;
    writeRun(*program);
    for (auto [stub, name] : program->externals)
      writeStub(*program, stub, name);
  }
  return out.finish();
}

std::string reproducer::writeHarness(const Program &suspect, const Program *old,
                                     const Plan &plan, bool hasTransfers) {
  return HarnessWriter(suspect, old, plan, hasTransfers).write();
}
