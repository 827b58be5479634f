"""Plots with a line for each kernel: against the working set, and against threads or ranks."""
from __future__ import annotations

from typing import Iterator, Sequence

from matplotlib import ticker

from .drawing import (CURVE_COLOURS, FAINT, INK, MARKERS, Axes, Plot, kernel_colour,
                      label_decades, label_ticks, legend_below, new_figure, plain)
from .results import Case, Run
from .words import (counted, figure, grouped, input_of, kernel_of, memory, question, rate_scale,
                    shape, topic)

GUIDE = {"color": INK, "linestyle": (0, (4, 3)), "linewidth": 1}


def mark_caches(axes: Axes, run: Run) -> None:
    for level in (1, 2, 3):
        size = run.cache_bytes(level)
        if size:
            axes.axvline(size, color=FAINT, linewidth=0.8, linestyle=":")
            axes.annotate(f"L{level} {memory(size)}", (size, 1), xycoords=("data", "axes fraction"),
                          xytext=(0, 3), textcoords="offset points", ha="center", size=8.5)


def cache_plot(run: Run, name: str, cases: Sequence[Case], threads: str) -> Plot:
    first = cases[0]
    scale, unit = rate_scale(first)
    canvas = new_figure(run, f"Working set: {question(first)}",
                        f"{first.cells}, {first.pattern}, {threads}")
    axes = canvas.subplots()
    curves = grouped(sorted(cases, key=lambda case: case.input_bytes), lambda case: case.kernel)
    for place, (kernel, points) in enumerate(curves.items()):
        axes.plot([case.input_bytes for case in points], [case.rate / scale for case in points],
                  color=kernel_colour(kernel), marker=MARKERS[place % len(MARKERS)],
                  label=plain(kernel_of(points[0]), 24))
    sizes = grouped([case for case in cases if case.read_roof], lambda case: case.input_bytes)
    if sizes:
        roofs = sorted((size, max(case.read_roof_rate for case in same) / scale)
                       for size, same in sizes.items())
        axes.plot(*zip(*roofs), label="roof: only reading", **GUIDE)
    axes.set_xscale("log", base=2)
    mark_caches(axes, run)
    label_ticks(axes.xaxis, ticker.LogLocator(base=4, numticks=8), memory)
    axes.set(xlabel="size of the input", ylabel=f"{unit} (more is better)")
    axes.set_yscale("log")
    bottom, top = axes.get_ylim()
    axes.set_ylim(bottom / 1.5, top * 1.2)
    label_decades(axes.yaxis)
    axes.grid(axis="y")
    legend_below(axes, 4)
    return Plot(name, run, canvas, f"{question(first)}, {threads}: throughput of "
                f"{', '.join(curves)} against the size of the input, with the caches marked")


def caches(run: Run) -> Iterator[Plot]:
    def curve_of(case: Case) -> tuple[str, str, bool]:
        # A small input may use fewer threads than were asked for, and the name has the request.
        return topic(case), case.cells, not case.name.endswith("/threads:1")

    measured = [case for case in run.series("cache") if case.input_bytes and case.items]
    for (name, cells, threaded), cases in grouped(measured, curve_of).items():
        most = max(case.threads for case in cases)
        yield cache_plot(run, f"cache-{name}-{cells}{'-threaded' if threaded else ''}", cases,
                         f"up to {counted(most, 'thread')}" if threaded else "1 thread")


def workers(case: Case) -> int:
    """What a scaling curve adds: ranks under MPI, and otherwise threads."""
    return case.ranks or case.threads


def scaling_curves(run: Run, series: str) -> list[list[Case]]:
    def curve_of(case: Case) -> tuple[str, str, str]:
        return topic(case), case.kernel, case.workload if series == "strong" else ""

    curves = []
    for cases in grouped([case for case in run.series(series) if case.items], curve_of).values():
        points = {workers(case): case for case in reversed(cases)}
        if len(points) > 1:
            curves.append([points[count] for count in sorted(points)])
    return curves


