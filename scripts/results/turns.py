"""Times several calls by turns, so that a change in the machine's speed reaches all of them."""
from __future__ import annotations

import statistics
import time
from typing import Any, Callable, Sequence

TURN_SECONDS = 0.02


def take_turn(call: Callable[[], Any]) -> float:
    """The seconds of one call, after another that warms the caches."""
    call()
    start, count = time.perf_counter(), 0
    while (spent := time.perf_counter() - start) < TURN_SECONDS or not count:
        call()
        count += 1
    return spent / count


def median_seconds(calls: Sequence[Callable[[], Any]], rounds: int) -> list[float]:
    turns = [[take_turn(call) for call in calls] for _ in range(rounds)]
    return [statistics.median(times) for times in zip(*turns)]
