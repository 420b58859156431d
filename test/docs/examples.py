"""Checks that each example in the docs shows what bufx-lint really prints.

An example is an mlir block followed by a console block whose command reads example.mlir.
With --update, the console blocks are rewritten instead.
"""

import argparse
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

EXAMPLE = re.compile(r"```mlir\n(?P<program>(?:(?!```).)*)```\s*```console\n"
                     r"\$ (?P<command>bufx-lint [^\n]*example\.mlir)\n(?P<output>.*?)```", re.S)


def with_real_output(example):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "example.mlir").write_text(example["program"])
        output = subprocess.run(shlex.split(example["command"]), cwd=folder, text=True,
                                capture_output=True).stdout
    return example[0][:example.start("output") - example.start()] + output + "```"


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("docs", type=Path)
parser.add_argument("--update", action="store_true")
args = parser.parse_args()

total, stale = 0, []
for page in sorted(args.docs.rglob("*.md")):
    text, count = EXAMPLE.subn(with_real_output, page.read_text())
    total += count
    if text != page.read_text():
        stale.append(page.name)
        if args.update:
            page.write_text(text)
print(f"{total} examples; stale: {', '.join(stale) or 'none'}")
sys.exit(bool(stale) and not args.update)
