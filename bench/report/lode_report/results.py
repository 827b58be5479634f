"""The runs that lode hands over. It has checked every value for its type and a plottable size."""
from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass
from typing import Any, Union

from .estimate import Estimate

Fact = Union[str, int, float, bool]

# The two scopes in which machines are compared.
ONE_THREAD, ALL_THREADS = "one thread", "all threads"


class ReportError(Exception):
    """The one message that explains why there is no report."""


def printable(text: str) -> str:
    """Replaces controls and direction overrides, and what a CI system would take for a command."""
    text = re.sub(r"^(\s*):(?=:)|#(?=#(?:vso)?\[)", "\\1\ufffd", text)
    return "".join("\ufffd" if unicodedata.category(c).startswith("C") else c for c in text)


@dataclass(frozen=True)
class Case:
    """One row of a result file. A figure that the file lacks is 0, and a word is empty."""
    name: str
    workload: str
    series: list[str]
    problem: str
    kernel: str
    threads: int
    seconds: float
    bound: str  # "arithmetic", where the input comes from, or empty if that is unclear
    items_a_cycle: float  # for each thread
    preference: int  # the lower, the better its kernel stands for what the CPU can do
    level: str = ""
    sweep: str = ""
    goal: str = ""
    cells: str = ""
    pattern: str = ""
    task: str = ""
    kernel_used: str = ""
    baseline: str = ""
    roof: str = ""
    score: str = ""
    rows: int = 0
    cols: int = 0
    count: int = 0
    ranks: int = 0
    items: int = 0
    input_bytes: int = 0
    scratch_bytes: int = 0
    low_seconds: float = 0
    high_seconds: float = 0
    cycles: float = 0
    instructions: float = 0
    cache_misses: float = 0
    spread: float = 0
    speedup: float = 0
    roof_share: float = 0
    read_roof: float = 0
    operations: float = 0
    communication_seconds: float = 0

    @property
    def input(self) -> tuple[str, str, str]:
        """What was solved. Two files of one name and size are told apart by their answers."""
        return self.workload, self.task or "score", self.score

    @property
    def kernel_run(self) -> str:
        return self.kernel_used or self.kernel

    @property
    def asked_threads(self) -> str:
        """A number, "all" or "auto". A small input may use fewer."""
        _, found, asked = self.name.rpartition("/threads:")
        return asked if found else str(self.threads)

    @property
    def workers(self) -> int:
        return self.threads * max(self.ranks, 1)

    @property
    def speed(self) -> Estimate:
        """Solves a second."""
        time = Estimate.between(self.seconds, self.low_seconds, self.high_seconds)
        return Estimate(1 / self.seconds, time.up, time.down)

    @property
    def rate(self) -> float:
        """Cells or fish a second."""
        return self.items / self.seconds

    @property
    def read_roof_rate(self) -> float:
        """The rate of a solve that took as long as reading its input."""
        return self.read_roof * self.items / self.input_bytes if self.input_bytes else 0


@dataclass(frozen=True)
class ReadRoof:
    level: str
    threads: int
    bytes_per_second: float


@dataclass(frozen=True)
class ComputeRoof:
    instruction_set: str
    lane_bits: int
    threads: int
    operations_per_second: float


@dataclass(frozen=True)
class Score:
    total: Estimate
    parts: dict[str, Estimate]


@dataclass(frozen=True)
class SoakPoint:
    seconds: float = 0
    score: float = 0
    clock_hertz: float = 0


@dataclass(frozen=True)
class SoakCpu:
    cpu: int
    slow: bool
    relative: float = 0


@dataclass(frozen=True)
class Run:
    """One result file."""
    label: str  # "mine"
    design: str  # "Zen 4"
    name: str  # "Zen 4 (mine)"
    limits: str  # how the run was kept from using the whole CPU, or empty
    title: str  # the name and the limits
    place: int  # on the command line, from 0
    all_threads: int
    score_version: int
    scores: dict[str, Score]  # by scope
    facts: dict[str, Fact]
    grade: str  # of a submission, or empty
    cases: list[Case]
    read_roofs: list[ReadRoof]
    compute_roofs: list[ComputeRoof]
    warnings: list[str]
    left_out: list[tuple[str, str]]
    soak_points: list[SoakPoint]
    soak_cpus: list[SoakCpu]

    @property
    def cpu(self) -> str:
        return str(self.facts.get("cpu", "unknown CPU"))

    @property
    def day(self) -> str:
        return str(self.facts.get("date", ""))[:len("2000-01-01")]

    @property
    def clock(self) -> float:
        """Measured, in hertz."""
        return self.number("clock_hertz")

    def number(self, key: str) -> float:
        """A fact that counts something, or 0. Facts alone are unchecked."""
        fact = self.facts.get(key, 0)
        return fact if isinstance(fact, (int, float)) and fact >= 1 else 0

    def cache_bytes(self, level: int) -> float:
        return self.number(f"l{level}_bytes")

    def series(self, name: str) -> list[Case]:
        return [case for case in self.cases if name in case.series]


def made_printable(value: Any) -> Any:
    if isinstance(value, dict):
        return {printable(key): made_printable(member) for key, member in value.items()}
    if isinstance(value, list):
        return [made_printable(entry) for entry in value]
    return printable(value) if isinstance(value, str) else value


def unpack(kind: Any, members: dict[str, Any]) -> Any:
    """A dataclass, from those members that it has a field for."""
    return kind(**{key: members[key] for key in kind.__dataclass_fields__ if key in members})


def unpack_score(score: dict[str, Any]) -> Score:
    def estimate(of: dict[str, Any]) -> Estimate:
        return Estimate.between(of["value"], of.get("low", 0), of.get("high", 0))

    return Score(estimate(score), {part["name"]: estimate(part) for part in score["parts"]})


def unpack_run(run: dict[str, Any], place: int) -> Run:
    context, record = run["context"], run["context"]["lode"]
    placement, soak = record.get("placement", {}), record.get("soak", {})
    facts = {"program": record.get("program"), "suite": record.get("suite"),
             "date": context.get("date"), "host": context.get("host_name"),
             "pinning": placement.get("policy"), "core_kind": placement.get("core_kind"),
             **run["facts"]}
    cases = [unpack(Case, {**case, "input_bytes": case.get("bytes", 0)})
             for case in record["cases"]]
    score = record.get("score", {})
    return Run(
        **{key: run[key] for key in ("label", "design", "name", "limits", "title", "grade")},
        place=place, cases=cases, all_threads=run["all_threads"],
        score_version=score.get("version", 0),
        scores={scope: unpack_score(score[key])
                for scope, key in ((ONE_THREAD, "one_thread"), (ALL_THREADS, "all_threads"))
                if "value" in score.get(key, {})},
        facts={key: fact for key, fact in facts.items() if fact not in (None, "")},
        warnings=record["warnings"],
        soak_points=[unpack(SoakPoint, point) for point in soak.get("points", [])],
        soak_cpus=[unpack(SoakCpu, cpu) for cpu in soak.get("cpus", [])],
        read_roofs=[unpack(ReadRoof, roof) for roof in record["roofs"]["read"]],
        compute_roofs=[unpack(ComputeRoof, roof) for roof in record["roofs"]["compute"]],
        left_out=[(each.get("name", ""), each.get("reason", "")) for each in record["left_out"]])
