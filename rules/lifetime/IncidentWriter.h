//===- IncidentWriter.h - The phrases that lifetime rules share -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_RULES_LIFETIME_INCIDENTWRITER_H
#define BUFX_RULES_LIFETIME_INCIDENTWRITER_H

#include "rules/Rule.h"
#include "rules/SourceMap.h"

namespace bufx {

/// Builds the finding for one incident. Notes appear in the order of the calls.
class IncidentWriter {
public:
  IncidentWriter(const Incident &incident, mlir::Operation *entry,
                 const SourceMap &source, Finding &finding)
      : incident(incident), entry(entry), source(source), finding(finding) {}

  /// The memref as the faulty op names it, and as it was first named.
  std::string getSubject() const;
  std::string getOrigin() const;
  /// Such as "is" or, for a suspicion, "may be".
  llvm::StringRef choose(llvm::StringRef certain,
                         llvm::StringRef suspected) const {
    return incident.witness ? certain : suspected;
  }
  llvm::StringRef is() const { return choose("is", "may be"); }

  /// The message, with the arguments that decide it, at the faulty op.
  void say(const llvm::Twine &message) { sayAt(incident.op, message); }
  void sayAt(mlir::Operation *op, const llvm::Twine &message);
  /// Does nothing for a null `op`.
  void note(mlir::Operation *op, const llvm::Twine &message);
  void noteOrigin();
  /// The calls and the branches that lead to the fault.
  void notePath();

private:
  std::string describe(const Decision &decision) const;

  const Incident &incident;
  mlir::Operation *entry;
  const SourceMap &source;
  Finding &finding;
};

} // namespace bufx

#endif // BUFX_RULES_LIFETIME_INCIDENTWRITER_H
