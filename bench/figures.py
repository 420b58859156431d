"""Writes the measured figures into their section of a Markdown page."""

import os
import platform
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

from timing import Comparison, find_mlir_opt

BEGIN, END = "<!-- bench/run: begin -->", "<!-- bench/run: end -->"
TABLE_HEAD = ["| input | n | lines | verdict | bufx-lint (ms) | mlir-opt (ms) | ratio |",
              "|---|--:|--:|---|--:|--:|--:|"]


@dataclass(frozen=True)
class Row:
    name: str
    size: int | None
    lines: int
    accepted: tuple[str, ...]  # the verdicts that are right for this input
    result: Comparison

    def is_right(self) -> bool:
        return self.result.verdict in self.accepted

    def __str__(self) -> str:
        result = self.result
        cells = [self.name, f"{self.size:,}" if self.size else "", f"{self.lines:,}",
                 result.verdict if self.is_right() else f"**{result.verdict}**",
                 f"{result.lint_seconds * 1000:,.0f}", f"{result.opt_seconds * 1000:,.0f}",
                 f"{result.lint_seconds / result.opt_seconds:.2f}"]
        return f"| {' | '.join(cells)} |"


def describe_machine() -> str:
    model = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.M)
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 2**30
    banner = subprocess.run([find_mlir_opt(), "--version"], capture_output=True, text=True).stdout
    version = re.search(r"version (\S+)", banner)
    return (f"{model[1] if model else platform.machine()}, {len(os.sched_getaffinity(0))} cores, "
            f"{memory:.0f} GiB; {platform.freedesktop_os_release()['PRETTY_NAME']}; "
            f"MLIR {version[1] if version else 'of unknown version'}")


def has_section(page: Path) -> bool:
    return page.is_file() and END in page.read_text().partition(BEGIN)[2]


def rewrite_section(page: Path, command: str, rows: list[Row]) -> None:
    before, _, rest = page.read_text().partition(BEGIN)
    section = [BEGIN, f"Measured with `{command}` on {describe_machine()}.", "",
               *TABLE_HEAD, *map(str, rows), END]
    page.write_text(before + "\n".join(section) + rest.partition(END)[2])
