"""Pairs of kernels: before and after stock passes, blind edits, and moves that queries allow."""

import subprocess
from functools import partial

from kernels import edits
from kernels.features import HeldWriter, ParallelWriter, TaskWriter
from kernels.writer import Writer, write_kernel, write_tiled
from toolchain import SPLIT, optimize

BATCH = 24
COPY = "--affine-data-copy-generate=generate-dma=false fast-mem-space=0"
DMA = "--affine-data-copy-generate=generate-dma fast-mem-space=1 skip-non-unit-stride-loops"
HOISTS = [["--affine-loop-invariant-code-motion"],
          ["--lower-affine", "--loop-invariant-code-motion"]]
FORWARDS = [["--affine-scalrep"], ["--canonicalize", "--cse"]]


def on_functions(pipeline):
    return f"--pass-pipeline=builtin.module(func.func({pipeline}))"


def changed(befores, afters):
    return [(old, new) for old, new in zip(befores, afters) if old and new and old != new]


def edited(pairs, edit, rng):
    return changed([old for old, _ in pairs], optimize([], [edit(new, rng) for _, new in pairs]))


def draw_kernels(rng, count, dense=False, kind=Writer):
    return optimize([], [write_kernel(rng, dense, kind) for _ in range(count)])


def through_passes(choices, rng, scale, dense=False, kind=Writer):
    kernels = draw_kernels(rng, BATCH * scale, dense, kind)
    pairs = [pair for i, flags in enumerate(choices)
             for pair in changed(kernels[i::len(choices)],
                                 optimize(flags, kernels[i::len(choices)]))]
    return pairs + edited(pairs[::2], edits.slip, rng)


def blindly(rng, scale):
    same = [(kernel, kernel) for kernel in draw_kernels(rng, BATCH * scale)]
    return edited(same, edits.hoist, rng) + edited(same, edits.interchange, rng)


def featuring(kind, choices, slips, rng, scale):
    """Kernels of another writer, through passes and through blind edits."""
    same = [(kernel, kernel) for kernel in draw_kernels(rng, BATCH // 2 * scale, kind=kind)]
    return through_passes(choices, rng, scale, kind=kind) + [
        pair for edit in [edits.hoist, *slips] for pair in edited(same, edit, rng)]


def lowered(rng, scale):
    """Kernels against loops of blocks, half of them after a slip."""
    same = [(kernel, kernel) for kernel in draw_kernels(rng, BATCH // 2 * scale)]
    befores, afters = zip(*same, *edited(same, edits.slip, rng))
    return changed(befores, optimize(["--lower-affine", "--convert-scf-to-cf"], afters))


def transfers(rng, scale):
    kernels = optimize([], [write_tiled(rng) for _ in range(BATCH // 3 * scale)])
    copied = optimize([DMA], kernels)
    pairs = changed(kernels, copied)
    pairs += changed(copied, optimize(["--affine-pipeline-data-transfer"], copied))
    return pairs + edited(pairs, edits.slip_transfer, rng)


def allowed_hoists(rng, scale):
    """Each move that `canHoist` allows, made by the test program for the queries."""
    pairs = []
    for kernel in draw_kernels(rng, BATCH // 3 * scale):
        moved = subprocess.run(["bufx-query", "--hoist-each"], input=kernel, text=True,
                               stdout=subprocess.PIPE, check=True).stdout.split(SPLIT)[:-1]
        printed = optimize([], moved)
        if not all(printed):
            raise SystemExit(f"an allowed move does not verify:\n{moved[printed.index('')]}")
        pairs += [(kernel, text) for text in printed]
    return pairs


FAMILIES = {
    "hoist": partial(through_passes, HOISTS),
    "blind": blindly,
    "copy": partial(through_passes, [[COPY], [COPY + " skip-non-unit-stride-loops"]], dense=True),
    "forward": partial(through_passes, FORWARDS),
    "reorder": partial(through_passes, [
        [on_functions("affine-loop-unroll{unroll-factor=2}")], ["--affine-loop-fusion"],
        [on_functions("affine-loop-unroll-jam{unroll-jam-factor=2}")],
        ["--affine-loop-tile=tile-size=4"], ["--affine-parallelize=parallel-reductions"],
        ["--lower-affine", "--scf-for-loop-peeling"]]),
    "blocks": lowered,
    "dma": transfers,
    "parallel": partial(featuring, ParallelWriter, [
        *HOISTS, ["--affine-scalrep"], ["--lower-affine", "--cse", "--scf-parallel-loop-fusion"],
        ["--lower-affine", "--scf-parallel-loop-tiling=parallel-loop-tile-sizes=4"]], []),
    "async": partial(featuring, TaskWriter, HOISTS + FORWARDS, [edits.slip_task]),
    "held": partial(featuring, HeldWriter, HOISTS + FORWARDS, []),
    "allowed": allowed_hoists,
}
USUAL_FAMILIES = "(?!allowed).*"
