"""A lit test format that runs bufx-lint on a file. lit's workers must be able to import it."""

import hashlib
import json
import os
import subprocess
from pathlib import Path
from typing import Any, Iterator

import lit.formats  # type: ignore[import]
import lit.Test  # type: ignore[import]


def find_files(root: str) -> Iterator[Path]:
    def fail(error: OSError) -> None:
        raise error

    seen = set()
    for folder, subfolders, files in os.walk(root, onerror=fail, followlinks=True):
        # Links are followed, so a folder can come round again.
        if os.path.realpath(folder) in seen:
            subfolders.clear()
            continue
        seen.add(os.path.realpath(folder))
        subfolders.sort()
        for name in sorted(files):
            path = Path(folder, name)
            if name.endswith((".mlir", ".mlirbc")) and not path.is_fifo():
                yield path


class LintFormat(lit.formats.TestFormat):  # type: ignore[misc]
    def __init__(self, root: str, command: list[str], report_folder: str) -> None:
        self.root = root
        self.command = command
        self.report_folder = report_folder

    def getTestsInDirectory(self, suite: Any, folder: tuple[str, ...], lit_config: Any,
                            config: Any) -> Iterator[Any]:
        """Finds the files itself, as lit's own search would obey the lit configs among them."""
        if not folder:
            for path in find_files(self.root):
                yield lit.Test.Test(suite, path.relative_to(self.root).parts, config, str(path))

    def execute(self, test: Any, lit_config: Any) -> Any:
        path = test.getFilePath()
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
        if not run["invocations"][0]["executionSuccessful"]:
            total["invocations"] = run["invocations"]
    if merged is not None:
        Path(output).write_text(json.dumps(merged, indent=2) + "\n")
