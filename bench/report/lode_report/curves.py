"""Plots with a line for each kernel, against the size of the input."""
from __future__ import annotations

from typing import Any, Iterator, Sequence

from matplotlib import ticker

from .drawing import (FAINT, GUIDE, MARKERS, Axes, Plot, draw_curve, kernel_colour, label_decades,
                      label_ticks, legend_below, new_figure, plain, run_colour)
from .results import Case, Run
from .words import counted, grouped, kernel_of, memory, question, rate_in_units, rate_scale, topic


def mark_caches(axes: Axes, runs: Sequence[Run]) -> None:
    """A size that only one of several runs has is in its colour. Labels that differ are stacked."""
    for level in (1, 2, 3):
        sizes = grouped([run for run in runs if run.cache_bytes(level)],
                        lambda run: run.cache_bytes(level))
        for line, (size, same) in enumerate(sizes.items()):
            colour = run_colour(same[0]) if len(same) == 1 < len(runs) else FAINT
            axes.axvline(size, color=colour, linewidth=0.8, linestyle=":")
            axes.annotate(f"L{level} {memory(size)}", (size, 1), xycoords=("data", "axes fraction"),
                          xytext=(0, 3 + 10 * line), textcoords="offset points", ha="center",
                          size=8.5, color=colour)


def draw_by_size(axes: Axes, cases: Sequence[Case], **look: Any) -> None:
    points = sorted(cases, key=lambda case: case.input_bytes)
    draw_curve(axes, [case.input_bytes for case in points],
               [rate_in_units(case) for case in points], **look)


def label_by_size(axes: Axes, first: Case, runs: Sequence[Run]) -> None:
    heights = [height for line in axes.lines for height in line.get_ydata()]
    axes.set_xscale("log", base=2)
    mark_caches(axes, runs)
    label_ticks(axes.xaxis, ticker.LogLocator(base=4, numticks=8), memory)
    axes.set(xlabel="size of the input", ylabel=f"{rate_scale(first)[1]} (more is better)",
             yscale="log", ylim=(min(heights) / 1.6, max(heights) * 1.4))
    label_decades(axes.yaxis)
    axes.grid(axis="y")


def cache_topics(run: Run) -> dict[str, list[Case]]:
    return grouped((case for case in run.series("cache") if case.input_bytes and case.items),
                   lambda case: f"cache-{topic(case)}-{case.cells}"
                   + "-threaded" * (case.asked_threads != "1"))


def caches(run: Run) -> Iterator[Plot]:
    for name, cases in cache_topics(run).items():
        first = cases[0]
        threads = ("1 thread" if first.asked_threads == "1" else
                   f"up to {counted(max(case.threads for case in cases), 'thread')}")
        canvas = new_figure(run, f"Working set: {question(first)}",
                            f"{first.cells}, {first.pattern}, {threads}")
        axes = canvas.subplots()
        curves = grouped(cases, lambda case: case.kernel)
        for place, (kernel, points) in enumerate(curves.items()):
            draw_by_size(axes, points, color=kernel_colour(kernel),
                         marker=MARKERS[place % len(MARKERS)],
                         label=plain(kernel_of(points[0]), 24))
        sizes = grouped([case for case in cases if case.read_roof], lambda case: case.input_bytes)
        if sizes:
            roofs = sorted((size, max(case.read_roof_rate for case in same) / rate_scale(first)[0])
                           for size, same in sizes.items())
            axes.plot(*zip(*roofs), label="roof: only reading", **GUIDE)
        label_by_size(axes, first, [run])
        legend_below(axes, 4)
        yield Plot(name, [run], canvas, f"{question(first)}, {threads}: throughput of "
                   f"{', '.join(curves)} against the size of the input, with the caches marked")
