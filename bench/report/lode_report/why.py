"""The section that explains the verdict: the split into causes, and what binds each case."""
from __future__ import annotations

import math
from typing import Iterator, Sequence

from .bounds import ARITHMETIC, bound, items_a_cycle
from .markup import Html, element
from .matching import Match
from .results import Case, Run
from .split import CAUSES, WORK, split
from .standings import Standings
from .tables import group_row, row, table
from .verdict import LEAST_CAUSE
from .words import brief_title, figure, grouped, listed, times


def factor_cell(factor: float) -> Html:
    """The further from 1, the deeper its tint, up to a factor of two."""
    size = abs(math.log(factor))
    if size < LEAST_CAUSE:
        return element("td", times(factor), class_="faint")
    colour = "0,114,178" if factor > 1 else "213,94,0"
    depth = 0.08 + 0.3 * min(size / math.log(2), 1)
    return element("td", times(factor), style=f"background:rgba({colour},{depth:.2f})")


def split_rows(standings: Standings) -> Iterator[Html]:
    for scope in standings.matches:
        yield group_row(f"On {scope}, over {standings.runs[0].name}", 2 + len(CAUSES))
        for place, run in list(enumerate(standings.runs))[1:]:
            factors = split(standings, scope, place)
            yield element(
                "tr", element("th", run.name, scope="row"),
                (factor_cell(factors[cause]) if cause in factors else
                 element("td", f"in {WORK}", class_="faint") for cause in CAUSES),
                element("td", element("strong", times(math.prod(factors.values())))))


def binding_cell(run: Run, case: Case) -> Html:
    limit, work = bound(run, case), items_a_cycle(run, case)
    return element("td", figure(work) + " " if work else "", element(
        "span", limit or "unclear",
        class_="bound" if limit == ARITHMETIC else "bound reading" if limit else "faint"),
        title=f"{case.name} on {case.kernel_run}")


def binding_rows(standings: Standings) -> Iterator[Html]:
    def row_of(match: Match) -> Html:
        return element("tr", element("th", brief_title(match[0]), scope="row"),
                       map(binding_cell, standings.runs, match))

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
    if not any(bound(run, case) or items_a_cycle(run, case)
               for matches in standings.matches.values()
               for match in matches for run, case in zip(standings.runs, match)):
        return []
    parts = []
    if len(standings.runs) > 1:
        parts += [
            element("p", "The causes multiply to the difference. Bandwidth counts where L3 or "
                    "memory binds, and cores are what more threads add. Work a cycle is what "
                    "remains, so it also takes the noise."),
            table(["", *(cause.capitalize() for cause in CAUSES), "Together"],
                  split_rows(standings))]
    count = sum(map(len, standings.matches.values()))
    bindings = table(["", *(run.name for run in standings.runs)], binding_rows(standings),
                     "figures bindings")
    if count > most_open:
        bindings = element("details", element("summary", f"{count:,} cases"), bindings)
    return [*parts,
            element("p", "Cells or fish a cycle for each thread, and what binds: arithmetic, or "
                    "waiting for the input to come from a cache or from memory."),
            bindings, element("p", counters_line(standings.runs))]
