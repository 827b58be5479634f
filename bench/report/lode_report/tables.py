"""The page's tables: every case, the cases that runs share, the roofs and the machine record."""
from __future__ import annotations

from typing import Callable, Iterable, NamedTuple, Sequence

from .estimate import Estimate
from .markup import Html, element
from .results import Case, Fact, Run
from .words import (asked_solver, counted, duration, figure, grouped, input_of, kernel_of, memory,
                    part_title, question, span, throughput, times)

# As in lode bench, which warns of rows that spread more.
NOISY_SPREAD = 0.05

FACT_TITLES = {
    "clock_hertz": "Measured clock", "counters": "Hardware counters",
    "isa_limit": "Limit on instruction sets",
    "cpu": "CPU", "cpu_id": "CPU id", "numa_nodes": "NUMA nodes", "l1_bytes": "L1 data cache",
    "l2_bytes": "L2 cache", "l3_bytes": "L3 cache", "l3_caches": "L3 caches",
    "l3_total_bytes": "L3 caches together",
    "memory_bytes": "Memory", "cpu_quota": "CPU quota", "openmp": "OpenMP", "mpi": "MPI",
    "version": "lode version", "run_seconds": "Length of the run",
    "steal_seconds": "Taken by the hypervisor", "other_cpu_seconds": "Used by other programs",
}


class Column(NamedTuple):
    title: str
    meaning: str
    text: Callable[[Case], str]


def percent(share: float) -> str:
    return f"{100 * share:.{1 if share < 0.1 else 0}f}%" if share else ""


def if_known(value: float) -> str:
    return figure(value) if value else ""


def time_span(case: Case) -> str:
    if not case.speed.has_interval:
        return ""
    return f"{duration(case.low_seconds)} – {duration(case.high_seconds)}"


COLUMNS = (
    Column("Ranks", "MPI processes.", lambda case: str(case.ranks or "")),
    Column("Threads", "The threads that the solve used, in each rank if there are ranks.",
           lambda case: str(case.threads)),
    Column("Time", "The median wall time of one whole solve.",
           lambda case: duration(case.seconds)),
    Column("Interval", "Holds the true median 95 times in 100.", lambda case: time_span(case)),
    Column("Spread", "How far repetitions differ. Over 5% it is marked noisy.",
           lambda case: "noisy " * (case.spread > NOISY_SPREAD) + percent(case.spread)),
    Column("Throughput", "Cells or fish a second: G is 10⁹, and M is 10⁶.",
           lambda case: throughput(case)),
    Column("Per cycle", "Cells or fish per cycle, for each thread.",
           lambda case: if_known(case.items_a_cycle)),
    Column("Bound by", "Arithmetic, or where the input comes from. Empty if that is unclear.",
           lambda case: case.bound),
    Column("IPC", "Instructions a cycle, by the hardware counters.",
           lambda case: if_known(case.cycles and case.instructions / case.cycles)),
    Column("Cache misses", "Of the last cache, in one solve.",
           lambda case: if_known(case.cache_misses)),
    Column("Speed-up", "Over the kernel named beside it, on the same input.",
           lambda case: f"{figure(case.speedup)}× {case.baseline}" if case.speedup else ""),
    Column("Share of roof", "Of the lower roof: reading the input, or the fewest operations.",
           lambda case: f"{percent(case.roof_share)} {case.roof}" if case.roof_share else ""),
    Column("In MPI", "The part of the time spent sending, and waiting for other ranks.",
           lambda case: percent(case.communication_seconds / case.seconds)),
)


def table(titles: Iterable[str], rows: Iterable[Html], kind: str = "figures") -> Html:
    """In a box of its own, which scrolls sideways on a narrow screen."""
    head = element("thead", element("tr", (element("th", title, scope="col") for title in titles)))
    return element("div", element("table", head, element("tbody", rows), class_=kind),
                   class_="scroll", tabindex="0")


def row(title: str, cells: Iterable[str], hint: str | None = None, kind: str | None = None) -> Html:
    return element("tr", element("th", title, scope="row", title=hint),
                   (element("td", cell, class_="noisy" if cell.startswith("noisy") else None)
                    for cell in cells), class_=kind)


def group_row(title: str, width: int) -> Html:
    return element("tr", element("th", title, colspan=str(width), scope="rowgroup"), class_="input")


def rows_by_input(cases: Sequence[Case], width: int,
                  row_of: Callable[[Case], Html]) -> Iterable[Html]:
    for same in grouped(cases, lambda case: (case.workload, case.task)).values():
        yield group_row(f"{question(same[0])}: {input_of(same[0])}", width)
        yield from map(row_of, same)


