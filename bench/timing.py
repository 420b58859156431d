"""Times bufx-lint and mlir-opt side by side, as whole processes."""

import os
import shutil
import subprocess
import threading
import time
from dataclasses import dataclass
from pathlib import Path

VERDICTS = {0: "proved", 1: "faulty", 2: "invalid", 3: "unproved"}


@dataclass(frozen=True)
class Run:
    seconds: float
    status: int | None  # None if it ran out of time


@dataclass(frozen=True)
class Comparison:
    verdict: str  # one of VERDICTS, "timed out", "crashed" or "unstable"
    lint_seconds: float
    opt_seconds: float


def find_mlir_opt() -> str:
    path = shutil.which("mlir-opt-22") or shutil.which("mlir-opt")
    if not path:
        raise SystemExit("neither mlir-opt-22 nor mlir-opt is on PATH")
    return path


def measure(command: list[str], timeout: float) -> Run:
    start = time.perf_counter()
    process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL,
                               stderr=subprocess.DEVNULL)
    # wait(timeout) polls, which would add up to 50 ms to the time.
    watchdog = threading.Timer(timeout, process.kill)
    watchdog.start()
    try:
        status = process.wait()
    finally:
        watchdog.cancel()
    seconds = time.perf_counter() - start
    return Run(seconds, None if seconds >= timeout else status)


def verdict_of(runs: list[Run]) -> str:
    statuses = {run.status for run in runs}
    if None in statuses:
        return "timed out"
    if len(statuses) > 1:
        return "unstable"
    return VERDICTS.get(runs[0].status or 0, "crashed")


def compare(checked: list[str], unchecked: list[str], runs: int, timeout: float) -> Comparison:
    """The least time of each command. They take turns, so that both meet the same load."""
    ours: list[Run] = []
    theirs: list[Run] = []
    while len(ours) < runs and sum(run.seconds for run in ours) < timeout:
        ours.append(measure(checked, timeout))
        theirs.append(measure(unchecked, timeout))
        if theirs[-1].status != 0:
            raise SystemExit(f"this fails: {' '.join(unchecked)}")
    return Comparison(verdict_of(ours), min(run.seconds for run in ours),
                      min(run.seconds for run in theirs))


def mlir_opt(file: Path, *flags: str) -> list[str]:
    return [find_mlir_opt(), "--allow-unregistered-dialect", str(file), "-o", os.devnull, *flags]
