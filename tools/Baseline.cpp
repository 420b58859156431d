//===- Baseline.cpp - Findings that are already known ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/Baseline.h"

#include "tools/Inputs.h"
#include "tools/Nesting.h"
#include "tools/Outputs.h"
#include "tools/Paths.h"
#include "tools/report/Escaping.h"

#include "llvm/Support/FileSystem.h"

using namespace bufx;
using llvm::StringRef;
namespace json = llvm::json;

static constexpr llvm::StringLiteral versionKey = "bufx-lint-baseline";
static constexpr int64_t currentVersion = 1;

namespace bufx {
// JSON finds this by the entry's namespace.
static bool fromJSON(const json::Value &value, Baseline::Entry &entry,
                     json::Path path) {
  json::ObjectMapper object(value, path);
  uint64_t users = 0, neighbours = 0;
  bool isValid = object && object.map("rule", entry.rule) &&
                 object.map("function", entry.function) &&
                 object.map("op", entry.fingerprint.op) &&
                 object.mapOptional("pass", entry.pass) &&
                 object.mapOptional("unproved", entry.isUnproved) &&
                 object.mapOptional("users", users) &&
                 object.mapOptional("neighbours", neighbours);
  entry.fingerprint.users = users;
  entry.fingerprint.neighbours = neighbours;
  return isValid;
}
} // namespace bufx

Baseline::Baseline(std::string given)
    : path(std::move(given)), folder(getRealFolder(path)) {}

llvm::Error Baseline::parse(StringRef text) {
  if (findExcessNesting(text))
    return llvm::createStringError(tooDeep);
  llvm::Expected<json::Value> value = json::parse(dropByteOrderMark(text));
  if (!value)
    return llvm::createStringError("it is not JSON: " +
                                   llvm::toString(value.takeError()));
  const json::Object *object = value->getAsObject();
  std::optional<int64_t> version =
      object ? object->getInteger(versionKey) : std::nullopt;
  if (!version)
    return llvm::createStringError("it has no \"" + versionKey + "\" version");
  if (*version != currentVersion)
    return llvm::createStringError(
        "it has format version " + llvm::Twine(*version) +
        ", and this bufx-lint reads version " + llvm::Twine(currentVersion) +
        "; use a newer bufx-lint");
  json::Path::Root root;
  json::ObjectMapper mapper(*value, root);
  return mapper.map("files", files) ? llvm::Error::success() : root.getError();
}

llvm::Error Baseline::read() {
  std::unique_ptr<llvm::MemoryBuffer> file;
  llvm::Error error = readFile(path).moveInto(file);
  if (!error)
    error = parse(file->getBuffer());
  if (!error)
    return error;
  return llvm::createStringError("cannot use " + path + " as a baseline: " +
                                 llvm::toString(std::move(error)));
}

/// On one line, which suits diffs and merges.
static void print(const Baseline::Entry &entry, llvm::raw_ostream &os) {
  json::OStream out(os);
  out.object([&] {
    out.attribute("rule", entry.rule);
    if (entry.isUnproved)
      out.attribute("unproved", true);
    if (!entry.pass.empty())
      out.attribute("pass", entry.pass);
    out.attribute("function", entry.function);
    out.attribute("op", entry.fingerprint.op);
    out.attribute("users", entry.fingerprint.users);
    out.attribute("neighbours", entry.fingerprint.neighbours);
  });
}

llvm::Error Baseline::write() const {
  // Standard input and names that are not UTF-8 cannot be looked for.
  auto isGone = [&](StringRef file) {
    return file != stdinName && !file.contains("\uFFFD") &&
           !llvm::sys::fs::exists(folder + "/" + file);
  };
  return writeFile(path, [&](llvm::raw_ostream &os) {
    json::OStream out(os, /*IndentSize=*/2);
    out.object([&] {
      out.attribute(versionKey, currentVersion);
      out.attributeObject("files", [&] {
        for (const auto &[file, entries] : files)
          if (!entries.empty() && !isGone(file))
            out.attributeArray(file, [&] {
              for (const Entry &entry : entries)
                out.rawValue([&](llvm::raw_ostream &os) { print(entry, os); });
            });
      });
    });
    os << '\n';
  });
}

std::string Baseline::getKey(const FileReport &report) const {
  return report.path == stdinName
             ? report.path
             : toUtf8(getRelativePath(report.path, folder));
}

static Baseline::Entry makeEntry(const Finding &finding) {
  Baseline::Entry entry{
      finding.rule, toUtf8(finding.function), toUtf8(finding.pass),
      finding.severity == Severity::Unproved, finding.fingerprint};
  entry.fingerprint.op = toUtf8(entry.fingerprint.op);
  return entry;
}

/// What a gate could not check is never let through.
static bool canBeKnown(const Finding &finding) {
  return !finding.silencer && finding.rule != "invalid-input";
}

namespace {
/// How much of an op's surroundings has to be the same.
enum class Likeness : uint8_t { Neighbours, Users, Op };
} // namespace

static auto getIdentity(const Baseline::Entry &entry, Likeness likeness) {
  const Fingerprint &print = entry.fingerprint;
  return std::tuple(entry.rule, entry.function, entry.pass, print.op,
                    likeness <= Likeness::Users ? print.users : 0,
                    likeness == Likeness::Neighbours ? print.neighbours : 0,
                    entry.isUnproved);
}

void Baseline::apply(FileReport &report) const {
  auto file = files.find(getKey(report));
  if (file == files.end())
    return;
  // Best matches first, so that of equal ops it is the new one that is left.
  std::vector<const Entry *> unused;
  llvm::append_range(unused, llvm::make_pointer_range(file->second));
  for (Likeness likeness :
       {Likeness::Neighbours, Likeness::Users, Likeness::Op}) {
    std::multimap<decltype(getIdentity({}, likeness)), const Entry *> known;
    for (const Entry *entry : unused)
      known.emplace(getIdentity(*entry, likeness), entry);
    for (Finding &finding :
         llvm::make_filter_range(report.findings, canBeKnown)) {
      Entry wanted = makeEntry(finding);
      auto match = known.find(getIdentity(wanted, likeness));
      // A known fault that is now only suspected is no news. The reverse is.
      if (match == known.end() && std::exchange(wanted.isUnproved, false))
        match = known.find(getIdentity(wanted, likeness));
      if (match == known.end())
        continue;
      finding.silencer = Silencer::Baseline;
      known.erase(match);
    }
    unused.clear();
    llvm::append_range(unused, llvm::make_second_range(known));
  }
  if (!unused.empty() && report.verdict != Verdict::Invalid)
    report.remarks.push_back(
        {{report.path},
         "the baseline has " + withNoun(unused.size(), "finding") +
             " that this run does not; --write-baseline renews it"});
}

void Baseline::record(FileReport &report) {
  if (report.verdict == Verdict::Invalid)
    return;
  std::vector<Entry> entries;
  for (Finding &finding :
       llvm::make_filter_range(report.findings, canBeKnown)) {
    entries.push_back(makeEntry(finding));
    finding.silencer = Silencer::Baseline;
  }
  if (entries.empty())
    files.erase(getKey(report));
  else
    files[getKey(report)] = std::move(entries);
}
