"""Configures lit. CMake writes the paths into lit.site.cfg.py, which loads this file."""

import os
import shutil

import lit.formats

config = globals()["config"]
config.name = "bufx-lint"
config.test_format = lit.formats.ShTest()
config.suffixes = [".mlir", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = os.path.dirname(__file__)
config.environment["PATH"] = os.pathsep.join(
    [config.bufx_tools, config.llvm_tools, os.environ["PATH"]])
config.available_features |= {
    tool for tool in ("actionlint", "chromium") if shutil.which(tool)}
if config.is_sanitized:
    config.available_features.add("sanitized")
    # MLIR's libraries are not instrumented, and so never undo such poison. 1 is a verdict.
    config.environment["ASAN_OPTIONS"] = "allow_user_poisoning=0:exitcode=99"
    config.environment["UBSAN_OPTIONS"] = "print_stacktrace=1:exitcode=99"
    # Crash recovery jumps out of its handler, which ThreadSanitizer does not see.
    config.environment["TSAN_OPTIONS"] = "report_signal_unsafe=0"
config.substitutions += [
    ("%lit", config.lit),
    ("%source", os.path.dirname(config.test_source_root)),
    ("%python", config.python),
    ("%plugin", config.plugin),
    ("%build", config.bufx_build),
    ("%cmake", config.cmake),
    ("%cxx", config.compiler),
    ("%llvm_includes", config.llvm_includes),
    # Root may otherwise read and write anything.
    ("%unprivileged",
     "setpriv --bounding-set=-dac_override,-dac_read_search" if os.geteuid() == 0 else "env"),
    # `not` accepts any failure, but the status is part of the verdict.
    *((rf"%exits\({n}\)", f"""sh -c '"$@"; test $? = {n}' --""") for n in range(4)),
    # One line for each finding, and one for the verdict.
    ("%brief", "grep -E '(error|warning|unproved|witness): |^(proved|passed|faulty|invalid):'"),
]
