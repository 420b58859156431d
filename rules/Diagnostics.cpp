//===- Diagnostics.cpp - Findings as MLIR diagnostics ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "rules/Diagnostics.h"

#include "mlir/IR/Diagnostics.h"

using namespace bufx;
using namespace mlir;

static Location toLocation(const Position &position, MLIRContext &context) {
  if (position.path.empty())
    return UnknownLoc::get(&context);
  return FileLineColLoc::get(&context, position.path, position.line,
                             position.column);
}

std::string bufx::getFullMessage(const Note &note) {
  if (!note.position.printedText)
    return note.message;
  return (note.message + ": " + StringRef(note.position.excerpt).trim()).str();
}

void bufx::emitFindings(const FileReport &report, bool requiresProof,
                        MLIRContext &context) {
  for (const Finding &finding : report.findings) {
    if (finding.silencer)
      continue;
    bool isUnproved = finding.severity == Severity::Unproved;
    Location location = toLocation(finding.position, context);
    InFlightDiagnostic diagnostic =
        finding.severity == Severity::Error || (requiresProof && isUnproved)
            ? emitError(location)
            : emitWarning(location);
    diagnostic << getHeadline(finding) << " [" << finding.rule << "]";
    for (const Note &note : finding.notes)
      diagnostic.attachNote(toLocation(note.position, context))
          << getFullMessage(note);
    if (!finding.witnessText.empty())
      diagnostic.attachNote() << "witness: " << finding.witnessText;
  }
}

Finding bufx::toFinding(const llvm::SMDiagnostic &diagnostic) {
  Finding finding;
  finding.message = diagnostic.getMessage();
  finding.position.path = diagnostic.getFilename();
  if (diagnostic.getLineNo() > 0) {
    auto column = unsigned(std::max(diagnostic.getColumnNo(), 0));
    finding.position = {finding.position.path, unsigned(diagnostic.getLineNo()),
                        column + 1, diagnostic.getLineContents().str(), column};
  }
  return finding;
}
