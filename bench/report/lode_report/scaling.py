"""Plots against the number of threads or ranks."""
from __future__ import annotations

from typing import Any, Callable, Iterator, NamedTuple, Sequence

from matplotlib import ticker

from .drawing import (CURVE_COLOURS, GUIDE, MARKERS, Axes, Plot, draw_curve, label_ticks,
                      legend_below, new_figure, plain)
from .estimate import Estimate
from .results import Case, Run
from .words import figure, grouped, input_of, kernel_of, question, rate_in_units, shape, topic

Points = Sequence[Case]


class Curve(NamedTuple):
    series: str
    points: list[Case]


class Scaling(NamedTuple):
    """A kind of plot."""
    name: str
    series: tuple[str, ...]
    title: str
    detail: str
    description: str
    height: Callable[[Case, Case], Estimate]  # of a point, given the first of its curve
    label_heights: Callable[[Axes, Sequence[int], float], None]  # given the ends and the highest

    def topic(self, first: Case) -> str:
        return self.name + "-ranks" * (self is not COMMUNICATION and first.ranks > 0)

    def heights(self, points: Points) -> list[Estimate]:
        return [self.height(case, points[0]) for case in points]

    def curves(self, run: Run) -> list[Curve]:
        return [Curve(series, points) for series in self.series for points in curves_of(run, series)
                if self is not COMMUNICATION or points[0].ranks]


def workers(case: Case) -> int:
    """What a scaling curve adds: ranks under MPI, and otherwise threads."""
    return case.ranks or case.threads


def curves_of(run: Run, series: str) -> Iterator[list[Case]]:
    def curve_of(case: Case) -> tuple[str, str, str]:
        return topic(case), case.kernel, case.workload if series == "strong" else ""

    for cases in grouped([case for case in run.series(series) if case.items], curve_of).values():
        points = {workers(case): case for case in reversed(cases)}
        if len(points) > 1:
            yield [points[count] for count in sorted(points)]


def speed_up(case: Case, first: Case) -> Estimate:
    """A curve whose input does not fit one rank starts on the ideal line, at its first count."""
    gain = Estimate(1, 0, 0) if case is first else rate_in_units(case).over(rate_in_units(first))
    return gain.times(workers(first))


def label_speed_up(axes: Axes, ends: Sequence[int], highest: float) -> None:
    axes.plot(ends, ends, label="ideal", **GUIDE)
    axes.set_yscale("log", base=2)
    lowest = min(min(line.get_ydata()) for each in axes.figure.axes for line in each.lines)
    bottom, top = lowest / 1.15, 1.15 * max(highest, ends[1])
    steps = (1, 1.5) if top < 5 * bottom else (1,)
    label_ticks(axes.yaxis, ticker.LogLocator(base=2, subs=steps, numticks=12),
                lambda times: f"{times:.{5 if times >= 1 else 2}g}×")
    axes.set(ylabel="speed-up", ylim=(bottom, top))


def label_efficiency(axes: Axes, ends: Sequence[int], highest: float) -> None:
    axes.axhline(100, label="ideal", **GUIDE)
    axes.set(ylabel="efficiency, %", ylim=(0, 1.15 * highest))


def label_share(axes: Axes, ends: Sequence[int], highest: float) -> None:
    axes.set(ylabel="share of the solve, %", ylim=(0, max(10, 1.1 * highest)))


STRONG = Scaling("scaling-strong", ("strong",), "Strong scaling",
                 "The same input, shared ever more widely", "Strong scaling, as speed-up.",
                 speed_up, label_speed_up)
WEAK = Scaling("scaling-weak", ("weak",), "Weak scaling",
               "An input that grows in step from the size given",
               "Weak scaling, as efficiency in percent.",
               lambda case, first: speed_up(case, first).times(100 / workers(case)),
               label_efficiency)
COMMUNICATION = Scaling("communication", ("strong", "weak"), "Time in MPI",
                        "Sending, and waiting for slower ranks: the mean of all",
                        "Percent of the time in MPI.",
                        lambda case, _: Estimate(100 * case.communication_seconds / case.seconds),
                        label_share)
SCALINGS = STRONG, WEAK, COMMUNICATION


def draw_by_workers(axes: Axes, kind: Scaling, points: Points, **look: Any) -> None:
    draw_curve(axes, [workers(case) for case in points], kind.heights(points), **look)


def label_by_workers(axes: Axes, kind: Scaling, curves: Sequence[Points]) -> None:
    axes.set_xscale("log", base=2)
    label_ticks(axes.xaxis, ticker.LogLocator(base=2, numticks=12), lambda count: f"{count:g}")
    axes.set_xlabel("MPI ranks" if curves[0][0].ranks else "threads")
    axes.grid()
    counts = [workers(case) for points in curves for case in points]
    kind.label_heights(axes, [min(counts), max(counts)],
                       max(height.value for points in curves for height in kind.heights(points)))


def reading(kind: Scaling, points: Points) -> str:
    return (f"{question(points[0])}, {input_of(points[0])}: "
            f"{figure(kind.heights(points)[-1].value)} at {workers(points[-1])}")


def scalings(run: Run) -> Iterator[Plot]:
    for kind in SCALINGS:
        curves = kind.curves(run)
        if not curves:
            continue
        canvas = new_figure(run, kind.title, kind.detail, 3.8 + 0.18 * min(len(curves), 20))
        axes = canvas.subplots()
        for place, (series, points) in enumerate(curves):
            label = f"{question(points[0])}, {shape(points[0])}, {kernel_of(points[0])}"
            draw_by_workers(axes, kind, points, color=CURVE_COLOURS[place % len(CURVE_COLOURS)],
                            marker=MARKERS[(place + place // len(CURVE_COLOURS)) % len(MARKERS)],
                            label=plain(f"{series}: " * (len(kind.series) > 1) + label))
        label_by_workers(axes, kind, [points for _, points in curves])
        legend_below(axes, 1)
        yield Plot(kind.topic(curves[0].points[0]), [run], canvas, f"{kind.description} "
                   + "; ".join(reading(kind, points) for _, points in curves))
