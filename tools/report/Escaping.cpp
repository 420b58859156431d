//===- Escaping.cpp - Keeping users' text as text -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/report/Escaping.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Unicode.h"

using llvm::StringRef;

std::string bufx::makePrintable(StringRef text) {
  std::string printable;
  while (!text.empty()) {
    StringRef character =
        text.take_front(llvm::getNumBytesForUTF8(text.front()));
    if (llvm::sys::unicode::columnWidthUTF8(character) >= 0) {
      printable += character;
    } else {
      character = text.take_front();
      printable += character == "\t" ? " " : "\\" + llvm::toHex(character);
    }
    text = text.drop_front(character.size());
  }
  return printable;
}

std::string bufx::toUtf8(StringRef text) {
  return llvm::json::isUTF8(text) ? text.str() : llvm::json::fixUTF8(text);
}

std::string bufx::encodeWithPercents(StringRef text,
                                     llvm::function_ref<bool(char)> isSpecial) {
  std::string encoded;
  for (char c : text)
    encoded +=
        isSpecial(c) ? "%" + llvm::toHex(StringRef(&c, 1)) : std::string(1, c);
  return encoded;
}

std::string bufx::quoteForShell(StringRef word) {
  if (!word.empty() && llvm::all_of(word, [](char c) {
        return llvm::isAlnum(c) || StringRef("./_-+=").contains(c);
      }))
    return word.str();
  return "'" + llvm::join(llvm::split(word, '\''), "'\\''") + "'";
}

std::string bufx::withNoun(size_t number, StringRef noun) {
  return llvm::formatv("{0} {1}{2}", number, noun, number == 1 ? "" : "s");
}
