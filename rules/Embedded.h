//===- Embedded.h - Text files inside the program -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_RULES_EMBEDDED_H
#define BUFX_RULES_EMBEDDED_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace bufx {

/// One entry of a list that `bufx_embed` writes.
struct EmbeddedFile {
  llvm::StringLiteral name, text;
};

/// Empty if there is no such file.
inline llvm::StringRef findText(llvm::ArrayRef<EmbeddedFile> files,
                                llvm::StringRef name) {
  for (const EmbeddedFile &file : files)
    if (file.name == name)
      return file.text;
  return {};
}

} // namespace bufx

#endif // BUFX_RULES_EMBEDDED_H