def columns_for(runs: Sequence[Run]) -> list[Column]:
    return [column for column in COLUMNS
            if any(column.text(case) for run in runs for case in run.cases)]


def cases_table(run: Run) -> Html:
    columns = columns_for([run])

    def row_of(case: Case) -> Html:
        return row(kernel_of(case), (column.text(case) for column in columns), hint=case.name)

    return table(["Kernel", *(column.title for column in columns)],
                 rows_by_input(run.cases, 1 + len(columns), row_of))


def column_meanings(runs: Sequence[Run]) -> Html:
    return element("dl", *([element("dt", column.title), element("dd", column.meaning)]
                           for column in columns_for(runs)))


def with_span(text: str, estimate: Estimate) -> Html:
    return element("span", text, element("small", span(estimate), class_="faint"))


def scores_table(runs: Sequence[Run]) -> Html:
    """Of runs with one version of the score."""
    def rows() -> Iterable[Html]:
        for scope in dict.fromkeys(scope for run in runs for scope in run.scores):
            columns = [{"Score": score.total, **score.parts} if (score := run.scores.get(scope))
                       else {} for run in runs]
            yield group_row(f"On {scope}", 1 + len(runs))
            for name in dict.fromkeys(name for column in columns for name in column):
                yield row(part_title(name), (with_span(figure(column[name].value), column[name])
                                             if name in column else "–" for column in columns))

    return table([f"Version {runs[0].score_version}", *(run.name for run in runs)], rows())


def common_cases(runs: Sequence[Run]) -> list[Case]:
    """The cases that at least two runs have, each as the first of them has it."""
    once_a_run = [case for run in runs for case in {c.name: c for c in run.cases}.values()]
    return [same[0] for same in grouped(once_a_run, lambda case: case.name).values() if same[1:]]


def comparison_table(runs: Sequence[Run]) -> Html:
    by_name = [{case.name: case for case in run.cases} for run in runs]

    def cell(first: Case, case: Case | None) -> str:
        if not case:
            return "–"
        text = throughput(case) or duration(case.seconds)
        ratio = case.speed.over(first.speed)
        return text if case is first else with_span(f"{text} ({times(ratio.value)})", ratio)

    return table(["Kernel", *(run.name for run in runs)], rows_by_input(
        common_cases(runs), 1 + len(runs), lambda case: row(
            asked_solver(case), (cell(case, cases.get(case.name)) for cases in by_name))))


def side_by_side(corner: str, runs: Sequence[Run], columns: Sequence[dict[str, str]],
                 kind: str) -> Html:
    """A column for each run, with the rows in which they differ marked."""
    rows = []
    for title in dict.fromkeys(title for column in columns for title in column):
        cells = [column.get(title, "–") for column in columns]
        rows.append(row(title, cells, kind="differs" if len(set(cells)) > 1 else None))
    return table([corner, *(run.name for run in runs)], rows, kind)


def roofs_of(run: Run) -> dict[str, str]:
    def on(threads: int) -> str:
        return counted(threads, "thread")

    reads = {f"Reading from {roof.level}, {on(roof.threads)}":
             f"{figure(roof.bytes_per_second / 1e9)} GB/s" for roof in run.read_roofs}
    sums = {f"Add and max, {roof.instruction_set}, {roof.lane_bits}-bit lanes, {on(roof.threads)}":
            f"{figure(roof.operations_per_second / 1e9)} Gop/s" for roof in run.compute_roofs}
    return {**reads, **sums}


def roofs_table(runs: Sequence[Run]) -> Html:
    return side_by_side("Roof", runs, [roofs_of(run) for run in runs], "figures")


def fact_title(key: str) -> str:
    return FACT_TITLES.get(key, key if key.isupper() else key.replace("_", " ").capitalize())


def fact_text(key: str, fact: Fact) -> str:
    if isinstance(fact, bool):
        return "yes" if fact else "no"
    if isinstance(fact, str):
        return fact
    if key.endswith("_bytes"):
        return memory(fact) if fact else "unknown"
    if key.endswith("_hertz"):
        return f"{fact / 1e9:.2f} GHz"
    if key.endswith("_seconds"):
        return f"{fact:.1f} s"
    if key == "cpu_quota":
        return f"{fact:g} CPUs" if fact else "none"
    return f"{fact:g}"


def machine_table(runs: Sequence[Run]) -> Html:
    columns = [{fact_title(key): fact_text(key, fact) for key, fact in run.facts.items()}
               for run in runs]
    return side_by_side("Fact", runs, columns, "facts")
