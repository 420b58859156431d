//===- CellTypes.h - Buffers that are used under several types ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_CHECKER_VALIDATE_FLOW_CELLTYPES_H
#define BUFX_CHECKER_VALIDATE_FLOW_CELLTYPES_H

#include "checker/validate/kernel/Universe.h"

namespace bufx::validate {

/// Replaces each local buffer that has several cell types, such as an arena, by
/// one buffer for each type. A store then also updates the cells of the others
/// that share a byte with its own, lowest byte first. False if there is no such
/// buffer.
bool separateCellTypes(Statement &kernel, Universe &universe);

/// Whether the buffer shares its bytes with one of another cell type.
bool isSeparated(const Buffer &buffer, const Universe &universe);

} // namespace bufx::validate

#endif // BUFX_CHECKER_VALIDATE_FLOW_CELLTYPES_H
