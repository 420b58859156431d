//===- InvalidIr.cpp - The invalid-ir rule --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "rules/validation/DifferenceWriter.h"

using namespace bufx;

Finding bufx::describeInvalidIr(mlir::Diagnostic &diagnostic,
                                const SourceMap &source) {
  Finding finding;
  finding.rule = invalidIrRule.name;
  finding.position = source.locate(diagnostic.getLocation());
  finding.message = diagnostic.str();
  for (mlir::Diagnostic &note : diagnostic.getNotes())
    finding.notes.push_back({source.locate(note.getLocation()), note.str()});
  return finding;
}

const Rule bufx::invalidIrRule = {"invalid-ir", Level::Error,
                                  "The new program fails MLIR's verifier."};
