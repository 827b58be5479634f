"""The page: one file with no script, whose pictures are inside it."""
from __future__ import annotations

import base64
from pathlib import Path
from typing import Callable, Iterable, Iterator, NamedTuple, Sequence

from . import bars, curves, overlays, ratios, roofline, scaling, soak, tables
from .drawing import Plot, render
from .markup import Html, element
from .opening import opening, swatch
from .results import Run
from .standings import Standings
from .why import why
from .words import counted, grouped

# A browser that honours this fetches and runs nothing, whatever the page were to hold.
POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"

# A longer table starts folded, so that the machine record below it can be found.
OPEN_ROWS = 60


class Chapter(NamedTuple):
    anchor: str
    title: str
    how_to_read: str
    of_run: Callable[[Run], Iterable[Plot]] = lambda run: ()
    # On the page, these take the place of the same topics of the runs that they show.
    of_all: Callable[[Standings, Sequence[Run]], Iterable[Plot]] = lambda standings, runs: ()


# It goes under the verdict, without a heading.
VERDICT = Chapter("verdict", "Verdict", "", soak.soaks, lambda standings, _: [
    *ratios.ratios(standings), *ratios.score_parts(standings)])

CHAPTERS = (
    VERDICT,
    Chapter("overview", "Overview",
            "Each problem on one large input. Whiskers are 95% intervals, here and below.",
            bars.headline, lambda standings, _: overlays.headline(standings)),
    Chapter("ladder", "Ladder", "One input, and its throughput at each step of optimisation.",
            bars.ladders, lambda _, runs: overlays.ladders(runs)),
    Chapter("cache", "Working set",
            "Throughput as the input outgrows each cache. Where a curve steps down, the kernel has "
            "begun to wait for its data. The marks give the size of one cache of each level.",
            curves.caches, lambda _, runs: overlays.caches(runs)),
    Chapter("scaling", "Scaling",
            "Strong scaling shares one input among more workers. Weak scaling keeps the input per "
            "worker constant. The dashed line is the ideal; a curve leaves it when workers "
            "wait for memory or for each other.",
            scaling.scalings, lambda _, runs: overlays.scalings(runs)),
    Chapter("roofline", "Roofline",
            "Slopes are how fast bytes arrive from each level, and flat lines how fast vectors add "
            "and compare. A point counts only the operations that the problem needs. One just "
            "under a slope is limited by reading, and one far below every line has room to gain.",
            roofline.rooflines),
    Chapter("patterns", "Patterns",
            "A kernel that narrows its lanes or prunes its states runs at a speed that depends on "
            "the values in the input. Adversarial patterns show its worst case.",
            bars.patterns, lambda _, runs: overlays.patterns(runs)),
)

Drawn = Sequence[tuple[Chapter, Sequence[Plot]]]


def picture(plot: Plot) -> Html:
    """As an image, an SVG keeps its ids and styles to itself."""
    data = base64.b64encode(render(plot, "svg")).decode("ascii")
    return element("img", src=f"data:image/svg+xml;base64,{data}", alt=plot.description,
                   class_="wide" if plot.figure.get_figwidth() > 8 else None)


def gallery(plots: Sequence[Plot]) -> list[Html]:
    """A topic that several runs have gets a row to itself; the rest share one."""
    topics = grouped(plots, lambda plot: plot.topic)
    rows = grouped(plots, lambda plot: plot.topic if len(topics[plot.topic]) > 1 else "")
    return [element("div", map(picture, row), class_="plots") for row in rows.values()]


def run_card(run: Run) -> Html:
    suite = f" --suite {run.facts['suite']}" if "suite" in run.facts else ""
    about = [f"{run.facts.get('program', '')}{suite}", counted(len(run.cases), "case"), run.day]
    parts = [element("h3", swatch(run), run.title), element("p", run.cpu),
             element("p", " · ".join(filter(None, about)), class_="faint")]
    if run.grade:
        parts.append(element("p", run.grade))
    if run.warnings:
        parts.append(element("ul", (element("li", text) for text in run.warnings),
                             class_="cautions"))
    if run.left_out:
        parts.append(element(
            "details", element("summary", f"{counted(len(run.left_out), 'case')} left out"),
            element("ul", (element("li", element("code", name), f": {reason}")
                           for name, reason in run.left_out))))
    return element("div", parts, class_="card")


