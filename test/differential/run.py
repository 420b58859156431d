#!/usr/bin/env python3
"""Tests bufx-lint's lifetime verdicts against native execution of random programs.

Fails on a proof of a program that faults when run, a witness that does not fail when run, a
verdict that depends on the program's form, a crash, or too few decided programs.
"""

import argparse
import random
import re
import shlex
import shutil
import sys
import tempfile
from collections import Counter, defaultdict
from functools import partial
from pathlib import Path

from judge import Judge
from native.execute import Executable
from programs.families import FAMILIES, draw_cases
from toolchain import GENERIC, optimize

BUILD = Path(__file__).resolve().parents[2] / "build"
# Spellings of one program. Control flow inside an alloca_scope has no "cf" form.
FORMS = {"custom": [], "generic": [GENERIC], "cf": ["--lower-affine", "--convert-scf-to-cf"]}
LABELS = ["clean", "faulty", "undefined"]
VERDICTS = ["proved", "faulty", "unproved", "unconfirmed", "failed"]


def parse_arguments():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--lint", type=shlex.split, default=[str(BUILD / "bin" / "bufx-lint")],
                        metavar="COMMAND", help="the checker (default: build/bin/bufx-lint)")
    parser.add_argument("--seed", type=int, default=1, help="the same seed gives the same programs")
    parser.add_argument("--count", type=int, default=200, help="how many programs to test")
    parser.add_argument("--family", default=".*", metavar="REGEX",
                        help=f"the families to draw from: {', '.join(FAMILIES)}")
    parser.add_argument("--min-decided", type=float, default=0, metavar="SHARE",
                        help="the share of well-defined programs that must be proved or faulty")
    parser.add_argument("--keep", type=Path, default=BUILD / "differential", metavar="FOLDER",
                        help="where programs with a problem go (default: build/differential)")
    parser.add_argument("--keep-undecided", action="store_true",
                        help="also keep the programs that are not decided")
    args = parser.parse_args()
    args.families = [name for name in FAMILIES if re.fullmatch(args.family, name)]
    if not args.families or args.count < 1:
        parser.error("--family and --count select no program")
    if not shutil.which(args.lint[0]):
        parser.error(f"cannot run {args.lint[0]}")
    return args


def batches(args):
    """Yields lists of cases. A smaller count gives a prefix of the same cases."""
    rng, left = random.Random(args.seed), args.count
    while left > 0:
        cases = [case for name in args.families for case in draw_cases(name, rng)][:left]
        left -= len(cases)
        yield cases


def judge_batch(cases, command, folder):
    """Yields each case, its judgement, and the files of its forms, which the next overwrites."""
    modules = [case.module for case in cases]
    executable = Executable(modules, folder)
    texts = {form: optimize(flags, modules) for form, flags in FORMS.items()}
    for number, case in enumerate(cases):
        if number not in executable.runnable:
            raise SystemExit(f"cannot lower this program to LLVM:\n{texts['custom'][number]}")
        paths = {form: folder / f"{form}.mlir" for form in FORMS if texts[form][number]}
        for form, path in paths.items():
            path.write_text(texts[form][number])
        yield case, Judge(case, partial(executable.run, number)).judge(command, paths), paths


def keep(paths, stem):
    stem.parent.mkdir(parents=True, exist_ok=True)
    for form, path in paths.items():
        shutil.copy(path, f"{stem}.{form}.mlir")


def print_table(labels, verdicts):
    print(f"{'':18}{'when run':^36}|{'verdict':^60}".rstrip())
    print(f"{'':18}" + "|".join("".join(f"{name:>12}" for name in names)
                                for names in (LABELS, VERDICTS)))
    for family in labels:
        print(f"{family:18}" + "|".join("".join(f"{counts[family][name]:12}" for name in names)
                                        for counts, names in ((labels, LABELS),
                                                              (verdicts, VERDICTS))))


def main():
    args = parse_arguments()
    labels, verdicts = defaultdict(Counter), defaultdict(Counter)
    defined = decided = problems = 0
    with tempfile.TemporaryDirectory() as folder:
        results = (result for cases in batches(args)
                   for result in judge_batch(cases, args.lint, Path(folder)))
        for number, (case, judgement, paths) in enumerate(results):
            verdict = judgement.verdicts["custom"]
            labels[case.family][judgement.label] += 1
            verdicts[case.family][verdict] += 1
            is_defined, is_decided = judgement.label != "undefined", verdict in ("proved", "faulty")
            defined += is_defined
            decided += is_defined and is_decided
            problems += bool(judgement.problems)
            stem = args.keep / f"{args.seed}-{number}-{case.family}"
            if judgement.problems or (args.keep_undecided and not is_decided):
                keep(paths, stem)
            for problem in judgement.problems:
                print(f"{stem}: {problem}", flush=True)
    print_table(labels, verdicts)
    print(f"{args.count} programs, {problems} with a problem; "
          f"{decided} of {defined} well-defined ones decided")
    too_few = decided < args.min_decided * defined
    if too_few:
        print(f"the decided share is under {args.min_decided}")
    return int(problems > 0 or too_few)


if __name__ == "__main__":
    sys.exit(main())
