//===- Patch.cpp - Changes to a text --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/fix/Patch.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <map>

using namespace bufx;
using namespace bufx::fix;
using llvm::ArrayRef;
using llvm::StringRef;

static constexpr size_t contextLines = 3;

size_t fix::findLineStart(StringRef text, size_t offset) {
  return text.take_front(offset).rfind('\n') + 1;
}

size_t fix::findNextLine(StringRef text, size_t offset) {
  size_t newline = text.find('\n', offset);
  return newline == StringRef::npos ? text.size() : newline + 1;
}

bool fix::sortPatch(Patch &patch) {
  // Insertions at one place keep their order.
  std::multimap<std::pair<size_t, size_t>, Replacement> sorted;
  for (Replacement &replacement : patch)
    sorted.emplace(std::pair(replacement.begin, replacement.end), replacement);
  llvm::move(llvm::make_second_range(sorted), patch.begin());
  return std::ranges::adjacent_find(
             patch, [](const Replacement &a, const Replacement &b) {
               return a.end > b.begin;
             }) == patch.end();
}

/// Patches the part of `text` from `begin` up to `end`.
static std::string applyWithin(ArrayRef<Replacement> patch, StringRef text,
                               size_t begin, size_t end) {
  std::string result;
  result.reserve(end - begin);
  for (const Replacement &replacement : patch) {
    result += text.slice(begin, replacement.begin);
    result += replacement.text;
    begin = replacement.end;
  }
  return result += text.slice(begin, end);
}

std::string fix::applyPatch(ArrayRef<Replacement> patch, StringRef text) {
  return applyWithin(patch, text, 0, text.size());
}

Backtracker::Backtracker(ArrayRef<Replacement> patch) : patch(patch) {
  size_t added = 0, removed = 0;
  for (const Replacement &replacement : patch) {
    starts.push_back(replacement.begin + added - removed);
    added += replacement.text.size();
    removed += replacement.end - replacement.begin;
  }
}

std::pair<const Replacement *, size_t> Backtracker::trace(size_t offset) const {
  size_t count = llvm::upper_bound(starts, offset) - starts.begin();
  if (count == 0)
    return {nullptr, offset};
  const Replacement &last = patch[count - 1];
  size_t distance = offset - starts[count - 1];
  if (distance < last.text.size())
    return {&last, last.begin};
  return {nullptr, last.end + distance - last.text.size()};
}

//===----------------------------------------------------------------------===//
// Unified diffs
//===----------------------------------------------------------------------===//

namespace {
/// Whole lines that give way to others.
struct Change {
  size_t begin, end;
  std::string text;
};
} // namespace

static std::vector<Change> findChanges(ArrayRef<Replacement> patch,
                                       StringRef text) {
  std::vector<Change> changes;
  while (!patch.empty()) {
    size_t begin = findLineStart(text, patch[0].begin), end = 0, count = 0;
    do
      end = findNextLine(text, patch[count].end);
    while (++count < patch.size() &&
           (patch[count].begin < end || end == text.size()));
    std::string written =
        applyWithin(patch.take_front(count), text, begin, end);
    patch = patch.drop_front(count);

    // The line after an insertion or a removal is mostly as it was.
    StringRef before = text.slice(begin, end), after = written;
    while (!before.empty() && !after.empty()) {
      StringRef last = before.substr(findLineStart(before, before.size() - 1));
      if (last != after.substr(findLineStart(after, after.size() - 1)))
        break;
      before = before.drop_back(last.size());
      after = after.drop_back(last.size());
    }
    changes.push_back({begin, begin + before.size(), after.str()});
  }
  return changes;
}

/// Returns how many lines there are.
static size_t appendLines(std::string &hunk, char mark, StringRef lines) {
  size_t count = 0;
  for (; !lines.empty(); ++count) {
    StringRef line = lines.take_front(findNextLine(lines, 0));
    (hunk += mark) += line;
    if (!line.ends_with("\n"))
      hunk += "\n\\ No newline at end of file\n";
    lines = lines.drop_front(line.size());
  }
  return count;
}

/// As `patch` reads it back.
static std::string spellPath(StringRef path) {
  if (!path.starts_with("\"") &&
      llvm::none_of(path, [](unsigned char c) { return c < ' '; }))
    // Without a tab, a name ends at its first space.
    return path.str() + (path.contains(' ') ? "\t" : "");
  std::string escaped;
  llvm::raw_string_ostream(escaped).write_escaped(path);
  return '"' + escaped + '"';
}

std::string fix::getUnifiedDiff(ArrayRef<Replacement> patch, StringRef text,
                                StringRef path) {
  if (patch.empty())
    return {};
  auto goUp = [&](size_t offset) {
    for (size_t i = 0; i < contextLines && offset != 0; ++i)
      offset = findLineStart(text, offset - 1);
    return offset;
  };
  auto goDown = [&](size_t offset) {
    for (size_t i = 0; i < contextLines; ++i)
      offset = findNextLine(text, offset);
    return offset;
  };
  std::string diff = llvm::formatv("--- {0}\n+++ {0}\n", spellPath(path));
  std::vector<Change> changes = findChanges(patch, text);
  size_t offset = 0, oldLine = 1, newLine = 1;
  for (auto change = changes.begin(); change != changes.end();) {
    size_t start = goUp(change->begin);
    size_t skipped = text.slice(offset, start).count('\n');
    size_t kept = 0, removed = 0, added = 0;
    std::string hunk;
    offset = start;
    do {
      kept += appendLines(hunk, ' ', text.slice(offset, change->begin));
      removed += appendLines(hunk, '-', text.slice(change->begin, change->end));
      added += appendLines(hunk, '+', change->text);
      offset = change->end;
    } while (++change != changes.end() &&
             goUp(change->begin) <= goDown(offset));
    kept += appendLines(hunk, ' ', text.slice(offset, goDown(offset)));
    offset = goDown(offset);
    diff += llvm::formatv("@@ -{0},{1} +{2},{3} @@\n{4}", oldLine + skipped,
                          kept + removed, newLine + skipped, kept + added, hunk)
                .str();
    oldLine += skipped + kept + removed;
    newLine += skipped + kept + added;
  }
  return diff;
}
