//===- Describing.cpp - What the command says of itself -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/Describing.h"

#include "tools/Config.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

using namespace bufx;
using llvm::StringRef;

static void listRules(llvm::raw_ostream &os) {
  auto print = [&](const Rule &rule, StringRef level) {
    os << llvm::formatv("{0,-19} {1,-9} {2}\n", rule.name, level, rule.summary);
  };
  for (const Rule *rule : getRules())
    print(*rule, rule->defaultLevel == Level::Off     ? "off"
                 : rule->defaultLevel == Level::Error ? "error"
                                                      : "warning");
  os << "\nWhy a file has no verdict:\n";
  for (const Rule &obstacle : getObstacles())
    print(obstacle,
          obstacle.defaultLevel == Level::Error ? "invalid" : "unproved");
}

static llvm::Error dumpConfig(const Options &options, llvm::raw_ostream &os) {
  if (options.inputs.size() > 1)
    return llvm::createStringError("--dump-config takes one file or folder");
  std::string input = options.inputs.empty() ? "." : options.inputs.front();
  bool isFolder = llvm::sys::fs::is_directory(input);
  ConfigFinder configs(options.config);
  const Config &config = configs.find(isFolder ? input + "/." : input);
  if (const std::optional<Finding> &error = config.getError())
    return llvm::createStringError(error->position.path + ":" +
                                   std::to_string(error->position.line) + ": " +
                                   error->message);
  config.print(isFolder ? "" : input, options.levels, os);
  return llvm::Error::success();
}

llvm::Error bufx::describeSetup(const Options &options, llvm::raw_ostream &os) {
  if (options.action == Action::DumpConfig)
    return dumpConfig(options, os);
  if (options.action == Action::ListRules)
    listRules(os);
  else
    os << getExplanation(*options.explained).rtrim() << '\n';
  return llvm::Error::success();
}
