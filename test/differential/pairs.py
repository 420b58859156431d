#!/usr/bin/env python3
"""Tests `bufx-lint --before` against native execution of random pairs of kernels.

Fails on a proof of a pair that differs when run, a witness on which it does not, a move that
`canHoist` allows and that changes a run, a crash, or too few decided pairs. The family `allowed`
needs bufx-query on PATH, and is drawn only when named.
"""

import itertools
import sys
import tempfile
from pathlib import Path

from campaign import Tally, draw_batches, make_parser, parse_options
from checker import check
from kernels.families import FAMILIES, USUAL_FAMILIES
from kernels.runner import Input, Runner

BOUNDS = [-1, 0, 1, 2, 3, 5, 8, 9, 16]
INPUTS = [Input(scalars) for scalars in itertools.product(BOUNDS, BOUNDS, [0, 3, 7, 16])]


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


def judge(pair, report, runner):
    """What the runs show, the verdict, and what is wrong with it."""
    difference = find_difference(runner, pair, INPUTS)
    label = "different" if difference else "same"
    if report.verdict == "proved" and difference:
        return label, "proved", [f"proved, but the runs differ on {difference}"]
    for finding in report.errors:
        given = read_witness(finding.get("witness") or {"arguments": {}})
        if find_difference(runner, pair, [given]):
            continue
        # Two schedules need not show a conflict, and a digest cannot leave out undefined cells.
        [old] = runner.run(pair[0], [given])
        if finding["rule"] in ("in-flight", "race") or len(old) > 1 or "leak" in old:
            return label, "unconfirmed", []
        return label, "faulty", [f"the witness of {finding['rule']} shows nothing: {given}"]
    return label, report.verdict, report.problems


def main():
    options = parse_options(make_parser(__doc__, FAMILIES, USUAL_FAMILIES))
    tally = Tally(options, ["same", "different"])
    # Warnings are not judged, and this one takes a long search on a kernel with allocas in loops.
    lint = [*options.lint, "--disable=stack-growth"]
    with tempfile.TemporaryDirectory() as folder:
        for batch in draw_batches(options):
            pairs = [pair for _, pair in batch]
            runner = Runner([kernel for pair in pairs for kernel in pair], Path(folder))
            for (family, pair), report in zip(batch, check(lint, pairs)):
                label, verdict, problems = judge(pair, report, runner)
                if family == "allowed" and (label == "different" or verdict == "faulty"):
                    problems = ["canHoist allows a move that changes the kernel"]
                tally.record(family, pair, label, verdict, problems)
    return tally.finish()


if __name__ == "__main__":
    sys.exit(main())
