"""Plots with a bar for each case: the headline, the ladder, and friendly against hostile data."""
from __future__ import annotations

import math
from typing import Iterator, Sequence

from matplotlib.lines import Line2D

from .drawing import (FAINT, INK, KERNEL_COLOURS, Axes, Plot, errors, kernel_colour, kernel_order,
                      legend_below, new_figure, plain)
from .results import Case, Run
from .words import (solver_of, figure, grouped, input_of, is_everyday, question, rate_in_units,
                    rate_scale, shape, throughput, topic)

WHISKER = {"ecolor": INK, "elinewidth": 0.9}
ROOF_MARK = {"color": INK, "marker": "|", "markersize": 13, "markeredgewidth": 1.6, "ls": ""}
ROOF_WORDS = "roof: the same threads only reading the input"


def bars_height(bars: float) -> float:
    """Inches for a plot. Past 40 bars they grow thinner."""
    return 1.65 + 0.27 * min(bars, 40)


def reach(cases: Sequence[Case]) -> float:
    """Of the longest bar with its whisker. A wild one runs off the edge."""
    return max(min(rate.high, 1.3 * rate.value) if rate.has_interval else rate.value
               for rate in map(rate_in_units, cases))


def label_bars(axes: Axes, names: Sequence[str], slots: int, unit: str) -> None:
    axes.set_yticks(range(len(names)), [plain(name, 32) for name in names], color=INK)
    axes.tick_params(axis="y", length=0)
    axes.set(ylim=(slots - 0.4, -0.6), xlabel=f"{unit} (more is better)")
    axes.grid(axis="x")


def draw_bars(axes: Axes, cases: Sequence[Case], slots: int) -> bool:
    """A bar for each case of one input, from the top down. Says whether it marked the roofs."""
    scale, unit = rate_scale(cases[0])
    rates = [case.rate / scale for case in cases]
    roofs = [case.read_roof_rate / scale for case in cases]
    # A roof far above every bar would squeeze them all into the margin.
    marked = 0 < max(roofs) <= 5 * max(rates)
    axes.barh(range(len(cases)), rates, height=0.68, error_kw=WHISKER,
              xerr=errors([rate_in_units(case) for case in cases]),
              color=[kernel_colour(case.kernel) for case in cases])
    for place, (case, rate, roof) in enumerate(zip(cases, rates, roofs)):
        if marked and roof:
            axes.plot(roof, place, **ROOF_MARK)
        multiple = f"{figure(cases[0].seconds / case.seconds)}×"
        for text, offset, colour in ((figure(rate), 44, INK), (multiple, 94, FAINT)):
            axes.annotate(text, (1, place), xycoords=("axes fraction", "data"), color=colour,
                          xytext=(offset, 0), textcoords="offset points", ha="right", va="center")
    axes.set_xlim(0, 1.04 * max([reach(cases)] + roofs * marked))
    label_bars(axes, [solver_of(case) for case in cases], slots, unit)
    return marked


def reading(case: Case) -> str:
    return f"{solver_of(case)}: {throughput(case)}"


def by_input(cases: Sequence[Case]) -> list[list[Case]]:
    sized = [case for case in cases if case.items]
    return list(grouped(sized, lambda case: (case.workload, case.task)).values())


def ladder_topics(run: Run) -> dict[str, list[Case]]:
    topics: dict[str, list[Case]] = {}
    for cases in by_input(run.series("ladder")):
        name = f"ladder-{topic(cases[0])}-{shape(cases[0]).replace(' × ', 'x')}"
        topics[f"{name}-{len(topics) + 1}" if name in topics else name] = cases
    return topics


def ladders(run: Run) -> Iterator[Plot]:
    for name, cases in ladder_topics(run).items():
        title = f"Ladder: {question(cases[0])}"
        canvas = new_figure(run, title, input_of(cases[0]), bars_height(len(cases)))
        axes = canvas.subplots()
        if draw_bars(axes, cases, len(cases)):
            axes.plot([], [], label=ROOF_WORDS, **ROOF_MARK)
            legend_below(axes)
        yield Plot(name, [run], canvas, f"{title}. {'; '.join(map(reading, cases))}")


def pattern_of(case: Case) -> str:
    return f"{case.pattern}, {case.cells}"


def pattern_topics(run: Run) -> dict[str, list[Case]]:
    topics = grouped(by_input(run.series("patterns")), lambda same: topic(same[0]))
    return {f"patterns-{name}": [case for same in inputs for case in same]
            for name, inputs in topics.items() if len(inputs) > 1}


