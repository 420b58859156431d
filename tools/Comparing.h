//===- Comparing.h - The --before mode ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_TOOLS_COMPARING_H
#define BUFX_TOOLS_COMPARING_H

#include "checker/validate/Validator.h"
#include "tools/Options.h"
#include "tools/Source.h"

namespace bufx {

ValidationOptions getValidationOptions(const Options &options);

/// A context renames a resource that a second file declares again, from `name`
/// to `name_1`. Gives each such one its first name back if it holds the same.
void shareResources(mlir::Operation *second);

/// Validates `after`, which need not verify, against `before`.
void compareSources(Source &before, Source &after, const Options &options,
                    FileReport &report);

} // namespace bufx

#endif // BUFX_TOOLS_COMPARING_H
