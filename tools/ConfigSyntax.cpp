//===- ConfigSyntax.cpp - The YAML of a config file -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/ConfigSyntax.h"

#include "rules/Diagnostics.h"
#include "tools/Inputs.h"

#include "llvm/Support/YAMLTraits.h"

using namespace bufx;
using namespace bufx::config;
using llvm::StringRef;
namespace yaml = llvm::yaml;

/// A valid file nests five deep, and LLVM's reader recurses without a limit.
static constexpr unsigned maxDepth = 16;

namespace {
/// The value of `borrows`: `all`, or a list.
struct Borrows {
  OpBehaviour &behaviour;
};
} // namespace

static const yaml::Node *getNode(yaml::IO &io) {
  return static_cast<yaml::Input &>(io).getCurrentNode();
}

LLVM_YAML_IS_FLOW_SEQUENCE_VECTOR(RuleName)
LLVM_YAML_IS_FLOW_SEQUENCE_VECTOR(PathPattern)
LLVM_YAML_IS_FLOW_SEQUENCE_VECTOR(OpBehaviour::View)
LLVM_YAML_IS_SEQUENCE_VECTOR(Override)

template <>
struct yaml::ScalarEnumerationTraits<RuleName> {
  static void enumeration(IO &io, RuleName &name) {
    StringRef text = name.rule ? name.rule->name : "";
    io.matchEnumFallback();
    io.scalarString(text, QuotingType::None);
    name.rule = findRule(text);
    if (!name.rule && !io.error())
      io.setError(describeUnknownRule(text));
  }
};

template <>
struct yaml::ScalarTraits<PathPattern> {
  static void output(const PathPattern &pattern, void *, raw_ostream &os) {
    os << *pattern.text;
  }
  static StringRef input(StringRef text, void *, PathPattern &pattern) {
    pattern.text = std::make_shared<std::string>(text);
    StringRef glob = StringRef(*pattern.text).rtrim('/');
    if (glob.starts_with("./"))
      glob = glob.drop_front();
    if (glob.empty() ||
        errorToBool(GlobPattern::create(glob, /*MaxSubPatterns=*/64)
                        .moveInto(pattern.glob)))
      return "expected a path or a glob, such as third_party or *.gen.mlir";
    return {};
  }
  static QuotingType mustQuote(StringRef) { return QuotingType::Single; }
};

template <>
struct yaml::ScalarEnumerationTraits<OpBehaviour::Regions> {
  static void enumeration(IO &io, OpBehaviour::Regions &regions) {
    io.enumCase(regions, "once", OpBehaviour::Regions::Once);
    io.enumCase(regions, "maybe", OpBehaviour::Regions::Maybe);
    io.enumCase(regions, "loop", OpBehaviour::Regions::Loop);
    if (io.matchEnumFallback())
      io.setError("'regions' is once, maybe or loop");
  }
};

template <>
struct yaml::ScalarEnumerationTraits<Borrows> {
  static void enumeration(IO &io, Borrows &borrows) {
    bool isList = io.outputting() ? !borrows.behaviour.borrowsAll
                                  : isa<SequenceNode>(getNode(io));
    if (isList && io.matchEnumFallback()) {
      EmptyContext context;
      return yamlize(io, borrows.behaviour.borrows, true, context);
    }
    io.enumCase(borrows.behaviour.borrowsAll, "all", true);
    if (io.matchEnumFallback())
      io.setError("'borrows' is all, or a list of operand numbers");
  }
};

template <>
struct yaml::MappingTraits<OpBehaviour::View> {
  static void mapping(IO &io, OpBehaviour::View &view) {
    io.mapRequired("result", view.result);
    io.mapRequired("operand", view.operand);
  }
  static constexpr bool flow = true;
};

template <>
struct yaml::MappingTraits<Model> {
  static void mapping(IO &io, Model &model) {
    OpBehaviour &behaviour = model.behaviour;
    // After a syntax error, a node may be missing or have no place.
    if (!io.outputting() && !io.error() && getNode(io))
      if (SMLoc start = getNode(io)->getSourceRange().Start; start.isValid())
        std::tie(model.line, model.column) =
            static_cast<SourceMgr *>(io.getContext())->getLineAndColumn(start);
    io.mapOptional("allocates", behaviour.allocates);
    io.mapOptional("frees", behaviour.frees);
    io.mapOptional("allocator", behaviour.allocator, "");
    io.mapOptional("views", behaviour.views);
    io.mapOptional("lends", behaviour.lends);
    io.mapOptional("regions", behaviour.regions, OpBehaviour::Regions::Unknown);
    Borrows borrows{behaviour};
    if (!io.outputting() || behaviour.borrowsAll || !behaviour.borrows.empty())
      io.mapOptional("borrows", borrows);
  }
  static constexpr bool flow = true;
};

LLVM_YAML_IS_STRING_MAP(Model)

