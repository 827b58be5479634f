"""Which run is faster, by how much, how surely and why, in sentences."""
from __future__ import annotations

import math
import re
from typing import NamedTuple, Sequence

from .estimate import Estimate
from .results import ONE_THREAD, Run
from .split import CAUSES, WORK, split
from .standings import Standings
from .words import figure, grouped, listed, question, span, throughput, times

# A cause that moves the speed by less is not worth a mention.
LEAST_CAUSE = 0.03

# These warnings are about single rows, whose intervals show them, or are advice on a setting.
MINOR_WARNINGS = re.compile(r"Repetitions differ|The roof of|The '.*' governor")

# One design that runs one program does the same work in a cycle, to within this, if left alone.
SAME_WORK = 0.1

# A doubt about a run cannot explain a lead beyond this.
BEYOND_DOUBT = 2


class Verdict(NamedTuple):
    sentence: str
    reasons: list[str]
    basis: str
    doubts: list[str]


class Lead(NamedTuple):
    """The fastest run of a scope, and its ratio to the next."""
    scope: str
    first: int
    second: int
    ratio: Estimate
    least: float  # the lowest end of its intervals over all the others
    is_doubted: bool

    @property
    def pair(self) -> tuple[int, int]:
        return self.first, self.second

    @property
    def is_tie(self) -> bool:
        return self.ratio.has_interval and self.ratio.low <= 1

    @property
    def is_sure(self) -> bool:
        return self.least > (BEYOND_DOUBT if self.is_doubted else 1)


def doubts_of(run: Run) -> list[str]:
    return run.doubts or [text for text in run.warnings if not MINOR_WARNINGS.match(text)]


def uneven_work(standings: Standings, first: int, second: int) -> list[str]:
    """Another guest on the same core takes no time that the system counts. Only this shows it."""
    runs = standings.runs[first], standings.runs[second]
    keys = "cpu_id", "commit", "compiler", "flags"
    if not all(run.clock and "cpu_id" in run.facts for run in runs) or any(
            runs[0].facts.get(key) != runs[1].facts.get(key) for key in keys):
        return []
    work = split(standings, ONE_THREAD, first, second).get(WORK, 1)
    return [f"{listed([run.label for run in runs])} have one design and one build, yet differ "
            f"{times(max(work, 1 / work))} in work a cycle. One of them may have shared its core."
            ] * (abs(math.log(work)) > SAME_WORK and not any(run.grade for run in runs))


def lead_of(standings: Standings, scope: str) -> Lead:
    first, second, *rest = standings.ranking(scope)
    ratios = [standings.ratio(scope, first, other) for other in (second, *rest)]
    doubts = (doubts_of(standings.runs[first]) or doubts_of(standings.runs[second])
              or uneven_work(standings, first, second))
    return Lead(scope, first, second, ratios[0], min(ratio.low for ratio in ratios), bool(doubts))


def interval(estimate: Estimate, named: bool) -> str:
    if not estimate.has_interval:
        return "(no interval, so how surely is unknown)"
    return f"({'95% interval ' * named}{span(estimate, ' to ')})"


def claim(standings: Standings, lead: Lead, opening: Lead) -> str:
    first, second = (standings.runs[run].name for run in (lead.first, lead.second))
    count = len(standings.runs)
    if lead.is_tie and not opening.is_tie and lead.pair == opening.pair:
        return "they are too close to call"
    if lead.is_tie:
        return "the leaders " * (count > 2) + f"{first} and {second} are too close to call"
    verb = "is" if lead.is_sure else "looks"
    if count > 2:
        return f"{first} {verb} the fastest of {count} runs, ahead of {second}"
    return f"{first} {verb} faster than {second}"


def comparison(standings: Standings, leads: Sequence[Lead]) -> str:
    """Scopes with the same outcome share one claim."""
    def outcome(lead: Lead) -> object:
        return frozenset(lead.pair) if lead.is_tie else lead.pair

    groups = grouped(leads, outcome).values()
    clauses = []
    for same in groups:
        weakest = min(same, key=lambda lead: lead.is_sure)
        amounts = []
        for lead in same:
            ratio = standings.ratio(lead.scope, weakest.first, weakest.second)
            scope = f" on {lead.scope}" * (len(groups) == 1)
            amounts.append(f"{times(ratio.value)}{scope} {interval(ratio, lead is leads[0])}")
        clauses.append(f"on {weakest.scope}, " * (len(groups) > 1)
                       + f"{claim(standings, weakest, leads[0])}: {' and '.join(amounts)}")
    doubted = any(lead.is_doubted and not lead.is_sure for lead in leads)
    sentence = "; ".join(clauses) + ", with the doubts below" * doubted + "."
    return re.sub("^(on|the) ", lambda word: word[0].capitalize(), sentence)


