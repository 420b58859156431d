//===- Commands.cpp - How to build and run a reproducer -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tools/reproducer/Commands.h"

#include "tools/report/Escaping.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace bufx;
using namespace bufx::reproducer;
using llvm::StringLiteral;
using llvm::StringRef;

namespace {
/// Flags of `mlir-opt`, for programs with `dialect`, or for all.
struct LoweringStep {
  StringLiteral dialect, flags;
};
} // namespace

static constexpr LoweringStep toLoops[] = {
    {"bufferization", "--convert-bufferization-to-memref"},
    {"linalg", "--convert-linalg-to-loops"},
    {"", "--memref-expand --lower-affine"},
    {"vector", "--lower-vector-mask --lower-vector-multi-reduction"},
    {"vector", "--convert-vector-to-scf=full-unroll"},
    {"async", "--async-to-async-runtime"}};
static constexpr LoweringStep toLlvm[] = {
    {"async", "--convert-async-to-llvm"},
    {"math", "--convert-math-to-funcs"},
    {"complex", "--convert-complex-to-standard"},
    {"", "--expand-strided-metadata --lower-affine --convert-scf-to-cf"},
    {"vector", "--convert-vector-to-llvm"},
    {"math", "--convert-math-to-llvm --convert-math-to-libm"},
    {"", "--arith-expand --convert-to-llvm --reconcile-unrealized-casts"},
    {"", "--ensure-debug-info-scope-on-llvm-func --mlir-print-debuginfo"}};

/// A line break in a comment would start a command.
static std::string toOneLine(std::string text) {
  std::replace_if(
      text.begin(), text.end(),
      [](unsigned char c) { return c < ' ' || c == '\x7f'; }, '?');
  return text;
}

/// Spells the name of a file in the current folder for the shell.
static std::string quote(StringRef name) {
  return quoteForShell("./" + name.str());
}

static StringRef getExpectation(Detector detector) {
  switch (detector) {
  case Detector::Leaks:
    return "LeakSanitizer reports a buffer that was never freed.";
  case Detector::Frees:
    return "AddressSanitizer stops the program at the free.";
  case Detector::Uses:
    return "AddressSanitizer stops the program at the use.";
  case Detector::Scopes:
    return "AddressSanitizer stops the program at the use. It says "
           "heap-use-after-free if\n// the buffer was moved to the heap, where "
           "the end of its scope frees it.";
  case Detector::Waits:
    return "The work stays in flight, and AddressSanitizer or an assertion "
           "stops the\n// program when it meets the free or the access.";
  case Detector::Races:
    return "ThreadSanitizer reports a race between two iterations.";
  case Detector::Comparison:
    return "Both programs run. The new one faults, or the first ten values "
           "that differ\n// are printed.";
  case Detector::Verifier:
    return "MLIR's verifier rejects the program.";
  }
  llvm_unreachable("unknown detector");
}

static StringRef getSanitizerOptions(Detector detector) {
  switch (detector) {
  case Detector::Leaks:
    // A stale copy of a pointer would hide the leak.
    return "LSAN_OPTIONS=use_stacks=0:use_registers=0 "
           "ASAN_OPTIONS=detect_leaks=1";
  case Detector::Races:
    return "TSAN_OPTIONS=halt_on_error=1";
  case Detector::Comparison:
    return "ASAN_OPTIONS=detect_leaks=0:handle_abort=1:"
           "max_malloc_fill_size=1073741824";
  default:
    // A freed buffer that leaves the quarantine is forgotten.
    return "ASAN_OPTIONS=detect_leaks=0:handle_abort=1:quarantine_size_mb=4096:"
           "detect_stack_use_after_return=1";
  }
}

static llvm::SmallVector<std::string>
getCommands(Detector detector, StringRef name,
            const llvm::StringSet<> &dialects) {
  llvm::SmallVector<std::string> lines = {"PATH=\"" BUFX_LLVM_TOOLS ":$PATH\""};
  if (detector == Detector::Verifier) {
    lines.push_back("mlir-opt --allow-unregistered-dialect " + quote(name));
    return lines;
  }
  lines.push_back("libraries=$(llvm-config --libdir)");
  lines.push_back("mlir-opt " + quote(name) + " \\");
  auto addSteps = [&](llvm::ArrayRef<LoweringStep> steps) {
    for (auto [dialect, flags] : steps)
      if (dialect.empty() || dialects.contains(dialect))
        lines.push_back("    " + flags.str() + " \\");
  };
  addSteps(toLoops);
  if (detector == Detector::Comparison)
    addSteps(LoweringStep{"", "--generate-runtime-verification"});
  if (detector == Detector::Leaks)
    addSteps(LoweringStep{"async", "--async-runtime-ref-counting"});
  addSteps(toLlvm);

  // A sanitizer looks only at functions with its attribute.
  StringRef sanitizer = detector == Detector::Races ? "thread" : "address";
  std::string program = quote(name.str() + ".exe");
  lines.append(
      {"  | mlir-translate --mlir-to-llvmir \\",
       llvm::formatv("  | opt -passes=forceattrs -force-attribute=sanitize_{0} "
                     "-frame-pointer=all \\",
                     sanitizer),
       llvm::formatv("  | clang -O0 -w -fsanitize={0} -x ir - -o {1} \\",
                     sanitizer, program),
       R"(    -L"$libraries" -Wl,-rpath,"$libraries" \)",
       llvm::formatv("    -Wl,--as-needed -lmlir_c_runner_utils "
                     "-lmlir_float16_utils{0} -lm &&",
                     dialects.contains("async") ? " -lmlir_async_runtime" : ""),
       getSanitizerOptions(detector).str() + " \\", "  " + program});
  return lines;
}

std::string reproducer::writeHeader(const Plan &plan, StringRef path,
                                    const llvm::StringSet<> &dialects) {
  std::string name =
      path == "-" ? "reproducer.mlir" : llvm::sys::path::filename(path).str();
  if (name != toOneLine(name))
    throw Unsupported("its name has a control character");
  const Finding &finding = plan.finding;
  std::string text;
  llvm::raw_string_ostream os(text);
  os << firstLine << "\n//\n//   "
     << toOneLine(llvm::formatv("{0}:{1}:{2}: {3}", finding.position.path,
                                finding.position.line, finding.position.column,
                                getFullMessage(finding)));
  if (!finding.witnessText.empty())
    os << "\n//   witness: " << toOneLine(finding.witnessText);
  os << "\n//\n// " << getExpectation(plan.detector)
     << "\n// The commands below need LLVM 22. To run them from this file's "
        "folder:\n//\n//   sed -n 's|^// \\$ ||p' "
     << quote(name) << " | sh\n//\n";
  for (const std::string &line : getCommands(plan.detector, name, dialects))
    os << "// $ " << line << '\n';
  return text;
}
