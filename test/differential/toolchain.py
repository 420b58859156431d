"""Runs the stock MLIR and LLVM tools."""

import os
import shutil
import subprocess

SPLIT = "// -----"
GENERIC = "--mlir-print-op-generic"


def find_tool(name):
    path = shutil.which(f"{name}-22") or shutil.which(name)
    if not path:
        raise SystemExit(f"neither {name}-22 nor {name} is on PATH")
    return path


def run_on_each(tool, flags, modules):
    """Runs a tool on many modules in one process. A module that it rejects gives ''."""
    if not modules:
        return []
    done = subprocess.run(
        [find_tool(tool), "--split-input-file", f"--output-split-marker={SPLIT}", *flags],
        input=f"\n{SPLIT}\n".join(modules), text=True, capture_output=True,
        env={**os.environ, "LLVM_DISABLE_SYMBOLIZATION": "1"})
    parts = [part.strip() for part in done.stdout.split(SPLIT)]
    if done.returncode in (0, 1) and len(parts) == len(modules):
        return [part and part + "\n" for part in parts]
    # One module crashed the tool, which must not cost the others their results.
    if len(modules) == 1:
        return [""]
    half = len(modules) // 2
    return run_on_each(tool, flags, modules[:half]) + run_on_each(tool, flags, modules[half:])


def optimize(flags, modules):
    return run_on_each(
        "mlir-opt", ["--mlir-disable-threading", "--mlir-print-local-scope", *flags], modules)
