"""The plots behind the verdict: each run over the baseline, case by case, and a score's parts."""
from __future__ import annotations

import math
from typing import Callable, Iterator, Sequence

from matplotlib import ticker

from .drawing import (FAINT, INK, MOST_RUNS, WASH, WIDE_INCHES, Axes, Plot, errors, label_ticks,
                      new_figure, overlay, plain, run_colour, run_marker)
from .estimate import Estimate, geometric_mean
from .results import Case
from .standings import Match, Standings
from .words import brief_title, figure, grouped, part_title, question, span, times

# By scope, then by the row's title: a ratio for each run but the baseline.
Rows = dict[str, dict[str, list[Estimate]]]

MOST_ROWS, MOST_POINTS = 30, 100

# Ever coarser titles. Inputs with the same title share a row.
TITLES: tuple[Callable[[Case], str], ...] = (
    brief_title,
    lambda case: f"{question(case)}: {case.cells}, {case.pattern}",
    question,
    lambda case: "Each case")


def case_rows(standings: Standings, others: range) -> Rows:
    def ratio(matches: Sequence[Match], run: int) -> Estimate:
        return geometric_mean([match[run].speed.over(match[0].speed) for match in matches])

    cases = [match[0] for matches in standings.matches.values() for match in matches]
    title = next(title for title in TITLES
                 if len(set(map(title, cases))) <= min(MOST_ROWS, MOST_POINTS // len(others)))
    inputs = {name: len({case.input for case in same})
              for name, same in grouped(cases, title).items()}
    return {scope: {name + f" ({inputs[name]} inputs)" * (inputs[name] > 1):
                    [ratio(same, run) for run in others]
                    for name, same in grouped(matches, lambda match: title(match[0])).items()}
            for scope, matches in standings.matches.items()}


def summary_rows(standings: Standings, others: range) -> Rows:
    rows: Rows = {}
    for scope in standings.speeds:
        total = "Score" if standings.by_score else "Geometric mean"
        rows[scope] = {total: [standings.ratio(scope, run) for run in others]}
        parts = [run.scores[scope].parts for run in standings.runs] if standings.by_score else [{}]
        for name in [name for name in parts[0] if all(name in each for each in parts)][:MOST_ROWS]:
            rows[scope][f"Score: {part_title(name)}"] = [parts[run][name].over(parts[0][name])
                                                         for run in others]
    return rows


def titles_of(rows: Rows) -> list[str]:
    return list(dict.fromkeys(title for of_scope in rows.values() for title in of_scope))


def scale_ratios(axes: Axes, ratios: Sequence[Estimate]) -> None:
    """Twice as fast lies as far from 1 as half as fast. A wild interval runs off the edge."""
    values = [1, *(ratio.value for ratio in ratios)]
    known = [ratio for ratio in ratios if ratio.has_interval]
    low = max(min(values) / 1.6, min(values + [ratio.low for ratio in known]))
    high = min(max(values) * 1.6, max(values + [ratio.high for ratio in known]))
    margin = max(1.03, (high / low)**0.04)
    axes.set(xscale="log", xlim=(low / margin, high * margin))
    locator = (ticker.MaxNLocator(6, steps=(1, 2, 5, 10)) if high < 3 * low else
               ticker.LogLocator(subs=(1, 1.5, 2, 3, 5, 7) if high < 10 * low else
                                 (1, 2, 5) if high < 300 * low else (1,), numticks=9))
    label_ticks(axes.xaxis, locator, lambda value: f"{value:g}×")
    axes.axvline(1, color=INK, linewidth=1)
    axes.grid(axis="x")


def draw_ratios(axes: Axes, standings: Standings, place: int, ratios: Sequence[Estimate]) -> None:
    for order, (run, ratio) in enumerate(zip(standings.runs[1:], ratios)):
        axes.errorbar([ratio.value], [place + 0.8 * ((order + 0.5) / len(ratios) - 0.5)],
                      xerr=errors([ratio]), color=run_colour(run), marker=run_marker(run),
                      markersize=6 if len(ratios) == 1 else 4.5, elinewidth=1.4)
    if len(ratios) == 1:
        axes.annotate(times(ratios[0].value), (1, place), xycoords=("axes fraction", "data"),
                      xytext=(40, 0), textcoords="offset points", ha="right", va="center",
                      weight="normal" if place else "bold")


def reading(ratio: Estimate) -> str:
    return times(ratio.value) + f" ({span(ratio)})" * ratio.has_interval


def ratios(standings: Standings) -> Iterator[Plot]:
    base, *runs = standings.runs[:MOST_RUNS]
    if not runs:
        return
    others = range(1, 1 + len(runs))
    summary, cases = summary_rows(standings, others), case_rows(standings, others)
    rows = {scope: {**summary[scope], **cases.get(scope, {})} for scope in summary}
    titles = list(dict.fromkeys(titles_of(summary) + titles_of(rows)))
    canvas, foot = overlay(runs, f"Speed as a multiple of {base.title}",
                           "Right of the line is faster. Whiskers are 95% intervals.",
                           1.15 + len(titles) * (0.15 + 0.06 * len(runs)), WIDE_INCHES)
    panels = canvas.subplots(1, len(rows), sharey=True, squeeze=False)[0]
    every = [ratio for of_scope in rows.values() for row in of_scope.values() for ratio in row]
    for axes, (scope, of_scope) in zip(panels, rows.items()):
        for place, title in enumerate(titles):
            draw_ratios(axes, standings, place, of_scope.get(title, []))
            if place % 2 == 0:
                axes.axhspan(place - 0.5, place + 0.5, color=WASH, linewidth=0, zorder=0)
        axes.axhline(len(titles_of(summary)) - 0.5, color=FAINT, linewidth=0.8)
        scale_ratios(axes, every)
        axes.set_title(scope.capitalize(), loc="left", size=10, weight="bold")
        axes.tick_params(axis="y", length=0)
        axes.spines["left"].set_visible(False)
    panels[0].set_yticks(range(len(titles)), [plain(title, 66) for title in titles], color=INK)
    panels[0].get_yticklabels()[0].set_weight("bold")
    panels[0].set_ylim(len(titles) - 0.5, -0.5)
    readings = "; ".join(f"{title}, {scope}: {', '.join(map(reading, row))}"
                         for scope, of_scope in rows.items() for title, row in of_scope.items())
    yield Plot("ratios", [base, *runs], canvas, f"The speed of "
               f"{', '.join(run.name for run in runs)} over {base.name}. {readings}", foot)


def score_parts(standings: Standings) -> Iterator[Plot]:
    """For a run by itself. The ratios have the parts of several."""
    if not standings.by_score or len(standings.runs) > 1:
        return
    (run,) = standings.runs
    rows = {scope: {"Score": score.total, **{part_title(name): part for name, part
                                             in list(score.parts.items())[:MOST_ROWS]}}
            for scope, score in run.scores.items()}
    canvas = new_figure(run, f"Score, version {run.score_version}",
                        "By problem, and by where the input lies. Whiskers are 95% intervals.",
                        1.5 + 0.27 * max(map(len, rows.values())), WIDE_INCHES)
    panels = canvas.subplots(1, len(rows), sharex=True, squeeze=False)[0]
    top = max(min(part.high, 1.6 * part.value) if math.isfinite(part.high) else part.value
              for parts in rows.values() for part in parts.values())
    for axes, (scope, parts) in zip(panels, rows.items()):
        bars = axes.barh(range(len(parts)), [part.value for part in parts.values()], height=0.68,
                         xerr=errors(list(parts.values())), color=run_colour(run), ecolor=INK)
        for bar in bars[1:]:
            bar.set_alpha(0.55)
        axes.bar_label(bars, [figure(part.value) for part in parts.values()], padding=4)
        axes.set_yticks(range(len(parts)), [plain(name, 24) for name in parts], color=INK)
        axes.set(xlim=(0, 1.12 * top), ylim=(len(parts) - 0.4, -0.6))
        axes.set_title(scope.capitalize(), loc="left", size=10, weight="bold")
        axes.tick_params(axis="y", length=0)
        axes.grid(axis="x")
    yield Plot("score", [run], canvas, "The score and its parts. " + "; ".join(
        f"{name}, {scope}: {figure(part.value)}"
        for scope, parts in rows.items() for name, part in parts.items()))
