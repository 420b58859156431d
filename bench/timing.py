"""Times commands side by side, as whole processes."""

import os
import shutil
import subprocess
import threading
import time
from dataclasses import dataclass
from pathlib import Path

VERDICTS = {0: "proved", 1: "faulty", 2: "invalid", 3: "unproved"}

Command = list[str]


@dataclass(frozen=True)
class Limits:
    runs: int
    patience: float  # a command that has taken this many seconds in all is not repeated
    timeout: float


@dataclass(frozen=True)
class Run:
    seconds: float
    status: int | None  # None if it ran out of time


@dataclass(frozen=True)
class Timing:
    seconds: float
    verdict: str  # one of VERDICTS, "timed out", "crashed" or "unstable"


def find_tool(name: str) -> str:
    path = shutil.which(f"{name}-22") or shutil.which(name)
    if not path:
        raise SystemExit(f"neither {name}-22 nor {name} is on PATH")
    return path


def find_mlir_opt() -> str:
    return find_tool("mlir-opt")


def measure(command: Command, timeout: float) -> Run:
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


def compare(commands: list[Command], limits: Limits) -> list[Timing]:
    """The least time of each command. They take turns, so that all meet the same load."""
    all_runs: list[list[Run]] = [[] for _ in commands]
    for _ in range(limits.runs):
        for command, runs in zip(commands, all_runs):
            if sum(run.seconds for run in runs) < limits.patience:
                runs.append(measure(command, limits.timeout))
    return [Timing(min(run.seconds for run in runs), verdict_of(runs)) for runs in all_runs]


def mlir_opt(file: Path, *flags: str) -> Command:
    return [find_mlir_opt(), "--allow-unregistered-dialect", str(file), "-o", os.devnull, *flags]
