"""The roofline: a solve can be no faster than its bytes arrive, nor than its arithmetic runs."""
from __future__ import annotations

from typing import Iterator, Sequence

from .drawing import (FAINT, INK, MARKERS, Axes, Plot, kernel_colour, label_decades, legend_below,
                      new_figure, plain)
from .results import Case, ComputeRoof, ReadRoof, Run
from .words import counted, figure, grouped, question

# Operations per byte. Every kernel lies between 0.4 and 2.5.
LEFT, RIGHT = 0.2, 20.0
LINE_STYLES = ("-", (0, (6, 2)), (0, (4, 2, 1, 2)), (0, (1, 1.5)))


def spread_out(heights: Sequence[float], factor: float) -> list[float]:
    """Lowers falling heights until each is `factor` below the last, so that labels stay apart."""
    places: list[float] = []
    for height in heights:
        places.append(min(height, places[-1] / factor) if places else height)
    return places


def draw_roofs(axes: Axes, reads: Sequence[ReadRoof], ceilings: Sequence[ComputeRoof]) -> None:
    """Ceilings are named in the margin, and slopes, which may lie close, in the legend."""
    tops = [ceiling.operations_per_second / 1e9 for ceiling in ceilings]
    slopes = [roof.bytes_per_second / 1e9 for roof in reads]
    bottom, top = axes.get_ylim()
    for ceiling, height, place in zip(ceilings, tops, spread_out(tops, (top / bottom)**0.055)):
        axes.plot([height / slopes[0], RIGHT], [height, height], color=INK, linewidth=1)
        name = f"{plain(ceiling.instruction_set, 12)} {ceiling.lane_bits}-bit: {figure(height)}"
        axes.annotate(name, (1, place), xycoords=("axes fraction", "data"), xytext=(4, 0),
                      textcoords="offset points", size=8, va="center")
    for place, (roof, slope) in enumerate(zip(reads, slopes)):
        axes.plot([LEFT, tops[0] / slope], [LEFT * slope, tops[0]], color=FAINT, linewidth=1.1,
                  linestyle=LINE_STYLES[(len(reads) - 1 - place) % len(LINE_STYLES)],
                  label=f"{plain(roof.level, 10)}: {figure(slope)} GB/s")


def height_of(case: Case) -> float:
    return case.operations / case.seconds / 1e9


def is_cached(case: Case, reads: Sequence[ReadRoof]) -> bool:
    """Its own read roof tells, where the sizes of shared and sliced caches would mislead."""
    return case.read_roof > 1.25 * reads[-1].bytes_per_second


def best_cases(cases: Sequence[Case], reads: Sequence[ReadRoof]) -> list[Case]:
    """Of each kernel on each problem, the best case from the caches and the best from memory."""
    groups = grouped(cases, lambda case: (question(case), case.kernel, case.cells,
                                          is_cached(case, reads)))
    return [max(same, key=height_of) for same in groups.values()]


def draw_points(axes: Axes, cases: Sequence[Case], reads: Sequence[ReadRoof]) -> None:
    markers = {name: MARKERS[place % len(MARKERS)]
               for place, name in enumerate(grouped(cases, question))}
    for case in cases:
        colour = kernel_colour(case.kernel)
        axes.plot(case.operations / case.input_bytes, height_of(case), markersize=6, zorder=3,
                  marker=markers[question(case)], color=colour,
                  markerfacecolor="none" if is_cached(case, reads) else colour)
    for name, marker in markers.items():
        axes.plot([], [], marker=marker, color=INK, ls="", label=plain(name, 36))
    for kernel in grouped(cases, lambda case: case.kernel):
        axes.plot([], [], color=kernel_colour(kernel), lw=5, label=plain(kernel, 20))


def roofline_plot(run: Run, threads: int, cases: Sequence[Case], reads: Sequence[ReadRoof],
                  ceilings: Sequence[ComputeRoof]) -> Plot:
    canvas = new_figure(run, f"Roofline, {counted(threads, 'thread')}",
                        "Hollow: the input comes from a cache. Filled: from memory.", 5.0)
    axes = canvas.subplots()
    heights = [height_of(case) for case in cases]
    heights += [ceilings[0].operations_per_second / 1e9, reads[-1].bytes_per_second / 1e9 * LEFT]
    limits = (min(heights) / 1.5, max(heights) * 1.5)
    axes.set(xscale="log", yscale="log", xlim=(LEFT, RIGHT), ylim=limits,
             xlabel="needed operations per byte of input", ylabel="needed operations, Gop/s")
    label_decades(axes.xaxis)
    label_decades(axes.yaxis)
    draw_roofs(axes, reads, ceilings)
    draw_points(axes, cases, reads)
    legend_below(axes, 3)
    return Plot("roofline" + "-threaded" * (threads > 1), [run], canvas,
                f"Roofline for {counted(threads, 'thread')}: each kernel's rate of operations "
                "under the roofs of reading and of arithmetic")


def rooflines(run: Run) -> Iterator[Plot]:
    """For one thread and for the most, under the ceilings of the widest instruction set."""
    measured = sorted({roof.threads for roof in run.read_roofs})
    for threads in sorted(set(measured[:1] + measured[-1:])):
        reads = sorted((roof for roof in run.read_roofs if roof.threads == threads),
                       key=lambda roof: -roof.bytes_per_second)
        ceilings = sorted((roof for roof in run.compute_roofs if roof.threads == threads),
                          key=lambda roof: -roof.operations_per_second)
        cases = [case for case in run.cases if case.threads == threads and case.operations
                 and case.input_bytes and case.task != "path" and case.goal != "min"
                 and case.series != ["patterns"]]
        # Scalar code lies decades below the roofs, and the teaching rungs have the ladder.
        cases = [case for case in cases if case.kernel.startswith(("avx", "autovec"))] or cases
        if ceilings and cases:
            # By name, since a CPU that splits its vectors runs two sets at nearly one speed.
            name = max((roof.instruction_set for roof in ceilings),
                       key=lambda name: (name.startswith("avx"), name))
            widest = [roof for roof in ceilings if roof.instruction_set == name]
            yield roofline_plot(run, threads, best_cases(cases, reads), reads, widest)
