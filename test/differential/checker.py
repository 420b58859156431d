"""Runs bufx-lint and reads its JSON report."""

import json
import subprocess
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from campaign import write_case

# The worst verdict comes first.
STATUSES = {"faulty": 1, "unproved": 3, "proved": 0}
TIMEOUT_SECONDS = 300
# On a busy machine the default time limit would make verdicts vary. The steps still end a proof.
FLAGS = ["--format=json", f"--timeout={TIMEOUT_SECONDS}"]
PROGRAMS_PER_RUN = 50


class CheckerFailed(Exception):
    """There is no verdict to judge: a crash, a hang, exit status 2 or a malformed report."""


@dataclass
class Report:
    verdict: str  # "proved", "faulty", "unproved" or "failed"
    errors: list = field(default_factory=list)  # the findings of severity "error"
    problems: list = field(default_factory=list)  # why it failed


def run_checker(command, flags, paths):
    try:
        done = subprocess.run([*command, *FLAGS, *flags, *paths], stdin=subprocess.DEVNULL,
                              capture_output=True, text=True, timeout=TIMEOUT_SECONDS)
    except subprocess.TimeoutExpired:
        raise CheckerFailed(f"no answer in {TIMEOUT_SECONDS} s") from None
    if done.returncode not in STATUSES.values():
        raise CheckerFailed(f"exit status {done.returncode} {done.stderr[:300]}".strip())
    try:
        files = json.loads(done.stdout)["files"]
        reports = [Report(file["verdict"], [finding for finding in file["findings"]
                                            if finding["severity"] == "error"])
                   for file, _ in zip(files, paths, strict=True)]
        worst = min((report.verdict for report in reports), key=list(STATUSES).index)
    except (ValueError, LookupError, TypeError) as error:
        raise CheckerFailed(f"malformed report: {error!r}") from None
    if STATUSES[worst] != done.returncode:
        raise CheckerFailed(f"exit status {done.returncode} for the verdict {worst}")
    for report in reports:
        if (report.verdict == "faulty") != bool(report.errors):
            raise CheckerFailed(f"{len(report.errors)} errors for the verdict {report.verdict}")
    return reports


def check_files(command, flags, paths):
    try:
        return run_checker(command, flags, paths)
    except CheckerFailed as error:
        if len(paths) == 1:
            return [Report("failed", problems=[str(error)])]
        # Only a run of its own tells which file is to blame.
        return [report for path in paths for report in check_files(command, flags, [path])]


def check(command, cases):
    """A report for each case, which is a list of one module, or of an old and a new one."""
    with tempfile.TemporaryDirectory() as folder:
        files = [write_case(case, Path(folder, f"{number:06}"))
                 for number, case in enumerate(cases)]
        programs = [paths[0] for paths in files if len(paths) == 1]
        alone = (report for start in range(0, len(programs), PROGRAMS_PER_RUN)
                 for report in check_files(command, [], programs[start:start + PROGRAMS_PER_RUN]))
        return [check_files(command, [f"--before={old[0]}"], [new])[0] if old else next(alone)
                for *old, new in files]
