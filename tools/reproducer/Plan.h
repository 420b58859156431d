//===- Plan.h - How a fault is to be shown --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_TOOLS_REPRODUCER_PLAN_H
#define BUFX_TOOLS_REPRODUCER_PLAN_H

#include "rules/Finding.h"

#include "llvm/Support/FormatVariadic.h"

namespace bufx::reproducer {

/// What notices the fault when the program runs.
enum class Detector : uint8_t {
  /// LeakSanitizer.
  Leaks,
  /// AddressSanitizer, at a free.
  Frees,
  /// AddressSanitizer, at an access.
  Uses,
  /// The same, with stack buffers that end when their scope does.
  Scopes,
  /// The same, with work that stays in flight until its wait.
  Waits,
  /// ThreadSanitizer.
  Races,
  /// A comparison of both programs' runs, with all subscripts checked.
  Comparison,
  /// MLIR's verifier, so that nothing runs.
  Verifier,
};

struct Plan {
  const Finding &finding;
  Detector detector;
};

/// Thrown with the reason why a fault cannot be shown.
struct Unsupported {
  template <typename... Parts>
  explicit Unsupported(const char *format, Parts &&...parts)
      : reason(llvm::formatv(format, std::forward<Parts>(parts)...)) {}

  std::string reason;
};

} // namespace bufx::reproducer

#endif // BUFX_TOOLS_REPRODUCER_PLAN_H
