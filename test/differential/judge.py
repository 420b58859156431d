"""Compares bufx-lint's lifetime verdicts on one program with what running it shows."""

from dataclasses import dataclass, field

from checker import CheckerFailed, check
from generic_form import entry_functions
from native.execute import LIFETIME_FAULTS, UNDEFINED, Input
from native.inputs import sample_inputs

WITNESS_STEPS = 50_000_000


@dataclass
class Judgement:
    label: str  # "clean", "faulty", or "undefined" if a run does what no lifetime rule covers
    # For each form of the program: "proved", "faulty", "unproved", "failed", or "unconfirmed"
    # when the run of a witness is cut short or undefined.
    verdicts: dict = field(default_factory=dict)
    problems: list = field(default_factory=list)


def witness_input(witness, module):
    """None if the witness names no entry function."""
    for function in entry_functions(module):
        if function.name == witness.get("entry"):
            given = witness.get("arguments", {})
            arguments = tuple(int(given.get(str(i), 0)) for i in range(len(function.arguments)))
            coins = "".join(str(int(bit) & 1) for bit in witness.get("calls", {}).get("coin", []))
            return Input(function.name, arguments, coins, WITNESS_STEPS)
    return None


def shows(outcome, rule):
    """A run goes on past a leak, so it may end in another fault; it ends at any other error."""
    return outcome in LIFETIME_FAULTS and (rule == "leak" or outcome != "leak")


class Judge:
    def __init__(self, case, run):
        """`run` takes inputs and returns how each run of the case ends."""
        self.case, self.run = case, run
        inputs = sample_inputs(case.module)
        first_input = dict(reversed(list(zip(run(inputs), inputs))))
        self.faults = [f"{outcome} on {given}" for outcome, given in sorted(first_input.items())
                       if outcome in LIFETIME_FAULTS]
        undefined = sorted(UNDEFINED & first_input.keys())
        self.result = Judgement("undefined" if undefined else "faulty" if self.faults else "clean")
        if case.correct_as_written() and self.result.label != "clean":
            self.result.problems.append(f"generator: a run ends in {(undefined + self.faults)[0]}")

    def replay(self, form, finding):
        """Whether the run of the finding's witness was conclusive."""
        where = f"{form}: the witness of {finding['rule']} at line {finding['line']}"
        given = witness_input(finding.get("witness") or {}, self.case.module)
        if not given:
            self.result.problems.append(f"{where} names no entry function")
            return True
        [outcome] = self.run([given])
        if outcome != "ok" and outcome not in LIFETIME_FAULTS:
            return False
        if not shows(outcome, finding["rule"]):
            self.result.problems.append(f"{where} ends in '{outcome}': {given}")
        return True

    def judge_form(self, command, form, path):
        try:
            report = check(command, [path])
        except CheckerFailed as error:
            self.result.problems.append(f"{form}: {error}")
            return "failed"
        if report.verdict == "proved" and self.faults:
            self.result.problems.append(f"{form}: proved, but a run ends in {self.faults[0]}")
        conclusive = [self.replay(form, finding) for finding in report.errors]
        # --convert-scf-to-cf cuts the selector of an scf.index_switch to 32 bits, so on wider
        # inputs the lowered form is another program.
        if form == "cf" and "cf.switch" in path.read_text():
            conclusive += [-2**31 <= value < 2**31 for finding in report.errors
                           for value in finding["witness"]["arguments"].values()]
        return report.verdict if all(conclusive) else "unconfirmed"

    def judge(self, command, paths):
        """`paths` maps the name of each form of the program to its file."""
        verdicts = {form: self.judge_form(command, form, path) for form, path in paths.items()}
        if {"proved", "faulty"} <= set(verdicts.values()):
            self.result.problems.append(f"the verdict depends on the form: {verdicts}")
        self.result.verdicts = verdicts
        return self.result
