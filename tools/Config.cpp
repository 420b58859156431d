//===- Config.cpp - The .bufx-lint.yaml file ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/Config.h"

#include "rules/lifetime/LifetimeRules.h"
#include "tools/Paths.h"

#include "llvm/Support/Path.h"
#include "llvm/Support/YAMLParser.h"

using namespace bufx;
using llvm::StringRef;

Config::Config(std::string given) : path(std::move(given)) {
  if (path.empty())
    return;
  folder = getRealFolder(path);
  auto file = llvm::MemoryBuffer::getFile(path);
  if (file) {
    error = config::parse(**file, contents);
  } else {
    error.emplace().position.path = path;
    error->message =
        "cannot read the config file: " + file.getError().message();
  }
  if (error)
    contents = {};
}

/// A pattern matches a file or any folder around it. One with no slash but at
/// its end is a name, at any depth.
bool Config::matches(llvm::ArrayRef<config::PathPattern> patterns,
                     StringRef input) const {
  if (patterns.empty() || input.empty() || input == "-")
    return false;
  std::string rooted = "/" + getRelativePath(input, folder);
  for (StringRef place = rooted; !place.empty() && !place.ends_with("/..");
       place = place.rsplit('/').first)
    for (const auto &[text, glob] : patterns)
      if (StringRef(*text).rtrim('/').contains('/')
              ? glob.match(place) || glob.match(place.drop_front())
              : glob.match(place.rsplit('/').second))
        return true;
  return false;
}

bool Config::excludes(StringRef input) const {
  return matches(contents.exclude, input);
}

void Config::registerModels(mlir::MLIRContext &context) const {
  auto locate = [&](const config::Model &model) {
    OpBehaviour behaviour = model.behaviour;
    behaviour.origin =
        mlir::FileLineColLoc::get(&context, path, model.line, model.column);
    return behaviour;
  };
  for (const auto &[pattern, model] : contents.ops)
    registerOpModel(context, pattern, locate(model));
  for (const auto &[pattern, model] : contents.functions)
    registerFunctionModel(context, pattern, locate(model));
}

static void setLevels(const config::Levels &lists, RuleLevels &levels) {
  for (auto [rule] : lists.disable)
    levels.set(*rule, Level::Off);
  for (auto [rule] : lists.enable)
    levels.set(*rule, Level::Warning);
  for (auto [rule] : lists.error)
    levels.set(*rule, Level::Error);
}

RuleLevels Config::getLevels(StringRef input, RuleLevels flags) const {
  RuleLevels own;
  setLevels(contents.levels, own);
  for (const config::Override &entry : contents.overrides)
    if (matches(entry.paths, input))
      setLevels(entry.levels, own);
  flags.inherit(own);
  return flags;
}

void Config::apply(StringRef input, Options &options) const {
  options.config = path;
  options.levels = getLevels(input, std::move(options.levels));
  options.lifetimes.checked = options.lifetimes.errors = {};
  selectHazards(options.levels, options.lifetimes);
}

void Config::print(StringRef input, const RuleLevels &flags,
                   llvm::raw_ostream &os) const {
  config::Contents result = contents;
  RuleLevels levels = getLevels(input, flags);
  result.levels = {};
  for (const Rule *rule : getRules())
    (levels.get(*rule) == Level::Off     ? result.levels.disable
     : levels.get(*rule) == Level::Error ? result.levels.error
                                         : result.levels.enable)
        .push_back({rule});
  if (!input.empty())
    result.overrides.clear();
  for (auto &[paths, lists] : result.overrides)
    for (auto *list : {&lists.disable, &lists.enable, &lists.error})
      llvm::erase_if(*list, [&](config::RuleName name) {
        return flags.isSet(*name.rule);
      });
  if (!path.empty())
    os << "# From " << llvm::yaml::escape(path, /*EscapePrintable=*/false)
       << '\n';
  config::print(std::move(result), os);
}

/// A folder that is linked into a project takes that project's config.
static std::string findConfigFile(StringRef start) {
  static constexpr llvm::StringLiteral name = ".bufx-lint.yaml";
  for (const std::string &path : {getAbsolutePath(start), getRealPath(start)})
    if (StringRef folder = findFolderWith(name, path); !folder.empty())
      return (folder.rtrim('/') + "/" + name).str();
  return {};
}

const Config &ConfigFinder::find(StringRef input) {
  StringRef folder = llvm::sys::path::parent_path(input);
  const Config *&config = byFolder[folder];
  if (!config) {
    std::string path = named.empty() ? findConfigFile(folder) : named;
    config = &byPath.try_emplace(path, path).first->second;
  }
  return *config;
}

mlir::LogicalResult bufx::applyConfig(StringRef path,
                                      mlir::MLIRContext &context,
                                      Options &options, FileReport &report) {
  Config config(path.str());
  if (const std::optional<Finding> &error = config.getError()) {
    report.reject(*error);
    return mlir::failure();
  }
  config.registerModels(context);
  config.apply("", options);
  return mlir::success();
}
