//===- Observer.h - Comparing what two runs let a caller see --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_TOOLS_REPRODUCER_OBSERVER_H
#define BUFX_TOOLS_REPRODUCER_OBSERVER_H

#include "tools/reproducer/Emitter.h"

namespace bufx::reproducer {

/// Writes the code that records values in the old program's run, or that
/// compares them with those in the new one's and prints each that differs.
class Observer {
public:
  enum Role : uint8_t { Idle, Records, Compares };

  Observer(Emitter &out, Role role) : out(out), role(role) {}

  /// Both runs must get here at the same point. `label` names it for users.
  void mark(const llvm::Twine &label);
  /// Both runs must have the same value here, cell by cell.
  void observe(const llvm::Twine &label, const Variable &value);

private:
  void observeCells(const std::string &label, const Variable &value,
                    llvm::SmallVector<std::string> subscripts);
  void observeBuffer(const std::string &label, const Variable &buffer,
                     llvm::SmallVector<std::string> subscripts);
  void observeScalar(const std::string &label, const Variable &value,
                     llvm::ArrayRef<std::string> subscripts);
  /// Gives the old run's bits in the new run.
  std::string exchange(llvm::StringRef label, llvm::StringRef bits);

  Emitter &out;
  Role role;
};

} // namespace bufx::reproducer

#endif // BUFX_TOOLS_REPRODUCER_OBSERVER_H
