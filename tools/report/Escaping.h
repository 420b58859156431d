//===- Escaping.h - Keeping users' text as text ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_TOOLS_REPORT_ESCAPING_H
#define BUFX_TOOLS_REPORT_ESCAPING_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

#include <string>

namespace bufx {

/// Spells out whatever a terminal would obey rather than show.
std::string makePrintable(llvm::StringRef text);
/// Replaces the bytes that JSON cannot hold.
std::string toUtf8(llvm::StringRef text);
/// Writes the bytes that `isSpecial` picks as `%XX`.
std::string encodeWithPercents(llvm::StringRef text,
                               llvm::function_ref<bool(char)> isSpecial);
std::string quoteForShell(llvm::StringRef word);
/// Such as `1 file` or `2 files`.
std::string withNoun(size_t number, llvm::StringRef noun);

} // namespace bufx

#endif // BUFX_TOOLS_REPORT_ESCAPING_H
