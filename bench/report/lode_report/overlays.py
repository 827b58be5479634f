"""Several runs on one set of axes, with a colour for each. A plot needs two that have its cases."""
from __future__ import annotations

import math
from functools import partial
from typing import Any, Callable, Iterable, Iterator, Sequence

from . import bars, curves, scaling
from .drawing import (INK, MOST_RUNS, WIDE_INCHES, Axes, Plot, errors, overlay, plain, run_colour,
                      run_marker)
from .results import Case, Run
from .standings import Standings
from .words import (asked_solver, figure, grouped, input_of, is_everyday, question, rate_in_units,
                    rate_scale, shape, throughput)

MOST_PANELS = 8

# What each of several runs has for one plot or panel.
Shared = list[tuple[Run, list[Case]]]


def shared_topics(runs: Sequence[Run],
                  topics_of: Callable[[Run], dict[str, list[Case]]]) -> dict[str, Shared]:
    topics: dict[str, Shared] = {}
    for run in runs[:MOST_RUNS]:
        for name, cases in topics_of(run).items():
            topics.setdefault(name, []).append((run, cases))
    return {name: shared for name, shared in topics.items() if len(shared) > 1}


def best_cases(cases: Sequence[Case]) -> list[Case]:
    """Of some cases of a run, those of the kernel that best shows what its CPU can do."""
    best = min(cases, key=lambda case: case.preference)
    return [case for case in cases if case.kernel == best.kernel]


def runs_of(shared: Iterable[tuple[Run, Any]]) -> list[Run]:
    return list({run.place: run for run, _ in shared}.values())


def readings(shared: Shared, title: Callable[[Case], str]) -> str:
    return "; ".join(f"{run.label}, {title(case)}: {throughput(case)}"
                     for run, cases in shared for case in cases)


# ---- Bars ----

def draw_clusters(axes: Axes, shared: Shared, titles: Sequence[Sequence[str]]) -> None:
    """A cluster for each title, with a bar for each run. `titles` has one for each case."""
    fullest_first = (title for each in sorted(titles, key=len, reverse=True) for title in each)
    slots = {title: slot for slot, title in enumerate(dict.fromkeys(fullest_first))}
    thickness = 0.8 / len(shared)
    for order, ((run, cases), own) in enumerate(zip(shared, titles)):
        rates = [rate_in_units(case) for case in cases]
        drawn = axes.barh([slots[title] + thickness * (order + 0.5) - 0.4 for title in own],
                          [rate.value for rate in rates], xerr=errors(rates),
                          height=0.9 * thickness, color=run_colour(run), error_kw=bars.WHISKER)
        axes.bar_label(drawn, [figure(rate.value) for rate in rates], size=7.5, padding=3)
    every = [case for _, cases in shared for case in cases]
    axes.set_xlim(0, 1.12 * bars.reach(every))
    bars.label_bars(axes, list(slots), len(slots), rate_scale(every[0])[1])


def cluster_plot(name: str, title: str, detail: str, shared: Shared,
                 slot_of: Callable[[Case], str]) -> Plot:
    titles = [list(map(slot_of, cases)) for _, cases in shared]
    slots = min(len({title for each in titles for title in each}), 20)
    canvas, foot = overlay(runs_of(shared), title, detail, 1.2 + slots * (0.1 + 0.12 * len(shared)))
    draw_clusters(canvas.subplots(), shared, titles)
    return Plot(name, runs_of(shared), canvas, f"{title}. {readings(shared, slot_of)}", foot)


def headline(standings: Standings) -> Iterator[Plot]:
    """Each problem on the largest everyday input that all the runs solved."""
    runs = standings.runs[:MOST_RUNS]
    scoped = [(scope, match) for scope, matches in standings.matches.items() for match in matches
              if all(case.items for case in match)]
    panels = [max(grouped(same, lambda each: each[1][0].input).values(),
                  key=lambda found: (len(found), is_everyday(found[0][1][0]),
                                     found[0][1][0].items))
              for same in grouped(scoped, lambda each: question(each[1][0])).values()][:4]
    if len(runs) < 2 or not panels or any(len(dict(found)) < len(found) for found in panels):
        return
    rows = math.ceil(len(panels) / 2)
    canvas, foot = overlay(runs, "Throughput", "The same input for every run, on its best kernel",
                           0.5 + rows * (1.35 + 0.3 * len(runs)), WIDE_INCHES)
    described = []
    for place, found in enumerate(panels, 1):
        axes = canvas.add_subplot(rows, min(len(panels), 2), place)
        shared = [(run, [match[order] for _, match in found]) for order, run in enumerate(runs)]
        draw_clusters(axes, shared, [[scope for scope, _ in found]] * len(runs))
        bars.title_panel(axes, found[0][1][0])
        described.append(f"{question(found[0][1][0])}: {readings(shared, asked_solver)}")
    yield Plot("headline", runs, canvas, ". ".join(described), foot)


