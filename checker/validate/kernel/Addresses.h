//===- Addresses.h - Where the addresses of buffers go --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_VALIDATE_KERNEL_ADDRESSES_H
#define BUFX_CHECKER_VALIDATE_KERNEL_ADDRESSES_H

#include "checker/validate/kernel/Universe.h"

namespace bufx::validate {

/// False if the kernel only compares addresses, and keeps them in local buffers
/// that no call or opaque op gets.
bool mayGiveAwayAddress(Statement &kernel, Universe &universe);

} // namespace bufx::validate

#endif // BUFX_CHECKER_VALIDATE_KERNEL_ADDRESSES_H
