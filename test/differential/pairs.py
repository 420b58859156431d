#!/usr/bin/env python3
"""Tests `bufx-lint --before` against native execution of random pairs of kernels.

Fails on a proof of a pair that differs when run, a witness on which it does not, a move that
`canHoist` allows and that changes a run, a crash, or too few decided pairs.
"""

import argparse
import itertools
import random
import re
import shlex
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from checker import CheckerFailed, check
from kernels.families import FAMILIES
from kernels.runner import Input, Runner

BUILD = Path(__file__).resolve().parents[2] / "build"
BOUNDS = [-1, 0, 1, 2, 3, 5, 8, 9, 16]
INPUTS = [Input(scalars) for scalars in itertools.product(BOUNDS, BOUNDS, [0, 3, 7, 16])]
COLUMNS = ["same", "different", "proved", "faulty", "unproved", "unconfirmed", "failed"]


def parse_arguments():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--lint", type=shlex.split, default=[str(BUILD / "bin" / "bufx-lint")],
                        metavar="COMMAND", help="the checker (default: build/bin/bufx-lint)")
    parser.add_argument("--seed", type=int, default=1, help="the same seed gives the same pairs")
    parser.add_argument("--rounds", type=int, default=1, help="batches to draw from each family")
    parser.add_argument("--family", default="(?!allowed).*", metavar="REGEX",
                        help=f"the families to draw from: {', '.join(FAMILIES)}; "
                             "the last needs bufx-query on PATH")
    parser.add_argument("--min-decided", type=float, default=0, metavar="SHARE",
                        help="the share of pairs that must be proved or faulty")
    parser.add_argument("--keep", type=Path, default=BUILD / "differential", metavar="FOLDER",
                        help="where pairs with a problem go (default: build/differential)")
    parser.add_argument("--keep-undecided", action="store_true",
                        help="also keep the pairs that are not decided")
    args = parser.parse_args()
    args.families = [name for name in FAMILIES if re.fullmatch(args.family, name)]
    if not args.families or args.rounds < 1:
        parser.error("--family and --rounds select no pair")
    return args


def find_difference(runner, pair, inputs):
    """An input on which the old kernel has one clean result, and the new one has another."""
    olds, news = (runner.run(kernel, inputs) for kernel in pair)
    return next((given for given, old, new in zip(inputs, olds, news)
                 if len(old) == 1 and not old & {"fault", "leak", "limit"}
                 and new != old and "limit" not in new), None)


def read_witness(witness):
    cells = tuple((int(argument), int(position), value)
                  for argument, contents in witness.get("cells", {}).items()
                  for position, value in contents.items())
    return Input(tuple(witness["arguments"].get(str(i), 0) for i in range(3)), cells)


def judge(runner, pair, paths, command):
    """What the runs show, the verdict, and what is wrong with it, if anything."""
    difference = find_difference(runner, pair, INPUTS)
    label = "different" if difference else "same"
    try:
        report = check(command, [f"--before={paths[0]}", paths[1]])
    except CheckerFailed as error:
        return label, "failed", str(error)
    if report.verdict == "proved" and difference:
        return label, "proved", f"proved, but the runs differ on {difference}"
    for finding in report.errors:
        given = read_witness(finding.get("witness") or {"arguments": {}})
        if find_difference(runner, pair, [given]):
            continue
        # Two schedules need not show a conflict, and a digest cannot leave out undefined cells.
        [old] = runner.run(pair[0], [given])
        if finding["rule"] in ("in-flight", "race") or len(old) > 1 or "leak" in old:
            return label, "unconfirmed", None
        return label, "faulty", f"the witness of {finding['rule']} shows nothing: {given}"
    return label, report.verdict, None


def write(pair, stem):
    stem.parent.mkdir(parents=True, exist_ok=True)
    paths = [Path(f"{stem}.{side}.mlir") for side in ("before", "after")]
    for path, text in zip(paths, pair):
        path.write_text(text)
    return paths


def main():
    args = parse_arguments()
    rng, table, numbers, problems = random.Random(args.seed), defaultdict(Counter), 0, 0
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for _ in range(args.rounds):
            batch = [(family, pair) for family in args.families for pair in FAMILIES[family](rng)]
            runner = Runner([kernel for _, pair in batch for kernel in pair], folder)
            for family, pair in batch:
                label, verdict, problem = judge(runner, pair, write(pair, folder / "pair"),
                                                args.lint)
                if family == "allowed" and (label == "different" or verdict == "faulty"):
                    problem = "canHoist allows a move that changes the kernel"
                table[family].update([label, verdict])
                numbers += 1
                stem = args.keep / f"{args.seed}-{numbers}-{family}"
                if problem or (args.keep_undecided and verdict in COLUMNS[4:]):
                    write(pair, stem)
                if problem:
                    problems += 1
                    print(f"{stem}: {problem}", flush=True)
    print(f"{'':10}" + "".join(f"{column:>12}" for column in COLUMNS))
    for family, counts in table.items():
        print(f"{family:10}" + "".join(f"{counts[column]:12}" for column in COLUMNS))
    decided = sum(counts["proved"] + counts["faulty"] for counts in table.values())
    print(f"{numbers} pairs, {problems} with a problem; {decided} decided")
    return int(problems > 0 or numbers == 0 or decided < args.min_decided * numbers)


if __name__ == "__main__":
    sys.exit(main())