def ladders(runs: Sequence[Run]) -> Iterator[Plot]:
    for name, shared in shared_topics(runs, bars.ladder_topics).items():
        first = shared[0][1][0]
        yield cluster_plot(name, f"Ladder: {question(first)}", input_of(first), shared,
                           asked_solver)


def patterns(runs: Sequence[Run]) -> Iterator[Plot]:
    for name, shared in shared_topics(runs, bars.pattern_topics).items():
        first = shared[0][1][0]
        yield cluster_plot(name, f"Patterns: {question(first)}",
                           f"{shape(first)}, on each run's best kernel",
                           [(run, best_cases(cases)) for run, cases in shared],
                           bars.pattern_of)


# ---- Curves ----

def caches(runs: Sequence[Run]) -> Iterator[Plot]:
    for name, shared in shared_topics(runs, curves.cache_topics).items():
        first = shared[0][1][0]
        best = [(run, best_cases(cases)) for run, cases in shared]
        threads = "1 thread" if first.asked_threads == "1" else "all threads"
        canvas, foot = overlay(runs_of(shared), f"Working set: {question(first)}",
                               f"{first.cells}, {first.pattern}, {threads}. Dotted: the caches.",
                               3.6, notes=[cases[0].kernel for _, cases in best])
        axes = canvas.subplots()
        for run, cases in best:
            curves.draw_by_size(axes, cases, color=run_colour(run), marker=run_marker(run))
        curves.label_by_size(axes, first, runs_of(shared))
        yield Plot(name, runs_of(shared), canvas, f"{question(first)}, {threads}: the throughput "
                   f"of {', '.join(run.name for run, _ in shared)} against the input's size", foot)


def scaling_plot(kind: scaling.Scaling, name: str, panels: Sequence[Shared]) -> Plot:
    runs = runs_of(each for shared in panels for each in shared)
    columns = min(len(panels), 4)
    rows = math.ceil(len(panels) / columns)
    canvas, foot = overlay(runs, kind.title, kind.detail, 0.6 + 2.7 * rows,
                           WIDE_INCHES if columns > 2 else 6)
    described = []
    for place, shared in enumerate(panels, 1):
        axes = canvas.add_subplot(rows, columns, place, sharey=(canvas.axes or [None])[0])
        for run, points in shared:
            scaling.draw_by_workers(axes, kind, points, color=run_colour(run),
                                    marker=run_marker(run))
            described.append(f"{run.label}, {scaling.reading(kind, points)}")
        first = shared[0][1][0]
        axes.set_title(f"{plain(question(first), 32)}\n{plain(shape(first), 32)}", loc="left",
                       size=9, color=INK)
    for axes in canvas.axes:
        scaling.label_by_workers(axes, kind, [points for shared in panels for _, points in shared])
    return Plot(name, runs, canvas, f"{kind.description} {'; '.join(described)}", foot)


def best_curves(kind: scaling.Scaling, run: Run) -> dict[str, list[Case]]:
    """For each input that a curve starts from, that of the run's best kernel."""
    def start(curve: scaling.Curve) -> str:
        return f"{curve.series} {curve.points[0].input} {kind.topic(curve.points[0])}"

    best = {}
    for key, same in grouped(kind.curves(run), start).items():
        firsts = [curve.points[0] for curve in same]
        best[key] = same[firsts.index(best_cases(firsts)[0])].points
    return best


def scalings(runs: Sequence[Run]) -> Iterator[Plot]:
    """A panel for each input of a run's own plot."""
    for kind in scaling.SCALINGS:
        panels = shared_topics(runs, partial(best_curves, kind)).values()
        for name, same in grouped(panels, lambda shared: kind.topic(shared[0][1][0])).items():
            yield scaling_plot(kind, name, same[:MOST_PANELS])
