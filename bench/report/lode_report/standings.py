"""What lode has concluded about the runs: the verdict, their speeds, and the cases they share."""
from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple, Sequence

from .estimate import Estimate
from .results import Case, Run

# The cases of one input, one for each run.
Match = tuple[Case, ...]


class Verdict(NamedTuple):
    headline: str
    reasons: list[str]
    basis: str
    doubts: list[str]


@dataclass(frozen=True)
class Standings:
    """Each dictionary is by scope. Its lists follow `runs`, whose first is the baseline."""
    verdict: Verdict
    runs: list[Run]
    by_score: bool
    speeds: dict[str, list[Estimate]]
    matches: dict[str, list[Match]]
    # For each run after the first, the factor of each cause: 0 if it is a part of the remainder.
    splits: dict[str, list[dict[str, float]]]
    least_cause: float

    def ratio(self, scope: str, run: int, over: int = 0) -> Estimate:
        return self.speeds[scope][run].over(self.speeds[scope][over])

    def ranking(self, scope: str) -> list[int]:
        return sorted(range(len(self.runs)), key=lambda run: -self.speeds[scope][run].value)


def unpack_standings(report: dict[str, Any], every_run: Sequence[Run]) -> Standings:
    def by_scope(key: str) -> list[tuple[str, Any]]:
        return [(scope["name"], scope[key]) for scope in report["scopes"] if scope[key]]

    runs = [every_run[place] for place in report["compared"]]
    return Standings(
        Verdict(**report["verdict"]), runs, report["by_score"],
        {name: [Estimate(*speed) for speed in speeds] for name, speeds in by_scope("speeds")},
        {name: [tuple(run.cases[index] for run, index in zip(runs, match)) for match in matches]
         for name, matches in by_scope("matches")},
        dict(by_scope("splits")), report["least_cause"])
