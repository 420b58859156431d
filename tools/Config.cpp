//===- Config.cpp - The .bufx-lint.yaml file ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/Config.h"

#include "bufx/Models.h"
#include "rules/lifetime/LifetimeRules.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/YAMLTraits.h"

using namespace bufx;
using llvm::StringRef;
namespace yaml = llvm::yaml;

namespace {
struct RuleName {
  const Rule *rule = nullptr;
};

struct Entry {
  OpBehaviour behaviour;
  llvm::SMLoc place;
};
struct Section {
  std::map<std::string, Entry> entries;
};

struct Config {
  std::vector<RuleName> disable, enable, error;
  Section ops, functions;
};

/// The value of `borrows`: `all`, or a list.
struct Borrows {
  OpBehaviour &behaviour;
};
} // namespace

static const yaml::Node *getNode(yaml::IO &io) {
  return static_cast<yaml::Input &>(io).getCurrentNode();
}

LLVM_YAML_IS_SEQUENCE_VECTOR(RuleName)
LLVM_YAML_IS_SEQUENCE_VECTOR(OpBehaviour::View)

template <>
struct yaml::ScalarEnumerationTraits<RuleName> {
  static void enumeration(IO &io, RuleName &name) {
    StringRef text;
    io.matchEnumFallback();
    io.scalarString(text, QuotingType::None);
    name.rule = findRule(text);
    if (!name.rule && !io.error())
      io.setError(describeUnknownRule(text));
  }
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
    if (llvm::isa<SequenceNode>(getNode(io)) && io.matchEnumFallback()) {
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
};

template <>
struct yaml::MappingTraits<Entry> {
  static void mapping(IO &io, Entry &entry) {
    OpBehaviour &behaviour = entry.behaviour;
    entry.place = getNode(io)->getSourceRange().Start;
    io.mapOptional("allocates", behaviour.allocates);
    io.mapOptional("frees", behaviour.frees);
    io.mapOptional("allocator", behaviour.allocator);
    io.mapOptional("views", behaviour.views);
    io.mapOptional("lends", behaviour.lends);
    io.mapOptional("regions", behaviour.regions);
    Borrows borrows{behaviour};
    io.mapOptional("borrows", borrows);
  }
};

template <>
struct yaml::CustomMappingTraits<Section> {
  static void inputOne(IO &io, StringRef pattern, Section &section) {
    io.mapRequired(pattern, section.entries[pattern.str()]);
  }
  static void output(IO &, Section &) { llvm_unreachable("only read"); }
};

template <>
struct yaml::MappingTraits<Config> {
  static void mapping(IO &io, Config &config) {
    io.mapOptional("disable", config.disable);
    io.mapOptional("enable", config.enable);
    io.mapOptional("error", config.error);
    io.mapOptional("ops", config.ops);
    io.mapOptional("functions", config.functions);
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
  if (first)
    return;
  auto column = unsigned(diagnostic.getColumnNo());
  first.emplace().message = diagnostic.getMessage();
  first->position = {diagnostic.getFilename().str(),
                     unsigned(diagnostic.getLineNo()), column + 1,
                     diagnostic.getLineContents().str(), column};
}

static std::optional<Finding> parse(const llvm::SourceMgr &text,
                                    Config &config) {
  std::optional<Finding> error;
  yaml::Input input(*text.getMemoryBuffer(text.getMainFileID()), nullptr,
                    keepFirst, &error);
  input >> config;
  auto fail = [&](llvm::SMLoc place, const llvm::Twine &message) {
    keepFirst(text.GetMessage(place, llvm::SourceMgr::DK_Error, message),
              &error);
  };
  if (!error && input.getCurrentNode() && input.nextDocument() &&
      input.setCurrentDocument())
    fail(input.getCurrentNode()->getSourceRange().Start,
         "expected one YAML document, but this is a second");
  for (const Section *section : {&config.ops, &config.functions})
    for (const auto &[pattern, entry] : section->entries)
      if (StringRef mistake = findMistake(pattern, entry.behaviour,
                                          section == &config.functions);
          !mistake.empty() && !error)
        fail(entry.place, pattern + ": " + mistake);
  return error;
}

mlir::LogicalResult bufx::applyConfig(StringRef path,
                                      mlir::MLIRContext &context,
                                      RuleLevels &levels, FileReport &report) {
  if (path.empty())
    return mlir::success();
  auto file = llvm::MemoryBuffer::getFile(path);
  if (!file) {
    Finding finding;
    finding.position.path = path;
    finding.message =
        "cannot read the config file: " + file.getError().message();
    report.reject(std::move(finding));
    return mlir::failure();
  }
  StringRef contents = (*file)->getBuffer();
  contents.consume_front("\xef\xbb\xbf");
  llvm::SourceMgr text;
  text.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(contents, path), {});
  Config config;
  if (std::optional<Finding> error = parse(text, config)) {
    report.reject(std::move(*error));
    return mlir::failure();
  }

  auto locate = [&](const Entry &entry) {
    OpBehaviour behaviour = entry.behaviour;
    auto [line, column] = text.getLineAndColumn(entry.place);
    behaviour.origin = mlir::FileLineColLoc::get(&context, path, line, column);
    return behaviour;
  };
  for (const auto &[pattern, entry] : config.ops.entries)
    registerOpModel(context, pattern, locate(entry));
  for (const auto &[pattern, entry] : config.functions.entries)
    registerFunctionModel(context, pattern, locate(entry));

  RuleLevels own;
  for (auto [rule] : config.disable)
    own.set(*rule, Level::Off);
  for (auto [rule] : config.enable)
    own.set(*rule, std::max(Level::Warning, rule->defaultLevel));
  for (auto [rule] : config.error)
    own.set(*rule, Level::Error);
  levels.inherit(own);
  return mlir::success();
}

mlir::LogicalResult bufx::applyConfig(StringRef path,
                                      mlir::MLIRContext &context,
                                      Options &options, FileReport &report) {
  if (failed(applyConfig(path, context, options.levels, report)))
    return mlir::failure();
  options.lifetimes.checked = options.lifetimes.errors = {};
  selectHazards(options.levels, options.lifetimes);
  return mlir::success();
}

std::vector<StringRef> bufx::getDisabledRules(const RuleLevels &levels) {
  std::vector<StringRef> names;
  for (const Rule *rule : getRules())
    if (levels.get(*rule) == Level::Off)
      names.push_back(rule->name);
  return names;
}

std::string bufx::findConfig(StringRef input) {
  namespace path = llvm::sys::path;
  llvm::SmallString<256> start;
  if (StringRef folder = path::parent_path(input);
      llvm::sys::fs::real_path(folder.empty() ? "." : folder, start))
    return {};
  for (StringRef folder = start; !folder.empty();
       folder = path::parent_path(folder)) {
    llvm::SmallString<256> candidate(folder);
    path::append(candidate, ".bufx-lint.yaml");
    if (llvm::sys::fs::exists(candidate))
      return std::string(candidate);
  }
  return {};
}
