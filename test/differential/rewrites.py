#!/usr/bin/env python3
"""Tests that bufx-lint's verdict does not change under rewrites that keep the meaning.

Takes random programs and pairs, or those in the given folders. Fails on a case that is proved in
one form and faulty in another, a verdict that depends on how a case is written down, a crash, or
too few decided cases.
"""

import re
import sys
from functools import partial
from pathlib import Path

from campaign import DECIDED, Tally, draw_batches, make_parser, parse_options
from checker import check
from kernels import families as kernels
from programs import families as programs
from toolchain import GENERIC, emit_bytecode, optimize

FOREIGN = "--allow-unregistered-dialect"
CASES_PER_BATCH = 200


def reverse_functions(modules):
    def reverse(module):
        head, *symbols, tail = re.split(r'(?m)^(?=  "|\}\) )', module)
        return "".join([head, *reversed(symbols), tail])

    # A module's own ops, which may have results, must keep their order.
    return [reverse(module) if module and "\n  %" not in module else ""
            for module in optimize([FOREIGN, GENERIC], modules)]


# Each gives '' for a module that has no such form. A spelling keeps every op as it is.
SPELLINGS = {"generic": partial(optimize, [FOREIGN, GENERIC]),
             "bytecode": partial(emit_bytecode, [FOREIGN]),
             "reordered": reverse_functions}
LOWERINGS = {"lower-affine": partial(optimize, [FOREIGN, "--lower-affine"]),
             "scf-to-cf": partial(optimize, [FOREIGN, "--lower-affine", "--convert-scf-to-cf"])}
FORMS = SPELLINGS | LOWERINGS


def read_batches(folders):
    """Yields lists of cases: each NAME.mlir, or NAME.before.mlir with NAME.after.mlir."""
    files = [[path, path.with_name(path.name.replace(".before.", ".after."))]
             if path.name.endswith(".before.mlir") else [path]
             for folder in folders for path in sorted(folder.glob("*.mlir"))
             if not path.name.endswith(".after.mlir")]
    for start in range(0, len(files), CASES_PER_BATCH):
        yield [[path.read_text() for path in paths]
               for paths in files[start:start + CASES_PER_BATCH]]


def draw_cases(options):
    for batch in draw_batches(options):
        yield [[case.module] if isinstance(case, programs.Program) else case for _, case in batch]


def rewrite(form, cases):
    modules = iter(form([module for case in cases for module in case]))
    return [[next(modules) for _ in case] for case in cases]


def is_lost_in_lowering(finding, case):
    """--convert-scf-to-cf makes parallel loops sequential, and cuts a selector to 32 bits."""
    arguments = finding.get("witness", {}).get("arguments", {}).values()
    return finding["rule"] == "race" or (
        any("cf.switch" in module for module in case)
        and any(isinstance(value, int) and not -2**31 <= value < 2**31 for value in arguments))


def judge(form, case, original, report):
    """How the verdict compares with the original's, the verdict, and what is wrong with it."""
    if report.verdict == original.verdict:
        return "same", report.verdict, report.problems
    change = [f"{original.verdict}, but {report.verdict} in this form"]
    if form in SPELLINGS:
        return "changed", report.verdict, change + report.problems
    if {original.verdict, report.verdict} != DECIDED:
        return "changed", report.verdict, report.problems
    if form == "scf-to-cf" and all(is_lost_in_lowering(finding, case)
                                   for finding in original.errors + report.errors):
        return "undefined", report.verdict, []
    return "changed", report.verdict, change


def main():
    parser = make_parser(__doc__, programs.FAMILIES | kernels.FAMILIES, kernels.USUAL_FAMILIES)
    parser.add_argument("folders", type=Path, nargs="*", metavar="FOLDER",
                        help="cases to take instead of random ones")
    parser.add_argument("--form", action="append", choices=FORMS,
                        help="a rewrite to try (default: all)")
    options = parse_options(parser)
    tally = Tally(options, ["same", "changed", "undefined"])
    for batch in read_batches(options.folders) if options.folders else draw_cases(options):
        cases = [case for case in rewrite(partial(optimize, [FOREIGN]), batch) if all(case)]
        originals = check(options.lint, cases)
        for form in options.form or FORMS:
            rewritten = [(case, original) for case, before, original
                         in zip(rewrite(FORMS[form], cases), cases, originals)
                         if all(case) and case != before]
            reports = check(options.lint, [case for case, _ in rewritten])
            for (case, original), report in zip(rewritten, reports):
                tally.record(form + "-pair" * (len(case) == 2), case,
                             *judge(form, case, original, report))
    return tally.finish()


if __name__ == "__main__":
    sys.exit(main())
