"""The section that explains the verdict: the split into causes, and what binds each case."""
from __future__ import annotations

import math
from typing import Iterator, Sequence

from .markup import Html, element
from .results import Case, Run
from .standings import Match, Standings
from .tables import group_row, row, table
from .words import brief_title, figure, grouped, listed, times


def factor_cell(factor: float, least: float) -> Html:
    """The further from 1, the deeper its tint, up to a factor of two."""
    if not factor:
        return element("td", "in work per cycle", class_="faint")
    size = abs(math.log(factor))
    if size < least:
        return element("td", times(factor), class_="faint")
    colour = "0,114,178" if factor > 1 else "213,94,0"
    depth = 0.08 + 0.3 * min(size / math.log(2), 1)
    return element("td", times(factor), style=f"background:rgba({colour},{depth:.2f})")


def split_rows(standings: Standings) -> Iterator[Html]:
    for scope, splits in standings.splits.items():
        yield group_row(f"On {scope}, over {standings.runs[0].name}", 2 + len(splits[0]))
        for run, factors in zip(standings.runs[1:], splits):
            yield element(
                "tr", element("th", run.name, scope="row"),
                (factor_cell(factor, standings.least_cause) for factor in factors.values()),
                element("td", element("strong", times(math.prod(filter(None, factors.values()))))))


def binding_cell(case: Case) -> Html:
    limit, work = case.bound, case.items_a_cycle
    return element("td", figure(work) + " " if work else "", element(
        "span", limit or "unclear",
        class_="bound" if limit == "arithmetic" else "bound reading" if limit else "faint"),
        title=f"{case.name} on {case.kernel_run}")


def binding_rows(standings: Standings) -> Iterator[Html]:
    def row_of(match: Match) -> Html:
        return element("tr", element("th", brief_title(match[0]), scope="row"),
                       map(binding_cell, match))

    yield row("Measured clock", (f"{run.clock / 1e9:.2f} GHz" if run.clock else "not measured"
                                 for run in standings.runs))
    for scope, matches in standings.matches.items():
        yield group_row(f"On {scope}", 1 + len(standings.runs))
        yield from map(row_of, matches)


def counters_line(runs: Sequence[Run]) -> str:
    def absence(run: Run) -> str:
        state = str(run.facts.get("counters", ""))
        return state.removeprefix("none: ") if state.startswith("none: ") else "not recorded"

    without = [run for run in runs if not any(case.cycles for case in run.cases)]
    if not without:
        return "Cycles are from the hardware counters; All cases has their other counts."
    return "No hardware counters " + " or ".join(
        f"in {listed([run.label for run in same])} ({cause})"
        for cause, same in grouped(without, absence).items()
    ) + "; cycles are time × the measured clock" * any(run.clock for run in without) + "."


def why(standings: Standings, most_open: int) -> list[Html]:
    if not any(case.bound or case.items_a_cycle for matches in standings.matches.values()
               for match in matches for case in match):
        return []
    parts = []
    if standings.splits:
        causes = next(iter(standings.splits.values()))[0]
        parts += [
            element("p", "The causes multiply to the difference. Bandwidth counts for cases bound "
                    "by L3 or memory. Cores is the gain from more threads. Work per cycle is the "
                    "remainder, so it includes the noise."),
            table(["", *(cause.capitalize() for cause in causes), "Together"],
                  split_rows(standings))]
    count = sum(map(len, standings.matches.values()))
    bindings = table(["", *(run.name for run in standings.runs)], binding_rows(standings),
                     "figures bindings")
    if count > most_open:
        bindings = element("details", element("summary", f"{count:,} cases"), bindings)
    return [*parts,
            element("p", "Cells or fish per cycle for each thread, and the bottleneck: arithmetic, "
                    "or waiting for the input to come from a cache or from memory."),
            bindings, element("p", counters_line(standings.runs))]
