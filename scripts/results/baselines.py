"""Usage: baselines.py LODE [ROUNDS]

Times lode beside what a user would otherwise write: NumPy, and the textbook loop in C, which is the
kernel `reference`. They take turns on one core and one input, and must agree on its score. Prints
their median seconds as JSON.
"""
from __future__ import annotations

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from typing import Any, Callable, NamedTuple

import numpy

Array = Any  # NumPy's own annotations differ too much between its versions
STAR = 255


def best_of_three_above(line: Array) -> Array:
    best = line.copy()
    numpy.maximum(best[1:], line[:-1], out=best[1:])
    numpy.maximum(best[:-1], line[1:], out=best[:-1])
    return best


def gold_down(grid: Array) -> int:
    line = grid[0].astype(numpy.int32)
    for row in grid[1:]:
        line = best_of_three_above(line)
        line += row
    return int(line.max())


def gold_right(grid: Array) -> int:
    return gold_down(grid.T)


def fishing(fish: Array) -> int:
    """The best fish of each run of one colour. With penalties there is no such array formula."""
    colours, values = fish[:, 0], fish[:, 1]
    starts = numpy.flatnonzero(numpy.concatenate(([True], colours[1:] != colours[:-1])))
    return int(numpy.maximum.reduceat(values, starts).sum(dtype=numpy.int64))


def starry(board: Array) -> int:
    """A score for each column and multiplier. 32 bits hold those of the board that is timed."""
    unreached = -2 ** 30
    line = numpy.zeros((board.shape[1], 1), numpy.int32)
    for row in board:
        line = best_of_three_above(line)
        stars = row == STAR
        if (line[stars, -1] >= 0).any():
            line = numpy.pad(line, ((0, 0), (0, 1)), constant_values=unreached)
        line[stars, 1:] = line[stars, :-1]
        line[stars, 0] = unreached
        multipliers = numpy.arange(1, line.shape[1] + 1, dtype=numpy.int32)
        line += numpy.outer(numpy.where(stars, 0, row), multipliers)
    return int(line.max())


class Case(NamedTuple):
    title: str
    problem: str
    size: str
    options: list[str]
    solve: Callable[[Array], int]


CASES = [
    Case("Gold Mine, swept down", "gold", "4096x4096", ["--sweep", "down"], gold_down),
    Case("Gold Mine, swept right", "gold", "4096x4096", [], gold_right),
    Case("Fishing", "fishing", "16777216", [], fishing),
    Case("Starry Field", "starry", "1024x1024", [], starry),
]


def measure(lode: str, case: Case, path: str, rounds: int) -> dict[str, object]:
    subprocess.run([lode, "gen", case.problem, "--size", case.size, "-o", path], check=True)
    array = numpy.load(path)
    case.solve(array)  # a warm-up, such as lode's kernels get
    seconds: dict[str, list[float]] = {"numpy": [], "reference": [], "auto": []}
    for _ in range(rounds):
        start = time.perf_counter()
        score = case.solve(array)
        seconds["numpy"].append(time.perf_counter() - start)
        bench = subprocess.run(
            [lode, "bench", case.problem, "--input", path, *case.options, "--threads", "1",
             "--kernel", "reference,auto", "--benchmark_repetitions=1", "--out", "-"],
            check=True, stdout=subprocess.PIPE)
        for row in json.loads(bench.stdout)["context"]["lode"]["cases"]:
            if int(row["score"]) != score:
                sys.exit(f"{case.title}: NumPy scores {score}, but lode {row['score']}")
            seconds[row["kernel"]].append(row["seconds"])
    medians = {name: statistics.median(times) for name, times in seconds.items()}
    return {"title": case.title, "size": case.size, "seconds": medians}


def main() -> None:
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    rounds = int(sys.argv[2]) if len(sys.argv) == 3 else 9
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    with tempfile.TemporaryDirectory() as folder:
        rows = [measure(sys.argv[1], case, f"{folder}/input.npy", rounds) for case in CASES]
    print(json.dumps({"numpy": numpy.__version__, "baselines": rows}, indent=1))


if __name__ == "__main__":
    main()
