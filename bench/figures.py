"""Writes the measured figures into their section of a Markdown page."""

import os
import platform
import re
import subprocess
from pathlib import Path

from timing import find_mlir_opt

BEGIN, END = "<!-- bench/run: begin -->", "<!-- bench/run: end -->"


def table_row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"


def table_head(title: str, words: list[str], numbers: list[str]) -> str:
    """Columns of words, and then columns of numbers."""
    rule = "|" + "---|" * len(words) + "--:|" * len(numbers)
    return f"\n### {title}\n\n{table_row(*words, *numbers)}\n{rule}"


def milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:,.0f}"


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


def rewrite_section(page: Path, command: str, lines: list[str]) -> None:
    before, _, rest = page.read_text().partition(BEGIN)
    section = [BEGIN, f"Measured with `{command}` on {describe_machine()}.", *lines, END]
    page.write_text(before + "\n".join(section) + rest.partition(END)[2])
