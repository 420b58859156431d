"""What the differential tests share: their options, the cases they keep, and their summary."""

import argparse
import random
import re
import shlex
import shutil
from collections import Counter, defaultdict
from pathlib import Path

BUILD = Path(__file__).resolve().parents[2] / "build"
DECIDED = {"proved", "faulty"}
# A long run draws large batches, which spread the start-up of the tools.
MAX_SCALE = 8


def make_parser(description, families, default_family=".*"):
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--lint", type=shlex.split, default=[str(BUILD / "bin" / "bufx-lint")],
                        metavar="COMMAND", help="the checker (default: build/bin/bufx-lint)")
    parser.add_argument("--seed", type=int, default=1,
                        help="the same seed and count give the same cases")
    parser.add_argument("--count", type=int, default=200, help="how many cases to draw")
    parser.add_argument("--family", default=default_family, metavar="REGEX",
                        help=f"the families to draw from: {', '.join(families)}")
    parser.add_argument("--min-decided", type=float, default=0, metavar="SHARE",
                        help="the share of cases that must be proved or faulty")
    parser.add_argument("--keep", type=Path, default=BUILD / "differential", metavar="FOLDER",
                        help="where cases with a problem go (default: build/differential)")
    parser.add_argument("--keep-undecided", action="store_true",
                        help="also keep the cases that are not decided")
    parser.set_defaults(families=families)
    return parser


def parse_options(parser):
    options = parser.parse_args()
    options.families = {name: draw for name, draw in options.families.items()
                        if re.fullmatch(options.family, name)}
    if not options.families or options.count < 1:
        parser.error("--family and --count select no case")
    if not shutil.which(options.lint[0]):
        parser.error(f"cannot run {options.lint[0]}")
    return options


def draw_batches(options):
    """Yields lists of (family, case). A family is called with a generator and a batch's scale."""
    rng, left = random.Random(options.seed), options.count
    scale = max(1, min(MAX_SCALE, options.count // 200))
    while left > 0:
        batch = [(name, case) for name, draw in options.families.items()
                 for case in draw(rng, scale)]
        batch = rng.sample(batch, min(left, len(batch)))
        left -= len(batch)
        yield batch


def write_case(modules, stem):
    """A case is one module, or an old and a new one. Each is text or bytecode."""
    stem.parent.mkdir(parents=True, exist_ok=True)
    suffixes = [".mlir"] if len(modules) == 1 else [".before.mlir", ".after.mlir"]
    paths = [Path(f"{stem}{suffix}") for suffix in suffixes]
    for path, module in zip(paths, modules):
        path.write_bytes(module.encode() if isinstance(module, str) else module)
    return paths


class Tally:
    def __init__(self, options, labels):
        """`labels` are what is known of a case apart from its verdict."""
        self.options = options
        self.columns = [*labels, "proved", "faulty", "unproved", "unconfirmed", "failed"]
        self.rows = defaultdict(Counter)
        self.cases = self.problems = self.decidable = self.decided = 0

    def record(self, row, modules, label, verdict, problems):
        stem = self.options.keep / f"{self.options.seed}-{self.cases}-{row}"
        self.rows[row].update([label, verdict])
        self.cases += 1
        self.problems += bool(problems)
        if label != "undefined":
            self.decidable += 1
            self.decided += verdict in DECIDED
        if problems or (self.options.keep_undecided and verdict not in DECIDED):
            write_case(modules, stem)
        for problem in problems:
            print(f"{stem}: {problem}", flush=True)

    def finish(self):
        """Prints the summary and returns the exit status."""
        print(f"{'':18}" + "".join(f"{column:>12}" for column in self.columns))
        for row, counts in sorted(self.rows.items()):
            print(f"{row:18}" + "".join(f"{counts[column]:12}" for column in self.columns))
        print(f"{self.cases} cases, {self.problems} with a problem; "
              f"{self.decided} of {self.decidable} well-defined ones decided")
        too_few = self.decided < self.options.min_decided * self.decidable
        if too_few:
            print(f"the decided share is under {self.options.min_decided}")
        return int(self.problems > 0 or too_few or self.cases == 0)
