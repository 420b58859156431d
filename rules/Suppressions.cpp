//===- Suppressions.cpp - Silencing a rule in one place -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "rules/Suppressions.h"

#include "llvm/ADT/StringExtras.h"

#include <set>

using namespace bufx;
using namespace mlir;

static constexpr llvm::StringLiteral attributeName = "bufx.ignore";
static constexpr llvm::StringLiteral commentMarker = "bufx-ignore";

const Rule bufx::unusedSuppressionRule = {
    "unused-suppression", Level::Warning,
    "A comment or an attribute suppresses a finding that does not occur."};

namespace {
using RuleNames = SmallVector<StringRef, 2>;

/// One rule that one comment names.
struct Comment {
  StringRef rule;
  const char *place;
  bool isUsed = false;
};
/// By the line that they apply to.
using Comments = std::multimap<unsigned, Comment>;
} // namespace

/// Has an empty name where the attribute has something other than a string.
static RuleNames readAttribute(Operation *op) {
  auto getName = [](Attribute element) {
    auto name = dyn_cast<StringAttr>(element);
    return name ? name.getValue() : "";
  };
  Attribute attribute = op->getDiscardableAttr(attributeName);
  if (auto list = dyn_cast_if_present<ArrayAttr>(attribute))
    return RuleNames(llvm::map_range(list, getName));
  return attribute ? RuleNames{getName(attribute)} : RuleNames();
}

Operation *bufx::findSuppressingOp(const Finding &finding) {
  Operation *op = finding.position.op;
  while (op && !llvm::is_contained(readAttribute(op), finding.rule))
    op = op->getParentOp();
  return op;
}

/// Splits a line into its code and what follows `//`.
static std::pair<StringRef, StringRef> splitComment(StringRef line) {
  bool isQuoted = false;
  for (size_t i = 0; i < line.size(); ++i) {
    if (!isQuoted && line.substr(i).starts_with("//"))
      return {line.take_front(i), line.drop_front(i + 2)};
    isQuoted ^= line[i] == '"';
    i += isQuoted && line[i] == '\\';
  }
  return {line, {}};
}

/// Reads `bufx-ignore: a, b`, after which any reason may follow.
static RuleNames readComment(StringRef comment) {
  comment = comment.ltrim();
  if (!comment.consume_front(commentMarker))
    return {};
  comment.consume_front(":");
  RuleNames names;
  do {
    comment = comment.ltrim();
    names.push_back(comment.take_while(
        [](char c) { return llvm::isAlnum(c) || c == '-' || c == '_'; }));
    comment = comment.drop_front(names.back().size()).ltrim();
  } while (comment.consume_front(","));
  return names;
}

/// A comment applies to its own line or, alone on it, to the next with code.
static Comments findComments(const SourceMap &source) {
  Comments comments;
  if (!source.getText().contains(commentMarker))
    return comments;
  SmallVector<Comment> waiting;
  unsigned number = source.getLinesBefore();
  auto attach = [&] {
    for (const Comment &comment : std::exchange(waiting, {}))
      comments.emplace(number, comment);
  };
  for (StringRef line : llvm::split(source.getText(), '\n')) {
    ++number;
    auto [code, comment] = splitComment(line);
    for (StringRef rule : readComment(comment))
      waiting.push_back({rule, code.end()});
    if (!code.trim().empty())
      attach();
  }
  attach();
  return comments;
}

static SmallVector<Operation *> findSuppressingOps(const SourceMap &source,
                                                   Operation *root) {
  SmallVector<Operation *> ops;
  // Searching the text is quicker, but bytecode has none.
  if (source.getText().empty() || source.getText().contains(attributeName))
    root->walk([&](Operation *op) {
      if (op->getDiscardableAttr(attributeName))
        ops.push_back(op);
    });
  return ops;
}

bool bufx::hasSuppressions(const SourceMap &source, Operation *root) {
  return !findComments(source).empty() ||
         !findSuppressingOps(source, root).empty();
}

/// Why a suppression that matched nothing should go, if this run can tell.
static std::string explainUnused(StringRef name, const RuleLevels &levels) {
  if (name.empty())
    return "this suppression names no rule, so it has no effect";
  const Rule *rule = findRuleOrObstacle(name);
  if (!rule)
    return describeUnknownRule(name);
  if (rule->comparesPrograms() || levels.get(*rule) == Level::Off)
    return {};
  return "there is no " + name.str() + " finding to suppress here";
}

void bufx::applySuppressions(const SourceMap &source, Operation *root,
                             const RuleLevels &levels, size_t first,
                             FileReport &report) {
  Comments comments = findComments(source);
  std::set<std::pair<Operation *, std::string>> usedAttributes;
  for (Finding &finding : llvm::drop_begin(report.findings, first)) {
    if (root && finding.silencer)
      usedAttributes.emplace(findSuppressingOp(finding), finding.rule);
    if (finding.position.path != source.getPath() ||
        finding.rule == "invalid-input")
      continue;
    for (Comment &comment : llvm::make_second_range(
             llvm::make_range(comments.equal_range(finding.position.line))))
      if (comment.rule == finding.rule) {
        comment.isUsed = true;
        finding.silencer = Silencer::Comment;
      }
  }

  if (!root || levels.get(unusedSuppressionRule) == Level::Off)
    return;
  auto reportUnused = [&](StringRef name, const Position &position) {
    if (std::string reason = explainUnused(name, levels); !reason.empty())
      report.add(levels.makeFinding(unusedSuppressionRule, position, reason));
  };
  for (const Comment &comment : llvm::make_second_range(comments))
    if (!comment.isUsed)
      reportUnused(comment.rule,
                   source.locate(SMLoc::getFromPointer(comment.place)));
  for (Operation *op : findSuppressingOps(source, root))
    for (StringRef name : readAttribute(op))
      if (!usedAttributes.contains({op, name.str()}))
        reportUnused(name, source.locate(op));
}
