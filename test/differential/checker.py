"""Runs bufx-lint and reads its JSON report."""

import json
import subprocess
from dataclasses import dataclass

STATUSES = {"proved": 0, "faulty": 1, "unproved": 3}
TIMEOUT_SECONDS = 120


class CheckerFailed(Exception):
    """There is no verdict to judge: a crash, a hang, exit status 2 or a malformed report."""


@dataclass
class Report:
    verdict: str
    errors: list  # the findings of severity "error"


def check(command, arguments):
    try:
        done = subprocess.run([*command, "--format=json", *arguments], stdin=subprocess.DEVNULL,
                              capture_output=True, text=True, timeout=TIMEOUT_SECONDS)
    except subprocess.TimeoutExpired:
        raise CheckerFailed(f"no answer in {TIMEOUT_SECONDS} s") from None
    if done.returncode not in STATUSES.values():
        raise CheckerFailed(f"exit status {done.returncode} {done.stderr[:300]}".strip())
    try:
        [file] = json.loads(done.stdout)["files"]
        report = Report(file["verdict"], [f for f in file["findings"] if f["severity"] == "error"])
    except (ValueError, LookupError, TypeError) as error:
        raise CheckerFailed(f"malformed report: {error!r}") from None
    if STATUSES.get(report.verdict) != done.returncode:
        raise CheckerFailed(f"exit status {done.returncode} for the verdict {report.verdict}")
    if (report.verdict == "faulty") != bool(report.errors):
        raise CheckerFailed(f"{len(report.errors)} errors for the verdict {report.verdict}")
    return report
