"""What is timed against what. Each table is given line by line, as it is measured."""

import os
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

from figures import milliseconds, table_head, table_row
from pairs import PAIRS
from sanitizer import lower_and_run
from shapes import SHAPES
from timing import VERDICTS, Command, Limits, Timing, compare, mlir_opt

PASSES = ("canonicalize,cse,func.func(convert-linalg-to-loops),loop-invariant-code-motion,"
          "fold-memref-alias-ops,lower-affine,cse,symbol-dce,sccp,canonicalize")
FORMATS = ["text", "json", "sarif", "github", "html"]
TWINS = {"": "proved", "-faulty": "faulty"}
ANY_VERDICT = set(VERDICTS.values()) - {"invalid"}
SMALL_SHAPES = ["chain", "diamonds", "relay", "nest", "calls"]
SMALL_SIZE = 4
COLUMNS = ["n", "lines", "bufx-lint (ms)", "mlir-opt (ms)", "ratio"]


def pipeline(*more: str) -> str:
    return f"--pass-pipeline=builtin.module({','.join([PASSES, *more])})"


def count_lines(file: Path) -> str:
    lines = file.read_bytes().count(b"\n")
    return f"{lines:,}"


@dataclass
class Benchmark:
    build: Path
    shapes: list[str]
    scales: list[float]
    files: list[Path]
    limits: Limits
    misses: int = 0

    def lint(self, file: Path, *flags: str) -> Command:
        return [str(self.build / "bin" / "bufx-lint"), str(file), *flags]

    def library(self, file: Path, *flags: str) -> Command:
        return [str(self.build / "bin" / "bufx-bench"), *mlir_opt(file, *flags)[1:]]

    def write(self, name: str, text: str) -> Path:
        file = self.build / "bench" / "programs" / f"{name}.mlir"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text + "\n")
        return file

    def write_shape(self, shape: str, twin: str, size: int) -> Path:
        return self.write(f"{shape}{twin}-{size}", SHAPES[shape].write(size, bool(twin)))

    def each_shape(self, twin: str) -> Iterator[tuple[str, Path]]:
        """At the first scale."""
        for shape in self.shapes:
            if shape in SHAPES:
                size = SHAPES[shape].size_at(self.scales[0])
                yield shape + twin, self.write_shape(shape, twin, size)

    def verdict(self, timing: Timing, accepted: Collection[str]) -> str:
        if timing.verdict in accepted:
            return timing.verdict
        self.misses += 1
        return f"**{timing.verdict}**"

    def ratio(self, timing: Timing, base: Timing, accepted: Collection[str]) -> str:
        """With the verdict, if that is not one to expect."""
        if base.verdict != "proved":
            return "mlir-opt fails"
        ratio = f"{timing.seconds / base.seconds:.2f}"
        return ratio if timing.verdict in accepted else f"{ratio} {self.verdict(timing, accepted)}"

    def row(self, name: str, size: str, file: Path, timing: Timing, base: float,
            accepted: Collection[str]) -> str:
        return table_row(name, self.verdict(timing, accepted), size, count_lines(file),
                         milliseconds(timing.seconds), milliseconds(base),
                         f"{timing.seconds / base:.2f}")

    def single_files(self) -> Iterator[str]:
        yield table_head("One file", ["input", "verdict"], COLUMNS)
        for shape in filter(SHAPES.__contains__, self.shapes):
            for size in map(SHAPES[shape].size_at, self.scales):
                files = [self.write_shape(shape, twin, size) for twin in TWINS]
                base, *timings = compare([mlir_opt(files[0]), *map(self.lint, files)], self.limits)
                for (twin, verdict), file, timing in zip(TWINS.items(), files, timings):
                    yield self.row(shape + twin, f"{size:,}", file, timing, base.seconds, [verdict])
        for file in self.files:
            base, timing = compare([mlir_opt(file), self.lint(file)], self.limits)
            yield self.row(file.name, "", file, timing, base.seconds, ANY_VERDICT)

    def pairs(self) -> Iterator[str]:
        yield table_head("Two files, with `--before`", ["input", "verdict"], COLUMNS)
        for shape in filter(PAIRS.__contains__, self.shapes):
            write, unit = PAIRS[shape]
            for size in (max(3, round(unit * scale)) for scale in self.scales):
                for twin, verdict in TWINS.items():
                    old, new = (self.write(f"{shape}{twin}-{size}.{side}", text)
                                for side, text in zip(["old", "new"], write(size, bool(twin))))
                    timing, *reads = compare(
                        [self.lint(new, f"--before={old}"), mlir_opt(old), mlir_opt(new)],
                        self.limits)
                    yield self.row(shape + twin, f"{size:,}", new, timing,
                                   sum(read.seconds for read in reads), [verdict])

    def pipelines(self) -> Iterator[str]:
        yield table_head("Ten passes", ["input"], ["mlir-opt (ms)", "command", "plugin", "library"])
        plugin = f"--load-pass-plugin={self.build / 'lib' / 'BufxLintPlugin.so'}"
        for name, file in [*self.each_shape(""), *((file.name, file) for file in self.files)]:
            base, *timings = compare(
                [mlir_opt(file, pipeline()),
                 self.lint(file, "-o", os.devnull, "--lifetimes-only", pipeline()),
                 mlir_opt(file, plugin, pipeline("bufx-lint{each-pass lifetimes-only}")),
                 self.library(file, "--check-each-pass", pipeline())], self.limits)
            accepted = ANY_VERDICT if file in self.files else ["proved"]
            yield table_row(name, milliseconds(base.seconds),
                            *(self.ratio(timing, base, accepted) for timing in timings))

    def outputs(self) -> Iterator[str]:
        yield table_head("Reports, repairs and queries", ["input"],
                         ["mlir-opt (ms)", *FORMATS, "`--fix`", "queries"])
        for name, file in self.each_shape("-faulty"):
            base, *reports, fix, queries = compare(
                [mlir_opt(file), *(self.lint(file, f"--format={form}") for form in FORMATS),
                 self.lint(file, "--fix", "-o", os.devnull), self.library(file, "--ask-queries")],
                self.limits)
            yield table_row(name, milliseconds(base.seconds),
                            *(self.ratio(report, base, ["faulty"]) for report in reports),
                            self.ratio(fix, base, ["proved", "faulty"]),
                            self.ratio(queries, base, ["proved"]))

    def sanitizer(self) -> Iterator[str]:
        yield table_head("Beside AddressSanitizer", ["input", "verdict", "one run shows"],
                         ["bufx-lint (ms)", "lowering and running (ms)"])
        for shape in filter(self.shapes.__contains__, SMALL_SHAPES):
            for twin, verdict in TWINS.items():
                file = self.write_shape(shape, twin, SMALL_SIZE)
                [timing] = compare([self.lint(file)], self.limits)
                seconds, shown = lower_and_run(file)
                yield table_row(shape + twin, self.verdict(timing, [verdict]), shown,
                                milliseconds(timing.seconds), milliseconds(seconds))


TABLES = {"files": Benchmark.single_files, "pairs": Benchmark.pairs,
          "pipelines": Benchmark.pipelines, "outputs": Benchmark.outputs,
          "sanitizer": Benchmark.sanitizer}
