"""The roofline: a solve can be no faster than its bytes arrive, nor than its arithmetic runs."""
from __future__ import annotations

import math
from typing import Iterator, Sequence

from matplotlib.lines import Line2D

from .drawing import (FAINT, INK, KERNEL_COLOURS, MARKERS, Axes, Plot, kernel_colour, label_decades,
                      legend_below, new_figure, plain)
from .results import Case, ComputeRoof, ReadRoof, Run
from .words import counted, figure, grouped, question

# Operations per byte. Every kernel lies between 0.4 and 2.5, and the margins hold the labels.
LEFT, RIGHT = 0.1, 40.0


def spread_out(heights: Sequence[float], factor: float) -> list[float]:
    """Lowers falling heights until each is `factor` below the last, so that labels stay apart."""
    places: list[float] = []
    for height in heights:
        places.append(min(height, places[-1] / factor) if places else height)
    return places


def draw_roofs(axes: Axes, reads: Sequence[ReadRoof], ceilings: Sequence[ComputeRoof]) -> None:
    peak = ceilings[0].operations_per_second / 1e9
    widest = reads[0].bytes_per_second / 1e9
    bottom, top = axes.get_ylim()
    line_height = (top / bottom)**0.05

    tops = [ceiling.operations_per_second / 1e9 for ceiling in ceilings]
    for ceiling, height, place in zip(ceilings, tops, spread_out(tops, line_height)):
        axes.plot([height / widest, RIGHT], [height, height], color=INK, linewidth=1)
        name = plain(ceiling.instruction_set, 12)
        axes.text(RIGHT, place, f"{name} {ceiling.lane_bits}-bit: {figure(height)}", size=8,
                  ha="right", va="bottom", clip_on=True)

    starts = [roof.bytes_per_second / 1e9 * LEFT for roof in reads]
    for roof, start, place in zip(reads, starts, spread_out(starts, line_height)):
        slope = start / LEFT
        axes.plot([LEFT, peak / slope], [start, peak], color=FAINT, linewidth=1)
        axes.text(LEFT * 1.04, place, f"{plain(roof.level, 10)}: {figure(slope)} GB/s", size=8,
                  va="center", clip_on=True,
                  bbox={"facecolor": "white", "edgecolor": "none", "pad": 0.6, "alpha": 0.85})


def draw_points(axes: Axes, run: Run, cases: Sequence[Case]) -> None:
    """Of each kernel on each problem, the best case that fits the caches and the best beyond."""
    cached = max(run.cache_bytes(level) for level in (1, 2, 3))
    markers = {name: MARKERS[place % len(MARKERS)]
               for place, name in enumerate(grouped(cases, question))}
    groups = grouped(cases, lambda case: (question(case), case.kernel, case.cells,
                                          case.input_bytes <= cached))
    for (name, kernel, _, fits), same in groups.items():
        best = max(same, key=lambda case: case.rate)
        colour = kernel_colour(kernel)
        axes.plot(best.operations / best.input_bytes, best.operations / best.seconds / 1e9,
                  marker=markers[name], markersize=6, color=colour, zorder=3,
                  markerfacecolor="none" if fits else colour)
    for name, marker in markers.items():
        axes.add_line(Line2D([], [], marker=marker, color=INK, ls="", label=plain(name, 36)))
    for kernel in grouped(cases, lambda case: case.kernel):
        axes.add_line(Line2D([], [], color=kernel_colour(kernel), lw=5, label=plain(kernel, 20)))


def roofline_plot(run: Run, threads: int, cases: Sequence[Case], reads: Sequence[ReadRoof],
                  ceilings: Sequence[ComputeRoof]) -> Plot:
    canvas = new_figure(run, f"Roofline, {counted(threads, 'thread')}",
                        "Hollow: the input fits the last cache. Filled: it comes from memory.", 5.0)
    axes = canvas.subplots()
    heights = [case.operations / case.seconds / 1e9 for case in cases]
    heights += [ceilings[0].operations_per_second / 1e9, reads[-1].bytes_per_second / 1e9 * LEFT]
    limits = (min(heights) / 2, max(heights) * 2)
    axes.set(xscale="log", yscale="log", xlim=(LEFT, RIGHT), ylim=limits,
             xlabel="needed operations per byte of input", ylabel="needed operations, Gop/s")
    label_decades(axes.xaxis, (LEFT, RIGHT))
    label_decades(axes.yaxis, limits)
    draw_roofs(axes, reads, ceilings)
    draw_points(axes, run, cases)
    legend_below(axes, math.ceil(min(len(axes.get_legend_handles_labels()[0]), 9) / 3))
    return Plot("roofline" + "-threaded" * (threads > 1), run, canvas,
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
                 and case.input_bytes and case.task != "path" and case.goal != "min"]
        # The teaching rungs have the ladder, and here would only crowd one column.
        cases = [case for case in cases if case.kernel in KERNEL_COLOURS] or cases
        if ceilings and cases:
            widest = [roof for roof in ceilings
                      if roof.instruction_set == ceilings[0].instruction_set]
            yield roofline_plot(run, threads, cases, reads, widest)
