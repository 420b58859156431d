"""A lit test format that runs bufx-lint on a file. It is a module, as lit's workers must import it."""

import hashlib
import json
import os
import subprocess
from pathlib import Path
from typing import Any

import lit.formats
import lit.Test


class LintFormat(lit.formats.FileBasedTest):  # type: ignore[misc]
    def __init__(self, command: list[str], report_folder: str) -> None:
        self.command = command
        self.report_folder = report_folder

    def execute(self, test: Any, lit_config: Any) -> Any:
        path = test.getSourcePath()
        report = Path(self.report_folder, hashlib.sha1(os.fsencode(path)).hexdigest() + ".sarif")
        run = subprocess.run([*self.command, "--format=sarif", f"--output={report}", path],
                             stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace")
        return lit.Test.Result(lit.Test.PASS if run.returncode == 0 else lit.Test.FAIL, run.stdout)


def merge_reports(report_folder: str, output: str) -> None:
    """Writes the reports as one SARIF run, since GitHub takes at most 20 in an upload."""
    merged = None
    for report in sorted(Path(report_folder).glob("*.sarif")):
        log = json.loads(report.read_bytes())
        if merged is None:
            merged = log
            continue
        total, run = merged["runs"][0], log["runs"][0]
        total["results"] += run["results"]
        total["invocations"][0]["executionSuccessful"] &= run["invocations"][0]["executionSuccessful"]
    if merged is not None:
        Path(output).write_text(json.dumps(merged, indent=2) + "\n")
