//===- Emitter.h - Writing MLIR as text -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The harness is written as text, which unlike built IR keeps its comments.
//
//===----------------------------------------------------------------------===//

#ifndef BUFX_TOOLS_REPRODUCER_EMITTER_H
#define BUFX_TOOLS_REPRODUCER_EMITTER_H

#include "mlir/IR/Attributes.h"
#include "mlir/IR/Types.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/FormatVariadic.h"

#include <map>

namespace bufx::reproducer {

struct Variable {
  std::string name;
  mlir::Type type;
};

class Emitter {
public:
  template <typename... Parts>
  void line(const char *format, Parts &&...parts) {
    text.append(2 * depth, ' ');
    text += llvm::formatv(format, std::forward<Parts>(parts)...);
    text += '\n';
  }
  /// Writes an op with one result, and returns that.
  template <typename... Parts>
  std::string define(const char *format, Parts &&...parts) {
    std::string name = makeName();
    line("{0} = {1}", name,
         llvm::formatv(format, std::forward<Parts>(parts)...));
    return name;
  }
  /// Writes `head`, and then `body` in braces.
  void region(const llvm::Twine &head, llvm::function_ref<void()> body);
  /// The same, with names of its own.
  void function(const llvm::Twine &head, llvm::function_ref<void()> body);
  /// Counts from zero up to `end`.
  void loop(llvm::StringRef end,
            llvm::function_ref<void(const std::string &)> body);
  llvm::SmallVector<Variable> call(llvm::StringRef callee,
                                   llvm::ArrayRef<Variable> arguments,
                                   llvm::ArrayRef<mlir::Type> results = {});
  /// Calls `printf`. Each argument is a name and the spelling of its type.
  void
  print(llvm::StringRef format,
        llvm::ArrayRef<std::pair<std::string, llvm::StringRef>> arguments = {});

  std::string makeName() { return "%" + std::to_string(numNames++); }
  std::string getIndex(int64_t value);
  /// A pointer to a C string, which is the same for the same text.
  std::string getString(llvm::StringRef contents);
  /// A new global of one dimension, which starts with these values.
  Variable makeTable(llvm::ArrayRef<mlir::Attribute> values);
  Variable load(const Variable &buffer, llvm::StringRef place);
  void store(llvm::StringRef value, const Variable &buffer,
             llvm::StringRef place);

  /// All that was written, with the globals that it uses.
  std::string finish();

private:
  std::string text, tables;
  unsigned depth = 0, numNames = 0, numTables = 0;
  /// The constants that are in scope.
  std::map<int64_t, std::string> indices;
  llvm::MapVector<std::string, size_t, std::map<std::string, unsigned>> strings;
};

/// Such as `%0, %1`, and such as `f32, index`.
std::string joinNames(llvm::ArrayRef<Variable> variables);
std::string joinTypes(llvm::ArrayRef<Variable> variables);

} // namespace bufx::reproducer

#endif // BUFX_TOOLS_REPRODUCER_EMITTER_H
