"""How fast each run is, on one footing: their scores, or else the cases that they share."""
from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Sequence

from .estimate import Estimate, geometric_mean
from .matching import Match, matches_by_scope
from .results import Run

# A row's interval comes from repetitions within one process, and misses what differs between runs:
# where the pages fell, and the state of the machine. A ratio of two runs allows this much for it.
BETWEEN_RUNS = 0.05


@dataclass(frozen=True)
class Standings:
    """The lists, and each match, are in the order of `runs`. The first run is the baseline."""
    runs: list[Run]
    by_score: bool
    speeds: dict[str, list[Estimate]]
    matches: dict[str, list[Match]]

    def ratio(self, scope: str, run: int, over: int = 0) -> Estimate:
        return self.speeds[scope][run].over(self.speeds[scope][over])

    def ranking(self, scope: str) -> list[int]:
        return sorted(range(len(self.runs)), key=lambda run: -self.speeds[scope][run].value)


def scored_scopes(runs: Sequence[Run]) -> list[str]:
    if len({run.score_version for run in runs}) > 1:
        return []
    return [scope for scope in runs[0].scores if all(scope in run.scores for run in runs)]


def speed_of(matches: Sequence[Match], run: int) -> Estimate:
    mean = geometric_mean([match[run].speed for match in matches])
    return mean.widened(BETWEEN_RUNS / math.sqrt(2))


def measure(runs: list[Run]) -> Standings:
    matches = matches_by_scope(runs)
    scopes = scored_scopes(runs)
    if not scopes:
        return Standings(runs, False, {scope: [speed_of(shared, run) for run in range(len(runs))]
                                       for scope, shared in matches.items()}, matches)
    # What explains the scores is the cases that they are made of.
    scored = matches_by_scope([run.only("score") for run in runs]) or matches
    return Standings(runs, True, {scope: [run.scores[scope].total for run in runs]
                                  for scope in scopes}, scored)


def comparable(runs: Sequence[Run]) -> list[Run]:
    """The largest group that can stand on one footing, gathered in the order given."""
    if scored_scopes(runs) or matches_by_scope(runs):
        return list(runs)
    groups: list[list[Run]] = []
    for run in runs:
        for group in groups:
            if scored_scopes([*group, run]) or matches_by_scope([*group, run]):
                group.append(run)
                break
        else:
            groups.append([run])
    return max(groups, key=len)


def standings_of(runs: Sequence[Run]) -> Standings:
    """Of two runs the slower is the baseline, so that the ratios read as the verdict does."""
    standings = measure(comparable(runs))
    if len(standings.runs) == 2:
        if math.prod(standings.ratio(scope, 1).value for scope in standings.speeds) < 1:
            return measure(standings.runs[::-1])
    return standings
