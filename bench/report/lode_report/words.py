"""Numbers and cases as a reader wants to see them."""
from __future__ import annotations

import math
from typing import Callable, Hashable, Iterable, Sequence, TypeVar

from .estimate import Estimate
from .results import Case

PROBLEM_TITLES = {"gold": "Gold Mine", "fishing": "Fishing", "starry": "Starry Field"}

Item = TypeVar("Item")
Key = TypeVar("Key", bound=Hashable)


def grouped(items: Iterable[Item], key: Callable[[Item], Key]) -> dict[Key, list[Item]]:
    """Groups in the order first seen."""
    groups: dict[Key, list[Item]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups


def figure(value: float) -> str:
    """Three significant digits, without an exponent where that is reasonable."""
    if not 1e-6 <= value < 1e9:
        return f"{value:.3g}"
    decimals = 2 - math.floor(math.log10(float(f"{value:.3g}")))
    return f"{value:,.{max(decimals, 0)}f}"


def ratio_figure(value: float) -> str:
    """Near 1, a third decimal would be noise."""
    return f"{value:.2f}" if 0.1 <= value < 1 else figure(value)


def times(value: float) -> str:
    return f"{ratio_figure(value)}×"


def span(estimate: Estimate, dash: str = "–") -> str:
    """Such as "1.28–1.40", or empty without an interval."""
    ends = map(ratio_figure, (estimate.low, estimate.high))
    return dash.join(ends) if estimate.has_interval else ""


def listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def duration(seconds: float) -> str:
    for unit, size in (("s", 1.0), ("ms", 1e-3), ("µs", 1e-6)):
        if seconds >= size:
            return f"{figure(seconds / size)} {unit}"
    return f"{figure(seconds / 1e-9)} ns"


def memory(size: float) -> str:
    for power, unit in ((40, "TiB"), (30, "GiB"), (20, "MiB"), (10, "KiB")):
        if size >= 2**power:
            return f"{float(f'{size / 2**power:.3g}'):g} {unit}"
    return f"{size:g} B"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def rate_scale(case: Case) -> tuple[float, str]:
    """The size and name of a problem's unit. A Starry Field square costs far more than a cell."""
    units = {"fishing": (1e9, "Gfish/s"), "starry": (1e6, "Mcell/s")}
    return units.get(case.problem, (1e9, "Gcell/s"))


def rate_in_units(case: Case) -> Estimate:
    return case.speed.times(case.items / rate_scale(case)[0])


def throughput(case: Case) -> str:
    scale, unit = rate_scale(case)
    return f"{figure(case.rate / scale)} {unit}" if case.items else ""


def part_title(name: str) -> str:
    """Of a part of a score."""
    return PROBLEM_TITLES.get(name, name)


def question(case: Case) -> str:
    """Such as "Gold Mine, swept down"."""
    parts = [PROBLEM_TITLES.get(case.problem, case.problem)]
    if case.sweep:
        parts.append(f"swept {case.sweep}")
    if case.goal == "min":
        parts.append("smallest sum")
    if case.task == "path":
        parts.append("with the path")
    return ", ".join(parts)


def topic(case: Case) -> str:
    """The question as part of a file's name, such as "gold-down"."""
    unusual = [word for word in (case.goal, case.task) if word in ("min", "path")]
    return "-".join(filter(None, [case.problem, case.sweep, *unusual]))


def shape(case: Case) -> str:
    size = f"{case.rows:,} fish" if case.problem == "fishing" else f"{case.rows} × {case.cols}"
    return f"{case.count:,} of {size}" if case.count > 1 else size


def input_of(case: Case) -> str:
    """Such as "512 × 1024, u8, uniform (512 KiB)"."""
    described = ", ".join(filter(None, [shape(case), case.cells, case.pattern]))
    return f"{described} ({memory(case.input_bytes)})"


def is_everyday(case: Case) -> bool:
    return (case.pattern, case.cells) == ("uniform", "u8") and case.goal != "min"


def brief_title(case: Case) -> str:
    """The question and the input, without the usual cells and pattern."""
    if case.level:
        return f"{question(case)}: {case.cells} from {case.level}"
    size = f"{shape(case)} ({memory(case.input_bytes)})"
    return f"{question(case)}: {size if is_everyday(case) else input_of(case)}"


def kernel_of(case: Case) -> str:
    """What `auto` chose is worth knowing; that `autovec` ran as `autovec-avx2` is a detail."""
    chosen = case.kernel == "auto" and case.kernel_used
    return f"auto ({case.kernel_used})" if chosen else case.kernel


def solver_of(case: Case) -> str:
    """The kernel and, if more than one, its ranks and threads."""
    parts = [kernel_of(case)]
    if case.ranks > 1:
        parts.append(counted(case.ranks, "rank"))
    if case.threads > 1:
        parts.append(counted(case.threads, "thread"))
    return ", ".join(parts)


def asked_solver(case: Case) -> str:
    """Two machines differ in what `auto` and "all threads" mean, so this says what was asked."""
    parts = [case.kernel, f"{case.ranks} ranks" * (case.ranks > 1),
             f"{case.asked_threads} threads" * (case.asked_threads != "1")]
    return ", ".join(filter(None, parts))
