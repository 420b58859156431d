#!/usr/bin/env python3
"""Tests bufx-lint's lifetime verdicts against native execution of random programs.

Fails on a proof of a program that faults when run, a witness that does not fail when run, a
crash, or too few decided programs.
"""

import sys
import tempfile
from functools import partial
from pathlib import Path

from campaign import Tally, draw_batches, make_parser, parse_options
from checker import check
from native.execute import LIFETIME_FAULTS, UNDEFINED, Executable
from native.inputs import read_witness, sample_inputs
from programs.families import FAMILIES


def shows(outcome, rule):
    """A run goes on past a leak, so it may end in another fault; it ends at any other error."""
    return outcome in LIFETIME_FAULTS and (rule == "leak" or outcome != "leak")


def judge(program, report, run):
    """What the runs show, the verdict, and what is wrong with it.

    A program is "undefined" if a run does what no lifetime rule covers, and a verdict is
    "unconfirmed" if the run of a witness is undefined or cut short.
    """
    inputs = sample_inputs(program.module)
    first_input = dict(reversed(list(zip(run(inputs), inputs))))
    faults, undefined = ([f"{outcome} on {first_input[outcome]}"
                          for outcome in sorted(outcomes & first_input.keys())]
                         for outcomes in (LIFETIME_FAULTS, UNDEFINED))
    label = "undefined" if undefined else "faulty-run" if faults else "clean"
    verdict, problems = report.verdict, list(report.problems)
    if program.is_correct and label != "clean":
        problems.append(f"generator: a run ends in {(undefined + faults)[0]}")
    if verdict == "proved" and faults:
        problems.append(f"proved, but a run ends in {faults[0]}")
    for finding in report.errors:
        where = f"the witness of {finding['rule']} at line {finding['line']}"
        given = read_witness(finding.get("witness") or {}, program.module)
        if not given:
            problems.append(f"{where} names no entry function")
            continue
        [outcome] = run([given])
        if outcome != "ok" and outcome not in LIFETIME_FAULTS:
            verdict = "unconfirmed"
        elif not shows(outcome, finding["rule"]):
            problems.append(f"{where} ends in '{outcome}': {given}")
    return label, verdict, problems


def main():
    options = parse_options(make_parser(__doc__, FAMILIES))
    tally = Tally(options, ["clean", "faulty-run", "undefined"])
    with tempfile.TemporaryDirectory() as folder:
        for batch in draw_batches(options):
            modules = [program.module for _, program in batch]
            executable = Executable(modules, Path(folder))
            reports = check(options.lint, [[module] for module in modules])
            for number, ((family, program), report) in enumerate(zip(batch, reports)):
                tally.record(family, [program.module],
                             *judge(program, report, partial(executable.run, number)))
    return tally.finish()


if __name__ == "__main__":
    sys.exit(main())