/// Unlike `mapOptional`, takes a key whose entries are all commented out.
static void mapModels(yaml::IO &io, const char *key, Models &models) {
  bool isAbsent = false;
  void *outer = nullptr;
  if (!io.preflightKey(key, /*Required=*/false,
                       /*SameAsDefault=*/models.empty(), isAbsent, outer))
    return;
  if (yaml::EmptyContext context;
      io.outputting() || !llvm::isa<yaml::NullNode>(getNode(io)))
    yamlize(io, models, true, context);
  io.postflightKey(outer);
}

static void mapLevels(yaml::IO &io, Levels &levels) {
  io.mapOptional("disable", levels.disable);
  io.mapOptional("enable", levels.enable);
  io.mapOptional("error", levels.error);
}

template <>
struct yaml::MappingTraits<Override> {
  static void mapping(IO &io, Override &entry) {
    io.mapRequired("paths", entry.paths);
    mapLevels(io, entry.levels);
  }
};

template <>
struct yaml::MappingTraits<Contents> {
  static void mapping(IO &io, Contents &contents) {
    mapLevels(io, contents.levels);
    io.mapOptional("exclude", contents.exclude);
    io.mapOptional("overrides", contents.overrides);
    mapModels(io, "ops", contents.ops);
    mapModels(io, "functions", contents.functions);
  }
};

/// What is wrong with an entry, whatever it is applied to.
static StringRef findMistake(StringRef pattern, const OpBehaviour &behaviour,
                             bool isFunction) {
  bool hasRegions = behaviour.regions != OpBehaviour::Regions::Unknown;
  if (pattern.empty() || pattern.drop_back().contains('*'))
    return "expected a name, or a prefix and then '*'";
  if (isFunction && pattern.starts_with("@"))
    return "a function is named without its '@'";
  if (isFunction && hasRegions)
    return "a function has no 'regions'";
  if (hasRegions && !behaviour.frees.empty())
    return "'frees' cannot go with 'regions', as their order is unknown";
  if (!behaviour.allocator.empty() && behaviour.allocates.empty() &&
      behaviour.frees.empty())
    return "'allocator' needs 'allocates' or 'frees'";
  return {};
}

/// Keeps the first error, as later ones only follow from it.
static void keepFirst(const llvm::SMDiagnostic &diagnostic, void *slot) {
  auto &first = *static_cast<std::optional<Finding> *>(slot);
  if (!first)
    first = toFinding(diagnostic);
}

/// Reads `node` up to the first one that lies too deep, and returns that.
static yaml::Node *findTooDeep(yaml::Node *node, unsigned depth = 0) {
  if (!node || depth > maxDepth)
    return node;
  if (auto *sequence = llvm::dyn_cast<yaml::SequenceNode>(node))
    for (yaml::Node &element : *sequence)
      if (yaml::Node *found = findTooDeep(&element, depth + 1))
        return found;
  if (auto *mapping = llvm::dyn_cast<yaml::MappingNode>(node))
    for (yaml::KeyValueNode &entry : *mapping) {
      if (yaml::Node *found = findTooDeep(entry.getKey(), depth + 1))
        return found;
      if (yaml::Node *found = findTooDeep(entry.getValue(), depth + 1))
        return found;
    }
  return nullptr;
}

/// Reports to `text` what is not one shallow YAML document.
static void checkShape(llvm::MemoryBufferRef file, llvm::SourceMgr &text) {
  yaml::Stream stream(file, text);
  if (!mayBeUtf8(file.getBuffer()))
    return text.PrintMessage(llvm::SMLoc::getFromPointer(file.getBufferStart()),
                             llvm::SourceMgr::DK_Error, notUtf8);
  bool isFirst = true;
  for (yaml::Document &document : stream) {
    yaml::Node *root = document.getRoot();
    if (root && !llvm::isa<yaml::NullNode>(root) &&
        !std::exchange(isFirst, false))
      return stream.printError(
          root, "expected one YAML document, but this is a second");
    if (yaml::Node *node = findTooDeep(root))
      return stream.printError(node, "this nests deeper than any setting does");
  }
}

std::optional<Finding> config::parse(llvm::MemoryBufferRef file,
                                     Contents &contents) {
  file = {dropByteOrderMark(file.getBuffer()), file.getBufferIdentifier()};
  std::optional<Finding> error;
  llvm::SourceMgr text;
  text.setDiagHandler(keepFirst, &error);
  checkShape(file, text);
  if (error)
    return error;
  yaml::Input input(file, &text, keepFirst, &error);
  input >> contents;
  for (const Models *models : {&contents.ops, &contents.functions})
    for (const auto &[pattern, model] : *models)
      if (StringRef mistake = findMistake(pattern, model.behaviour,
                                          models == &contents.functions);
          !mistake.empty() && !error)
        text.PrintMessage(text.FindLocForLineAndColumn(
                              text.getMainFileID(), model.line, model.column),
                          llvm::SourceMgr::DK_Error, pattern + ": " + mistake);
  return error;
}

void config::print(Contents contents, llvm::raw_ostream &os) {
  yaml::Output output(os);
  output << contents;
}