def draw_curves(run: Run, title: str, detail: str, curves: Sequence[Sequence[Case]],
                heights: Sequence[Sequence[float]]) -> Axes:
    axes = new_figure(run, title, detail, height=3.8 + 0.18 * min(len(curves), 20)).subplots()
    for place, (points, values) in enumerate(zip(curves, heights)):
        first = points[0]
        axes.plot([workers(case) for case in points], values,
                  color=CURVE_COLOURS[place % len(CURVE_COLOURS)],
                  marker=MARKERS[(place + place // len(CURVE_COLOURS)) % len(MARKERS)],
                  label=plain(f"{question(first)}, {shape(first)}, {kernel_of(first)}"))
    axes.set_xscale("log", base=2)
    label_ticks(axes.xaxis, ticker.LogLocator(base=2, numticks=12), lambda count: f"{count:g}")
    axes.set_xlabel("MPI ranks" if curves[0][0].ranks else "threads")
    axes.grid()
    return axes


def highest(heights: Sequence[Sequence[float]]) -> float:
    return max(height for curve in heights for height in curve)


def readings(curves: Sequence[Sequence[Case]], heights: Sequence[Sequence[float]]) -> str:
    return "; ".join(f"{question(points[0])}, {input_of(points[0])}: {figure(values[-1])} "
                     f"at {workers(points[-1])}" for points, values in zip(curves, heights))


def strong(run: Run) -> Iterator[Plot]:
    curves = scaling_curves(run, "strong")
    if not curves:
        return
    # A curve whose input does not fit one rank starts on the ideal line, at its first count.
    heights = [[workers(points[0]) * case.rate / points[0].rate for case in points]
               for points in curves]
    axes = draw_curves(run, "Strong scaling", "The same input, shared ever more widely", curves,
                       heights)
    ends = [min(workers(points[0]) for points in curves),
            max(workers(points[-1]) for points in curves)]
    axes.plot(ends, ends, label="ideal", **GUIDE)
    axes.set_yscale("log", base=2)
    bottom, top = axes.get_ylim()
    steps = (1, 1.5) if top < 5 * bottom else (1,)
    label_ticks(axes.yaxis, ticker.LogLocator(base=2, subs=steps, numticks=12),
                lambda times: f"{times:.{5 if times >= 1 else 2}g}×")
    axes.set_ylabel("speed-up")
    legend_below(axes, 1)
    yield Plot("scaling-strong" + "-ranks" * bool(curves[0][0].ranks), run, axes.figure,
               f"Strong scaling, as speed-up. {readings(curves, heights)}")


def weak(run: Run) -> Iterator[Plot]:
    curves = scaling_curves(run, "weak")
    if not curves:
        return
    heights = [[100 * case.rate / workers(case) / (points[0].rate / workers(points[0]))
                for case in points] for points in curves]
    axes = draw_curves(run, "Weak scaling",
                       "An input that grows in step; the legend gives its first size", curves,
                       heights)
    axes.axhline(100, label="ideal", **GUIDE)
    axes.set(ylabel="efficiency, %", ylim=(0, 1.1 * highest(heights)))
    legend_below(axes, 1)
    yield Plot("scaling-weak" + "-ranks" * bool(curves[0][0].ranks), run, axes.figure,
               f"Weak scaling, as efficiency in percent. {readings(curves, heights)}")


def communication(run: Run) -> Iterator[Plot]:
    kinds = [(series, points) for series in ("strong", "weak")
             for points in scaling_curves(run, series) if points[0].ranks]
    if not kinds:
        return
    curves = [points for _, points in kinds]
    heights = [[100 * case.communication_seconds / case.seconds for case in points]
               for points in curves]
    axes = draw_curves(run, "Time in MPI", "Sending, and waiting for slower ranks: the mean of all",
                       curves, heights)
    for line, (series, _) in zip(axes.lines, kinds):
        line.set_label(f"{series}: {line.get_label()}")
    axes.set(ylabel="share of the solve, %",
             ylim=(0, max(10, 1.1 * highest(heights))))
    legend_below(axes, 1)
    yield Plot("communication", run, axes.figure,
               f"Percent of the time in MPI. {readings(curves, heights)}")
