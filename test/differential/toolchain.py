"""Runs the stock MLIR and LLVM tools."""

import os
import shutil
import subprocess

SPLIT = "// -----"
GENERIC = "--mlir-print-op-generic"
SERIAL = "--mlir-disable-threading"


def find_tool(name):
    path = shutil.which(f"{name}-22") or shutil.which(name)
    if not path:
        raise SystemExit(f"neither {name}-22 nor {name} is on PATH")
    return path


def run_on_bytes(tool, flags, modules):
    """Runs a tool on many modules in one process. A module that it rejects gives no bytes."""
    if not modules:
        return []
    done = subprocess.run(
        [find_tool(tool), "--split-input-file", f"--output-split-marker={SPLIT}", *flags],
        input=f"\n{SPLIT}\n".join(modules).encode(), capture_output=True,
        env={**os.environ, "LLVM_DISABLE_SYMBOLIZATION": "1"})
    parts = done.stdout.split(f"{SPLIT}\n".encode())
    if done.returncode in (0, 1) and len(parts) == len(modules):
        return parts
    # One module crashed the tool, which must not cost the others their results.
    if len(modules) == 1:
        return [b""]
    half = len(modules) // 2
    return run_on_bytes(tool, flags, modules[:half]) + run_on_bytes(tool, flags, modules[half:])


def run_on_each(tool, flags, modules):
    texts = (part.decode().strip() for part in run_on_bytes(tool, flags, modules))
    return [text and text + "\n" for text in texts]


def optimize(flags, modules):
    return run_on_each("mlir-opt", [SERIAL, "--mlir-print-local-scope", *flags], modules)


def emit_bytecode(flags, modules):
    return run_on_bytes("mlir-opt", [SERIAL, "--emit-bytecode", *flags], modules)