def patterns(run: Run) -> Iterator[Plot]:
    """A cluster of bars for each pattern, with a colour for each kernel."""
    for name, cases in pattern_topics(run).items():
        inputs = by_input(cases)
        slots = {case.workload: slot for slot, same in enumerate(inputs) for case in same}
        by_solver = grouped(sorted(cases, key=lambda case: kernel_order(case.kernel)), solver_of)
        title = f"Patterns: {question(cases[0])}"
        canvas = new_figure(run, title, shape(cases[0]),
                            bars_height(len(inputs) * max(1, 0.55 * len(by_solver))))
        axes = canvas.subplots()
        scale, unit = rate_scale(cases[0])
        thickness = 0.8 / len(by_solver)
        for place, (label, own) in enumerate(by_solver.items()):
            shift = thickness * (place + 0.5) - 0.4
            bars = axes.barh([slots[case.workload] + shift for case in own],
                             [case.rate / scale for case in own], height=0.9 * thickness,
                             xerr=errors([rate_in_units(case) for case in own]), error_kw=WHISKER,
                             color=kernel_colour(own[0].kernel), label=plain(label, 24))
            axes.bar_label(bars, [figure(case.rate / scale) for case in own], size=7.5, padding=3)
        axes.set_xlim(0, 1.12 * reach(cases))
        label_bars(axes, [pattern_of(same[0]) for same in inputs], len(inputs), unit)
        legend_below(axes, 4)
        yield Plot(name, [run], canvas,
                   f"{title}. " + "; ".join(f"{case.pattern}, {reading(case)}" for case in cases))


def headline_bars(cases: Sequence[Case]) -> list[Case]:
    """Of the cases of one input, each kernel on one thread and then on the most."""
    most_threads = max(case.threads for case in cases)
    repeats = grouped((case for case in cases if case.threads in (1, most_threads)),
                      lambda case: (case.kernel_used or case.kernel, case.threads))
    # `auto` repeats the kernel that it chose, so it stays only where that one did not run.
    bars = [min(same, key=lambda case: case.kernel == "auto") for same in repeats.values()]
    return sorted(bars, key=lambda case: (case.threads, kernel_order(case.kernel), case.kernel))


def title_panel(axes: Axes, case: Case) -> None:
    axes.set_title(plain(question(case), 40), loc="left", size=10, weight="bold", pad=22)
    axes.annotate(plain(input_of(case), 56), (0, 1), xycoords="axes fraction", size=8.5,
                  xytext=(0, 7), textcoords="offset points", color=FAINT)


def headline_panels(run: Run) -> list[list[Case]]:
    """For each problem and sweep, its largest everyday input on which several kernels ran."""
    def merit(same: Sequence[Case]) -> tuple[int, bool, float]:
        return min(len({case.kernel for case in same}), 3), is_everyday(same[0]), same[0].items

    usual = [case for case in run.cases if case.task != "path" and not case.ranks
             and case.kernel.split("-")[0] in KERNEL_COLOURS]
    problems = grouped(by_input(usual), lambda same: (same[0].problem, same[0].sweep))
    panels = [headline_bars(max(inputs, key=merit)) for inputs in problems.values()]
    return [bars for bars in panels if len(bars) > 1][:4]


def headline(run: Run) -> Iterator[Plot]:
    """One figure that sums up a run, for a README or a slide."""
    panels = headline_panels(run)
    if not panels or run.grade:  # a submission's ladder is its summary
        return
    columns = min(len(panels), 2)
    rows = math.ceil(len(panels) / columns)
    slots = max(map(len, panels))
    canvas = new_figure(run, f"lode on {run.title}",
                        "The throughput of each kernel, and its multiple of the first",
                        height=1.0 + rows * (bars_height(slots) - 0.55), width=5.8 * columns)
    marked = False
    for place, cases in enumerate(panels, 1):
        axes = canvas.add_subplot(rows, columns, place)
        marked |= draw_bars(axes, cases, slots)
        title_panel(axes, cases[0])
    if marked:
        canvas.legend([Line2D([], [], **ROOF_MARK)], [ROOF_WORDS], loc="lower right",
                      borderaxespad=0.1)
    fastest = [max(cases, key=lambda case: case.rate) for cases in panels]
    yield Plot("headline", [run], canvas, "The fastest kernels. " +
               "; ".join(f"{question(case)}, {reading(case)}" for case in fastest))
