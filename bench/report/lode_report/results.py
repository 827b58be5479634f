"""The runs that lode hands over. It has checked every value for its type and a plottable size."""
from __future__ import annotations

import json
import unicodedata
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Iterable, Union

Fact = Union[str, int, float, bool]


class ReportError(Exception):
    """The one message that explains why there is no report."""


def printable(text: str) -> str:
    """Replaces controls and direction overrides, which no output can carry."""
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
    sweep: str = ""
    goal: str = ""
    cells: str = ""
    pattern: str = ""
    task: str = ""
    kernel_used: str = ""
    baseline: str = ""
    roof: str = ""
    rows: int = 0
    cols: int = 0
    count: int = 0
    ranks: int = 0
    items: int = 0
    input_bytes: int = 0
    spread: float = 0
    speedup: float = 0
    roof_share: float = 0
    read_roof: float = 0
    operations: float = 0
    communication_seconds: float = 0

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
class Run:
    """One result file."""
    label: str
    facts: dict[str, Fact]
    partial: bool
    grade: str  # of a submission, or empty
    cases: list[Case]
    read_roofs: list[ReadRoof]
    compute_roofs: list[ComputeRoof]
    warnings: list[str]
    left_out: list[tuple[str, str]]

    @property
    def cpu(self) -> str:
        return str(self.facts.get("cpu", "unknown CPU"))

    @property
    def day(self) -> str:
        return str(self.facts.get("date", ""))[:len("2000-01-01")]

    def cache_bytes(self, level: int) -> float:
        size = self.facts.get(f"l{level}_bytes", 0)
        return size if isinstance(size, (int, float)) and size >= 1 else 0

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


def unpack_run(run: dict[str, Any], label: str) -> Run:
    context, record = run["context"], run["context"]["lode"]
    placement, grade = record.get("placement", {}), record.get("grade")
    facts = {"program": record.get("program"), "suite": record.get("suite"),
             "date": context.get("date"), "host": context.get("host_name"),
             "pinning": placement.get("policy"), "core_kind": placement.get("core_kind"),
             **run["facts"]}
    return Run(
        label=label, facts={key: fact for key, fact in facts.items() if fact not in (None, "")},
        partial=record["partial"], warnings=record["warnings"],
        grade=(f"{grade.get('submission', '')}: {grade['verdict']}, {grade.get('points', 0):.4g} "
               f"of {grade.get('most', 0):g} points") if grade else "",
        cases=[unpack(Case, {**case, "input_bytes": case.get("bytes", 0)})
               for case in record["cases"]],
        read_roofs=[unpack(ReadRoof, roof) for roof in record["roofs"]["read"]],
        compute_roofs=[unpack(ComputeRoof, roof) for roof in record["roofs"]["compute"]],
        left_out=[(each.get("name", ""), each.get("reason", "")) for each in record["left_out"]])


def unpack_runs(lines: Iterable[bytes]) -> list[Run]:
    """Labels each run by its file's name, and where names clash by its folder, then its place."""
    runs = [made_printable(json.loads(line)) for line in lines]
    paths = [Path(run["path"]) for run in runs]
    names = ["standard input" if run["path"] == "-" else Path(run["path"]).stem for run in runs]
    uses = Counter(names)
    labels = [printable(f"{path.absolute().parent.name}/{name}") if uses[name] > 1 else name
              for name, path in zip(names, paths)]
    return [unpack_run(run, f"{label} ({place})" if labels.count(label) > 1 else label)
            for place, (run, label) in enumerate(zip(runs, labels), 1)]
