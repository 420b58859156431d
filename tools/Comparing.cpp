//===- Comparing.cpp - The --before mode ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/Comparing.h"

#include "rules/ModelCheck.h"
#include "rules/validation/ValidationRules.h"
#include "tools/Outputs.h"

#include "mlir/IR/AttrTypeSubElements.h"
#include "mlir/IR/BuiltinDialect.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

using namespace bufx;
using llvm::StringRef;

void bufx::shareResources(mlir::Operation *second) {
  using Handle = mlir::DenseResourceElementsHandle;
  auto &interface = Handle::getManagerInterface(second->getContext());
  bool hasResources = false;
  interface.getBlobManager().getBlobMap(
      [&](const auto &blobs) { hasResources = !blobs.empty(); });
  if (!hasResources)
    return;
  mlir::AttrTypeReplacer replacer;
  replacer.addReplacement([&](mlir::DenseResourceElementsAttr renamed) {
    Handle own = renamed.getRawHandle();
    auto *first =
        interface.getBlobManager().lookup(own.getKey().rsplit('_').first);
    const mlir::AsmResourceBlob *a = own.getBlob(),
                                *b = first ? first->getBlob() : nullptr;
    bool isSame = a && b ? a->getData() == b->getData()
                         : first && !a && !b && own.getKey().ends_with("_1");
    return isSame ? mlir::DenseResourceElementsAttr::get(
                        renamed.getType(), Handle(first, own.getDialect()))
                  : renamed;
  });
  replacer.recursivelyReplaceElementsIn(second);
}

/// Writes the `number`th question into `folder`.
static llvm::Error saveQuestion(StringRef folder, unsigned number,
                                StringRef purpose, StringRef text) {
  if (std::error_code error = llvm::sys::fs::create_directories(folder))
    return llvm::createFileError(folder, error);
  return writeFile(
      llvm::formatv("{0}/{1,0+4}-{2}.smt2", folder, number, purpose).str(),
      text);
}

ValidationOptions bufx::getValidationOptions(const Options &options) {
  ValidationOptions validation;
  validation.lifetimes = options.lifetimes;
  validation.lifetimesOnly = options.lifetimesOnly;
  validation.checksRaces = options.levels.get(raceRule) != Level::Off;
  return validation;
}

void bufx::compareSources(Source &before, Source &after, const Options &options,
                          FileReport &report) {
  report.scope = options.lifetimesOnly ? Scope::NewLifetimes : Scope::Behaviour;
  if (failed(verifyNewProgram(after.getRoot(), after.getMap(), report)) ||
      failed(checkModels(before.getRoot(), before.getMap(), report)) ||
      failed(checkModels(after.getRoot(), after.getMap(), report)))
    return;

  shareResources(before.getRoot());
  ValidationOptions validation = getValidationOptions(options);
  unsigned numQuestions = 0;
  std::string failure;
  if (!options.smtFolder.empty())
    validation.log = [&](StringRef purpose, StringRef text) {
      if (llvm::Error error =
              saveQuestion(options.smtFolder, ++numQuestions, purpose, text))
        failure = llvm::toString(std::move(error));
    };
  reportValidation(validatePass(before.getRoot(), after.getRoot(), validation),
                   options.levels,
                   {before.getRoot(), before.getMap(), after.getMap()}, report);
  if (!failure.empty())
    report.reject({options.smtFolder}, "cannot write a query: " + failure);
}
