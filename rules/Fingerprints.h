//===- Fingerprints.h - Knowing a finding again ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_RULES_FINGERPRINTS_H
#define BUFX_RULES_FINGERPRINTS_H

#include "rules/Finding.h"

namespace bufx {

/// `finding` must point at an op that is alive.
Fingerprint takeFingerprint(const Finding &finding);

} // namespace bufx

#endif // BUFX_RULES_FINGERPRINTS_H
