"""Plots with a bar for each case: the headline, the ladder, and friendly against hostile data."""
from __future__ import annotations

import math
from typing import Iterator, Sequence

from matplotlib.lines import Line2D

from .drawing import (FAINT, INK, KERNEL_COLOURS, Axes, Plot, kernel_colour, legend_below,
                      new_figure, plain)
from .results import Case, Run
from .words import contender, figure, grouped, input_of, question, rate_unit, topic

BAR_INCHES = 0.27
MOST_BARS = 40
ROOF_MARK = {"color": INK, "marker": "|", "markersize": 13, "markeredgewidth": 1.6, "ls": ""}
ROOF_WORDS = "roof: the same threads only reading the input"


def draw_bars(axes: Axes, cases: Sequence[Case], names: Sequence[str], notes: Sequence[str],
              slots: int = 0) -> None:
    """Bars from the top down, each with its read roof and its figure."""
    rates = [case.rate / 1e9 for case in cases]
    roofs = [case.read_roof_rate / 1e9 for case in cases]
    # A roof far above every bar would squeeze them all into the margin.
    roofs = [roof if roof <= 4 * max(rates) else 0 for roof in roofs]
    reach = max(rates + roofs) * 1.04 or 1
    axes.barh(range(len(cases)), rates, height=0.68,
              color=[kernel_colour(case.kernel) for case in cases])
    for place, (rate, roof, note) in enumerate(zip(rates, roofs, notes)):
        if roof:
            axes.plot(roof, place, **ROOF_MARK)
        for text, offset, colour in ((figure(rate), 38, INK), (note, 84, FAINT)):
            axes.annotate(text, (1, place), xycoords=("axes fraction", "data"), color=colour,
                          xytext=(offset, 0), textcoords="offset points", ha="right", va="center")
    axes.set_yticks(range(len(cases)), [plain(name, 32) for name in names], color=INK)
    axes.tick_params(axis="y", length=0)
    axes.set(xlim=(0, reach), ylim=(max(slots, len(cases)) - 0.4, -0.6))
    axes.set_xlabel(f"{rate_unit(cases[0])} (more is better)")
    axes.grid(axis="x")


def speedups(cases: Sequence[Case]) -> list[str]:
    """Each bar as a multiple of the first."""
    return [f"{figure(cases[0].seconds / case.seconds)}×" for case in cases]


def has_roof_marks(axes: Axes) -> bool:
    return bool(axes.lines)


def bar_plot(name: str, run: Run, detail: str, cases: Sequence[Case], names: Sequence[str],
             notes: Sequence[str]) -> Plot:
    canvas = new_figure(run, question(cases[0]), detail, height=1.65 + BAR_INCHES * len(cases))
    axes = canvas.subplots()
    draw_bars(axes, cases, names, notes)
    if has_roof_marks(axes):
        axes.plot([], [], label=ROOF_WORDS, **ROOF_MARK)
        legend_below(axes)
    readings = "; ".join(f"{bar} {figure(case.rate / 1e9)}" for bar, case in zip(names, cases))
    return Plot(name, run, canvas, f"{question(cases[0])}, in {rate_unit(cases[0])}: {readings}")


def by_input(cases: Sequence[Case]) -> list[list[Case]]:
    return list(grouped(cases, lambda case: (case.workload, case.task)).values())


def ladders(run: Run) -> Iterator[Plot]:
    for cases in by_input(run.series("ladder")):
        cases = cases[:MOST_BARS]
        yield bar_plot(f"ladder-{cases[0].workload}", run, input_of(cases[0]), cases,
                       [contender(case) for case in cases], speedups(cases))


def patterns(run: Run) -> Iterator[Plot]:
    for name, cases in grouped(run.series("patterns"), topic).items():
        cases = cases[:MOST_BARS]
        contenders = {contender(case) for case in cases}
        names = [f"{case.pattern} {case.cells}" +
                 (f", {contender(case)}" if len(contenders) > 1 else "") for case in cases]
        detail = "The same size of input, with other values in it"
        if len(contenders) == 1:
            detail += f"; {contender(cases[0])}"
        yield bar_plot(f"patterns-{name}", run, detail, cases, names, [""] * len(cases))


def headline_cases(run: Run) -> list[list[Case]]:
    """For each problem, its largest everyday input on which several kernels ran, slowest first."""
    usual = [case for case in run.cases if case.task != "path" and case.ranks <= 1
             and case.kernel.split("-")[0] in KERNEL_COLOURS]
    panels = []
    for cases in grouped(usual, lambda case: (case.problem, case.sweep)).values():
        chosen = max(by_input(cases), key=lambda group: (
            min(len({case.kernel for case in group}), 3), group[0].pattern == "uniform",
            group[0].cells == "u8", group[0].goal != "min", group[0].count <= 1, group[0].items))
        most_threads = max(case.threads for case in chosen)
        ends = [case for case in chosen if case.threads in (1, most_threads)]
        # `auto` repeats the kernel that it chose, so it stays only where that one did not run.
        bars = [min(same, key=lambda case: case.kernel == "auto") for same in
                grouped(ends, lambda case: (case.kernel_used or case.kernel, case.threads)).values()]
        if len(bars) > 1:
            panels.append(sorted(bars, key=lambda case: case.rate)[-MOST_BARS:])
    return panels[:4]


def headline(run: Run) -> Iterator[Plot]:
    """One figure that sums up a run, for a README or a slide."""
    panels = headline_cases(run)
    if not panels:
        return
    columns = min(len(panels), 2)
    rows = math.ceil(len(panels) / columns)
    slots = max(len(cases) for cases in panels)
    canvas = new_figure(run, run.cpu, "Throughput of each kernel, and its multiple of the slowest",
                        height=1.0 + rows * (1.05 + BAR_INCHES * slots), width=5.6 * columns)
    for place, cases in enumerate(panels, 1):
        axes = canvas.add_subplot(rows, columns, place)
        draw_bars(axes, cases, [contender(case) for case in cases], speedups(cases), slots)
        axes.set_title(plain(question(cases[0]), 40), loc="left", size=10, weight="bold", pad=18)
        axes.annotate(plain(input_of(cases[0]), 56), (0, 1), xycoords="axes fraction", size=8.5,
                      xytext=(0, 5), textcoords="offset points", color=FAINT)
    if any(has_roof_marks(axes) for axes in canvas.axes):
        canvas.legend([Line2D([], [], **ROOF_MARK)], [ROOF_WORDS], borderaxespad=0.1,
                      loc="upper right" if columns > 1 else "lower right")
    best = "; ".join(f"{question(case)}: {figure(case.rate / 1e9)} {rate_unit(case)} "
                     f"with {contender(case)}" for case in (cases[-1] for cases in panels))
    yield Plot("headline", run, canvas, f"The fastest kernels. {best}")
