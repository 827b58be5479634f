"""The first screen: the verdict, its reasons and doubts, and each run's standing."""
from __future__ import annotations

from typing import Iterator, Sequence

from .drawing import MOST_RUNS, run_colour
from .estimate import Estimate
from .markup import Html, element
from .results import Run
from .standings import Standings
from .tables import table
from .words import figure, memory, span, times


def swatch(run: Run) -> Html:
    return element("span", class_="swatch", style=f"background:{run_colour(run)}")


def about(run: Run) -> str:
    caches = [f"L{level} {memory(size)}" for level in (2, 3) if (size := run.cache_bytes(level))]
    return " · ".join(filter(None, [run.limits, run.cpu * (run.cpu != run.design), *caches]))


def bar(run: Run, speed: Estimate, top: float) -> Html:
    def percent(value: float) -> str:
        return f"{100 * value / top:.1f}%"

    whisker = element("span", class_="whisker", style=(
        f"left:{percent(speed.low)};width:{percent(min(speed.high, top) - speed.low)}"))
    return element("div", element("span", style=f"width:{percent(speed.value)};"
                                  f"background:{run_colour(run)}"),
                   [whisker] * speed.has_interval, class_="bar", aria_hidden="true")


def speed_cell(standings: Standings, scope: str, run: int) -> Html:
    speeds = standings.speeds[scope]
    top = 1.02 * max(min(speed.high, 1.5 * speed.value) if speed.has_interval else speed.value
                     for speed in speeds)
    ratio = standings.ratio(scope, run)
    if not standings.by_score:
        main, aside = times(ratio.value), span(ratio) if run else "baseline"
    else:
        main = figure(speeds[run].value)
        relative = times(ratio.value) if run else "baseline" * (len(speeds) > 1)
        aside = " · ".join(filter(None, [span(speeds[run]), relative]))
    return element("td", element("strong", main), " ", element("span", aside, class_="faint"),
                   [bar(standings.runs[run], speeds[run], top)] * (len(speeds) > 1))


def standings_table(standings: Standings) -> Html:
    def row(place: int) -> Html:
        run = standings.runs[place]
        return element(
            "tr", element("th", swatch(run), element("strong", run.name),
                          element("div", about(run), class_="faint"), scope="row"),
            element("td", f"{run.clock / 1e9:.2f} GHz" if run.clock else "not measured"),
            element("td", str(run.all_threads)),
            (speed_cell(standings, scope, place) for scope in standings.speeds))

    kind = "Score" if standings.by_score else "Speed"
    return table(["Run", "Clock", "Threads", *(f"{kind} on {scope}" for scope in standings.speeds)],
                 map(row, standings.ranking(next(iter(standings.speeds)))), "standings")


def opening(standings: Standings, runs: Sequence[Run]) -> Iterator[Html]:
    verdict = standings.verdict
    yield element("h1", verdict.headline)
    yield from (element("p", reason, class_="reason") for reason in verdict.reasons)
    if verdict.doubts:
        yield element("ul", (element("li", doubt) for doubt in verdict.doubts), class_="cautions")
    if standings.by_score or len(standings.runs) > 1:
        yield standings_table(standings)
    crowded = f" The plots of several runs show the first {MOST_RUNS}." * (len(runs) > MOST_RUNS)
    yield element("p", verdict.basis + crowded, class_="faint")
