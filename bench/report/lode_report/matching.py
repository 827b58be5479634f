"""The cases that runs have in common: on each input, the best kernel that each CPU can run."""
from __future__ import annotations

from typing import Optional, Sequence

from .results import ALL_THREADS, ONE_THREAD, Case, Run
from .words import grouped

# For runs that share cases only on other numbers of threads.
AS_ASKED = "the same threads"

# In order of preference. It does not go by their times, which would favour the noisier run.
KERNELS = ("submission", "auto", "avx512", "avx2", "scalar")

# The cases of one input, one for each run.
Match = tuple[Case, ...]


def in_scope(run: Run, case: Case, scope: str) -> bool:
    asked = case.asked_threads
    if scope == ONE_THREAD:
        return asked == "1" and case.ranks <= 1
    if scope == ALL_THREADS:
        return asked in ("all", "auto") or case.workers == run.all_threads
    return True


def own_kernel(run: Run, cases: Sequence[Case]) -> Optional[Case]:
    """The case that shows what this CPU can do, if the run has it."""
    sets = str(run.facts.get("instruction_sets", "")).split()
    widest = next((kernel for kernel in KERNELS if kernel in sets), "scalar" if sets else "")
    return next((case for kernel in ("submission", "auto", widest) for case in cases
                 if case.kernel == kernel), None)


def match_input(runs: Sequence[Run], offers: Sequence[Sequence[Case]]) -> list[Match]:
    """Each run's own kernel; failing that the best that they share, or else all of those."""
    own = [case for run, cases in zip(runs, offers) if (case := own_kernel(run, cases))]
    if len(own) == len(runs):
        return [tuple(own)]
    by_kernel = [{case.kernel: case for case in cases} for cases in offers]
    shared = [kernel for kernel in by_kernel[0] if all(kernel in each for each in by_kernel)]
    chosen = [kernel for kernel in KERNELS if kernel in shared][:1] or shared
    return [tuple(each[kernel] for each in by_kernel) for kernel in chosen]


def matches(runs: Sequence[Run], scope: str) -> list[Match]:
    def key(case: Case) -> object:
        return case.input, (case.asked_threads, case.ranks) if scope == AS_ASKED else ()

    inputs = [grouped((case for case in run.cases if in_scope(run, case, scope)), key)
              for run in runs]
    return [match for shared in inputs[0] if all(shared in each for each in inputs)
            for match in match_input(runs, [each[shared] for each in inputs])]


def matches_by_scope(runs: Sequence[Run]) -> dict[str, list[Match]]:
    """The scopes that have any. Where no run has a second thread, all threads are one."""
    found = {scope: matches(runs, scope) for scope in (ONE_THREAD, ALL_THREADS)}
    if found[ONE_THREAD] and all(run.all_threads == 1 for run in runs):
        del found[ALL_THREADS]
    if not any(found.values()):
        found = {AS_ASKED: matches(runs, AS_ASKED)}
    return {scope: shared for scope, shared in found.items() if shared}


def best_cases(run: Run, cases: Sequence[Case]) -> list[Case]:
    """Of some cases of a run, those of one kernel: its own, or else the next best."""
    (first, *_), *_ = match_input([run], [cases])
    return [case for case in cases if case.kernel == first.kernel]
