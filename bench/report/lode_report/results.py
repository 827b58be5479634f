"""Reads result files. Whatever gets past this module has the right type and a plottable value."""
from __future__ import annotations

import json
import sys
import unicodedata
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Union

FORMAT = 1

# Wide enough for any measurement, and narrow enough that no product of a few overflows.
SMALLEST, LARGEST = 1e-24, 1e24

Fact = Union[str, int, float, bool]


class ReportError(Exception):
    """The one message that explains why there is no report."""


def printable(text: str) -> str:
    """Replaces controls, direction overrides and lone surrogates, which no output can carry."""
    return "".join("\ufffd" if unicodedata.category(c).startswith("C") else c for c in text)


@dataclass(frozen=True)
class Case:
    """One row of a result file. A figure that the file lacks is 0, and a word is empty."""
    name: str
    workload: str
    series: tuple[str, ...]
    problem: str
    sweep: str
    goal: str
    cells: str
    pattern: str
    task: str
    kernel: str
    kernel_used: str
    baseline: str
    roof: str
    rows: int
    cols: int
    count: int
    threads: int
    ranks: int
    items: float
    input_bytes: float
    seconds: float
    spread: float
    speedup: float
    roof_share: float
    read_roof: float
    compute_roof: float
    operations: float
    communication_seconds: float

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
        return size if isinstance(size, (int, float)) and 1 <= size <= LARGEST else 0

    def series(self, name: str) -> list[Case]:
        return [case for case in self.cases if name in case.series]


class Fields:
    """A JSON object, and its place in the file for messages."""

    def __init__(self, value: object, place: str) -> None:
        if not isinstance(value, dict):
            raise ReportError(f"damaged: {place} is not an object")
        # A tool that blanks a field, such as the host's name, writes null.
        self.values: dict[str, object] = {k: v for k, v in value.items() if v is not None}
        self.place = place

    def wrong(self, key: str, wanted: str) -> ReportError:
        fault = f"is not {wanted}" if key in self.values else "is missing"
        return ReportError(f"damaged: {self.place}.{key} {fault}")

    def text(self, key: str, required: bool = False) -> str:
        value = self.values.get(key, None if required else "")
        if not isinstance(value, str):
            raise self.wrong(key, "text")
        return printable(value)

    def number(self, key: str, required: bool = False) -> float:
        value = self.values.get(key, 0)
        if isinstance(value, (int, float)) and not isinstance(value, bool):
            if SMALLEST <= value <= LARGEST or (value == 0 and not required):
                return float(value)
        raise self.wrong(key, "a positive number of a plausible size")

    def whole(self, key: str, required: bool = False) -> int:
        value = self.number(key, required)
        if not value.is_integer() or value > 2**53:
            raise self.wrong(key, "a whole number of a plausible size")
        return int(value)

    def flag(self, key: str) -> bool:
        value = self.values.get(key, False)
        if not isinstance(value, bool):
            raise self.wrong(key, "true or false")
        return value

    def child(self, key: str) -> Fields:
        return Fields(self.values.get(key, {}), f"{self.place}.{key}")

    def entries(self, key: str) -> list[object]:
        value = self.values.get(key, [])
        if not isinstance(value, list):
            raise self.wrong(key, "a list")
        return value

    def children(self, key: str) -> list[Fields]:
        return [Fields(entry, f"{self.place}.{key}[{index}]")
                for index, entry in enumerate(self.entries(key))]

    def texts(self, key: str) -> list[str]:
        texts = [printable(entry) for entry in self.entries(key) if isinstance(entry, str)]
        if len(texts) < len(self.entries(key)):
            raise self.wrong(key, "a list of text")
        return texts

    def facts(self) -> dict[str, Fact]:
        """The plain values. Anything nested belongs to a later version, and is passed over."""
        return {printable(key): printable(value) if isinstance(value, str) else value
                for key, value in self.values.items()
                if isinstance(value, str)
                or (isinstance(value, (int, float)) and abs(value) <= LARGEST)}


def read_case(fields: Fields) -> Case:
    text, whole, number = fields.text, fields.whole, fields.number
    return Case(
        name=text("name", True), workload=text("workload", True),
        series=tuple(fields.texts("series")), problem=text("problem", True), sweep=text("sweep"),
        goal=text("goal"), cells=text("cells"), pattern=text("pattern"), task=text("task"),
        kernel=text("kernel", True), kernel_used=text("kernel_used"), baseline=text("baseline"),
        roof=text("roof"), rows=whole("rows"), cols=whole("cols"), count=whole("count"),
        threads=whole("threads", True), ranks=whole("ranks"), items=number("items"),
        input_bytes=number("bytes"), seconds=number("seconds", True), spread=number("spread"),
        speedup=number("speedup"), roof_share=number("roof_share"), read_roof=number("read_roof"),
        compute_roof=number("compute_roof"), operations=number("operations"),
        communication_seconds=number("communication_seconds"))


