//===- Expectations.cpp - The --verify-diagnostics mode -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/Expectations.h"

#include "rules/Diagnostics.h"

#include "mlir/IR/Diagnostics.h"

using namespace bufx;
using Verifier = mlir::SourceMgrDiagnosticVerifierHandler;

FileReport bufx::matchExpectations(llvm::MemoryBufferRef file,
                                   const FileReport &report,
                                   Verification level) {
  FileReport mismatches;
  mismatches.path = report.path;
  llvm::SourceMgr text;
  text.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(file), {});
  text.setDiagHandler(
      [](const llvm::SMDiagnostic &diagnostic, void *mismatches) {
        Finding finding = toFinding(diagnostic);
        finding.rule = "verify-diagnostics";
        static_cast<FileReport *>(mismatches)->add(std::move(finding));
      },
      &mismatches);

  mlir::MLIRContext context(mlir::MLIRContext::Threading::DISABLED);
  Verifier verifier(text, &context, llvm::nulls(),
                    level == Verification::All ? Verifier::Level::All
                                               : Verifier::Level::OnlyExpected);
  emitFindings(report, /*requiresProof=*/false, context);
  if (failed(verifier.verify()))
    mismatches.verdict = std::max(report.verdict, Verdict::Faulty);
  return mismatches;
}
