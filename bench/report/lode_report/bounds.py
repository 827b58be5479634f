"""What holds a case back, and how much it does in a cycle."""
from __future__ import annotations

import math

from .results import Case, Run

ARITHMETIC, MEMORY = "arithmetic", "memory"

# A solve that takes under twice as long as merely reading its input is waiting for that input.
READ_BOUND_SHARE = 0.5


def capacity(run: Run, level: int, threads: int) -> float:
    """Threads have a core each while there are enough, and may be spread over every last cache."""
    caches = run.number("l3_caches" if level == 3 else "cores") or 1
    return run.cache_bytes(level) * min(threads, caches)


def level_roof(run: Run, level: str, threads: int) -> float:
    return next((roof.bytes_per_second for roof in run.read_roofs
                 if (roof.level, roof.threads) == (level, threads)), 0)


def source(run: Run, case: Case) -> str:
    """Where the input comes from: "L1", "L2", "L3" or memory. Empty if the caches are unknown."""
    if not any(map(run.cache_bytes, (1, 2, 3))):
        return ""
    level = next((f"L{level}" for level in (1, 2, 3)
                  if case.input_bytes < capacity(run, level, case.threads)), MEMORY)
    # Other programs and guests share the last cache, so the speed of reading has the last word.
    halfway = math.sqrt(level_roof(run, "L3", case.threads) * level_roof(run, MEMORY, case.threads))
    return MEMORY if level == "L3" and 0 < case.read_roof < halfway else level


def read_roof(run: Run, case: Case) -> float:
    """Bytes a second: on its own input, or else on the level that holds it. 0 if unmeasured."""
    return case.read_roof or level_roof(run, source(run, case), case.threads)


def bound(run: Run, case: Case) -> str:
    """Arithmetic, or the source of the input. Empty where the measurements cannot tell."""
    roof = read_roof(run, case)
    if not roof or not case.input_bytes:
        return ""
    if case.input_bytes / case.seconds >= READ_BOUND_SHARE * roof:
        return source(run, case)
    # The read roof knows nothing of the traffic to a large table, such as the reference keeps.
    has_table = case.scratch_bytes > max(4 * case.input_bytes, capacity(run, 2, case.threads))
    return "" if has_table else ARITHMETIC


def items_a_cycle(run: Run, case: Case) -> float:
    """For each thread, by the counters or else by the measured clock. 0 without either."""
    cycles = case.cycles or case.seconds * run.clock * case.workers
    return case.items / cycles if cycles else 0