def read_grade(grade: Fields) -> str:
    if not grade.values:
        return ""
    return (f"{grade.text('submission')}: {grade.text('verdict')}, "
            f"{grade.number('points'):.4g} of {grade.number('most'):g} points")


def read_run(document: object, label: str) -> Run:
    context = document.get("context") if isinstance(document, dict) else None
    if not isinstance(context, dict) or "lode" not in context:
        kind = "Google Benchmark's JSON" if isinstance(context, dict) else "JSON"
        raise ReportError(f"not a lode result file: it is {kind} without context.lode "
                          "(write one with 'lode bench --out')")
    record = Fields(context["lode"], "context.lode")
    if record.whole("format", True) > FORMAT:
        raise ReportError(f"format {record.whole('format')} is from a newer lode: "
                          f"this one reads format {FORMAT}")
    cases = [read_case(fields) for fields in record.children("cases")]
    grade = read_grade(record.child("grade"))
    if not cases and grade:
        raise ReportError(f"it holds no cases: the submission was not timed ({grade})")
    if not cases:
        raise ReportError("it holds no cases" +
                          (": the run ended before its first" if record.flag("partial") else ""))

    about = Fields(context, "context")
    placement = record.child("placement")
    facts: dict[str, Fact] = {
        "program": record.text("program"), "suite": record.text("suite"),
        "date": about.text("date"), "host": about.text("host_name"),
        "pinning": placement.text("policy"), "core_kind": placement.text("core_kind"),
        **record.child("machine").facts()}
    roofs = record.child("roofs")
    return Run(
        label=label, facts={key: fact for key, fact in facts.items() if fact != ""},
        partial=record.flag("partial"), grade=grade, cases=cases,
        read_roofs=[ReadRoof(roof.text("level", True), roof.whole("threads", True),
                             roof.number("bytes_per_second", True))
                    for roof in roofs.children("read")],
        compute_roofs=[ComputeRoof(roof.text("instruction_set", True),
                                   roof.whole("lane_bits", True), roof.whole("threads", True),
                                   roof.number("operations_per_second", True))
                       for roof in roofs.children("compute")],
        warnings=record.texts("warnings"),
        left_out=[(entry.text("name"), entry.text("reason"))
                  for entry in record.children("left_out")])


def parse(content: bytes) -> object:
    """UTF-16 and byte order marks, as Windows shells write them, are recognised by `json`."""
    if not content.strip():
        raise ReportError("the file is empty")
    try:
        return json.loads(content)
    except json.JSONDecodeError as fault:
        if not fault.doc.lstrip().startswith(("{", "[")):
            raise ReportError("not a lode result file: it is not JSON "
                              "(write one with 'lode bench --out')") from None
        if fault.pos >= len(fault.doc.rstrip()) or fault.msg.startswith("Unterminated"):
            raise ReportError("damaged: the JSON is cut short") from None
        raise ReportError(f"damaged: not valid JSON at line {fault.lineno}, "
                          f"column {fault.colno} ({fault.msg})") from None
    except UnicodeDecodeError:
        raise ReportError("not a lode result file: it is not UTF-8 text") from None
    except (RecursionError, ValueError):
        raise ReportError("damaged: the JSON has absurd nesting or an absurd number") from None


def load(path: str) -> Run:
    name = "standard input" if path == "-" else path
    try:
        content = sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes()
        return read_run(parse(content), printable(Path(name).stem))
    except OSError as fault:
        raise ReportError(f"cannot read {name}: {fault.strerror}") from None
    except ReportError as fault:
        raise ReportError(f"{name}: {fault}") from None


def load_all(paths: list[str]) -> list[Run]:
    """Labels each run by its file's name, and where names clash by its folder, then its place."""
    runs = [load(path) for path in paths]
    uses = Counter(run.label for run in runs)
    labels = [printable(f"{Path(path).absolute().parent.name}/") + run.label
              if uses[run.label] > 1 else run.label for run, path in zip(runs, paths)]
    return [replace(run, label=f"{label} ({place})" if labels.count(label) > 1 else label)
            for place, (run, label) in enumerate(zip(runs, labels), 1)]