def reason(standings: Standings, lead: Lead) -> str:
    factors = split(standings, lead.scope, lead.first, lead.second)
    if abs(math.log(math.prod(factors.values()) / lead.ratio.value)) > LEAST_CAUSE:
        return ""  # the cases in common are not those of the score
    merged = [cause for cause in CAUSES if cause not in factors]
    sizes = {cause: abs(math.log(factor)) for cause, factor in factors.items()}
    named = [f"{listed([*merged, WORK]) if cause == WORK else cause} {times(factors[cause])}"
             for cause in sorted(sizes, key=lambda cause: -sizes[cause])
             if sizes[cause] >= LEAST_CAUSE]
    return f"Why, on {lead.scope}: {', '.join(named)}." if named else ""


def basis(standings: Standings, runs: Sequence[Run]) -> str:
    if standings.by_score:
        return f"By the score, version {standings.runs[0].score_version}. More is faster."
    counts = listed([f"{len(shared):,} on {scope}" for scope, shared in standings.matches.items()])
    advice = "" if any(run.scores for run in runs) else (
        " 'lode bench --suite score' gives a surer answer." * any(map(is_bench, runs)))
    differ = any(len({case.kernel_run for case in match}) > 1
                 for shared in standings.matches.values() for match in shared)
    kernels = "each CPU on its widest kernel" if differ else "on the same kernels"
    return f"By the geometric mean of the cases in common ({counts}), {kernels}.{advice}"


def is_bench(run: Run) -> bool:
    return run.facts.get("program") == "lode bench"


def footing_doubts(standings: Standings, runs: Sequence[Run]) -> list[str]:
    doubts = []
    versions = grouped((run for run in runs if run.scores), lambda run: run.score_version)
    if len(versions) > 1:
        doubts.append("Scores of different versions cannot be compared: " + "; ".join(
            f"version {version} in {listed([run.label for run in same])}"
            for version, same in versions.items()) + ".")
    unscored = [run.label for run in standings.runs if not run.scores]
    if versions and unscored and len(standings.runs) > 1:
        doubts.append(f"There is no score in {listed(unscored)}, so the verdict uses none.")
    places = {run.place for run in standings.runs}
    apart = [run.label for run in runs if run.place not in places]
    if apart and len(places) > 1:
        doubts.append(f"Left out, for want of a case that all the others have: {listed(apart)}.")
    # The version of a score stands for its kernels.
    keys = {"compiler": "compiler", "flags": "compiler flags",
            **({} if standings.by_score else {"commit": "revision of lode"})}
    differing = [title for key, title in keys.items()
                 if len({run.facts[key] for run in standings.runs if key in run.facts}) > 1]
    if differing:
        doubts.append(f"The runs differ in {listed(differing)}, so a part of any difference may "
                      "be the code's and not the machine's.")
    return doubts


def run_doubts(runs: Sequence[Run]) -> list[str]:
    def of(run: Run) -> list[str]:
        return ["This run ended early, so some cases are missing."] * run.partial + doubts_of(run)

    said = grouped(((text, run.label) for run in runs for text in of(run)), lambda each: each[0])
    return [f"{listed([label for _, label in same])}: " * (len(runs) > 1) + text
            for text, same in said.items()]


def alone(standings: Standings) -> tuple[str, str]:
    """The sentence and its basis, for a run with nothing to be compared with."""
    (run,) = standings.runs
    if standings.by_score:
        scores = [f"{figure(score.value)} on {scope} {interval(score, place == 0)}"
                  for place, (scope, (score,)) in enumerate(standings.speeds.items())]
        return f"{run.name} scores {' and '.join(scores)}.", basis(standings, [run])
    if run.grade:
        return f"{run.grade}.", ""
    problems = grouped((case for case in run.cases if case.items), lambda case: case.problem)
    fastest = [max(cases, key=lambda case: case.rate) for cases in problems.values()][:4]
    peaks = listed([f"{throughput(case)} ({question(case)})" for case in fastest])
    return (f"{run.name} reaches {peaks}." if peaks else f"{run.name} has no score.",
            "These are its fastest cases. For one figure to quote, run "
            "'lode bench --suite score'." * (is_bench(run) and bool(peaks)))


def verdict_of(standings: Standings, runs: Sequence[Run]) -> Verdict:
    doubts = footing_doubts(standings, runs) + run_doubts(runs)
    if len(runs) == 1:
        sentence, footing = alone(standings)
        return Verdict(sentence, [], footing, doubts)
    if len(standings.runs) == 1:
        return Verdict("These runs cannot be compared: they have no case in common.", [],
                       "Run the same suite for each, such as 'lode bench --suite score'.", doubts)
    leads = [lead_of(standings, scope) for scope in standings.speeds]
    reasons = [reason(standings, lead) for lead in leads if not lead.is_tie]
    for pair in dict.fromkeys(tuple(sorted(lead.pair)) for lead in leads if not lead.is_tie):
        doubts += uneven_work(standings, *pair)
    return Verdict(comparison(standings, leads), list(filter(None, reasons)),
                   basis(standings, runs), doubts)