def folded(summary: str, content: Html, is_open: bool) -> Html:
    return element("details", element("summary", summary), content, open="" if is_open else None)


def sections(standings: Standings, runs: Sequence[Run],
             drawn: Drawn) -> Iterator[tuple[str, str, list[Html]]]:
    """The anchor, title and content of each."""
    parts = [(chapter.anchor, chapter.title, [element("p", chapter.how_to_read), *gallery(plots)])
             for chapter, plots in drawn if plots and chapter is not VERDICT]
    if explanation := why(standings, OPEN_ROWS):
        # The page opens with a plot: the verdict's, or else the first chapter's.
        has_opened = any(plots for chapter, plots in drawn if chapter is VERDICT)
        parts.insert(0 if has_opened else 1, ("why", "Why", explanation))
    yield from parts
    versions = grouped((run for run in runs if run.scores), lambda run: run.score_version)
    if versions:
        yield "scores", "Scores", [element("p", "Each with its 95% interval. Higher is better."),
                                   *map(tables.scores_table, versions.values())]
    yield "runs", "Runs", [element("div", map(run_card, runs), class_="cards"),
                           *absent_plots(runs, drawn)]
    if len(runs) > 1:
        shared = len(tables.common_cases(runs))
        yield "common", "Cases in common", [
            element("p", "Each kernel is compared with itself. In brackets is its speed as a "
                    "multiple of the first run that has the case, and then the 95% interval."),
            folded(counted(shared, "case"), tables.comparison_table(runs), shared <= OPEN_ROWS),
        ] if shared else [element("p", "No two of these runs have a case in common.")]
    yield "cases", "All cases", [
        tables.column_meanings(runs),
        *(folded(f"{run.label}: {counted(len(run.cases), 'case')}", tables.cases_table(run),
                 len(run.cases) <= OPEN_ROWS) for run in runs)]
    if any(map(tables.roofs_of, runs)):
        yield "roofs", "Roofs", [element("p", "The machine's limits, measured in the same run."),
                                 tables.roofs_table(runs)]
    differences = [element("p", "Rows in which the runs differ are shaded.")] * (len(runs) > 1)
    yield "machine", "Machine", [*differences, tables.machine_table(runs)]


def absent_plots(runs: Sequence[Run], drawn: Drawn) -> list[Html]:
    """Tells a reader who expected a plot why it is not here."""
    absent = [chapter.title.lower() for chapter, plots in drawn
              if not plots and chapter is not VERDICT]
    if not absent or all(run.facts.get("program") != "lode bench" for run in runs):
        return []
    return [element("p", f"Not plotted, as their cases are missing: {', '.join(absent)}. ",
                    element("code", "lode bench --suite full"),
                    " measures what every plot needs (scaling takes two cores).", class_="faint")]


def page(standings: Standings, runs: Sequence[Run], drawn: Drawn) -> str:
    parts = list(sections(standings, runs, drawn))
    style = Path(__file__).with_name("style.css").read_text(encoding="utf-8")
    head = element(
        "head", element("meta", charset="utf-8"),
        element("meta", http_equiv="Content-Security-Policy", content=POLICY),
        element("meta", name="viewport", content="width=device-width, initial-scale=1"),
        element("title", "lode report: " + ", ".join(run.label for run in runs)),
        element("style", Html(style)))
    body = element(
        "body",
        element("nav", element("strong", "lode report"),
                (element("a", title, href=f"#{anchor}") for anchor, title, _ in parts)),
        element("header", opening(standings, runs),
                *(gallery(plots) for chapter, plots in drawn if chapter is VERDICT)),
        (element("section", element("h2", title), content, id=anchor)
         for anchor, title, content in parts))
    return f"<!DOCTYPE html>\n{element('html', head, body, lang='en')}\n"
