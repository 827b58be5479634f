"""Usage: PYTHONPATH=build/python floats.py [SEED [SHAPES]]

Times float32 and float64 scores beside int32 on random shapes, by turns on one core, and prints a
Markdown table of their bytes a second over those of int32. A float64 grid has half the steps, so
that all three fill the same cache.
"""
from __future__ import annotations

import importlib
import os
import statistics
import sys
from functools import partial
from typing import Any, Callable

import numpy as np
from turns import median_seconds

lode = importlib.import_module("lode")  # only a build has all of it
ROUNDS = 5

# Sweeps, then the ranges of a grid's width and cells, and the cells of a batch.
FAMILIES: dict[str, tuple[list[str], tuple[float, float], tuple[float, float], float]] = {
    "swept down, 48 to 400,000 wide": (["down"], (48, 4e5), (6e4, 6e7), 0),
    "swept right, 48 to 400,000 tall": (["right"], (48, 4e5), (6e4, 6e7), 0),
    "300 MB": (["down", "right"], (5e3, 5e4), (7.5e7, 7.5e7), 0),
    "batches of small grids": (["down", "right"], (4, 48), (16, 2304), 2e6),
    "thin, 2 to 48 across": (["down", "right"], (2, 48), (4e5, 6e7), 0),
}


def solver(cells: Any, sweep: str) -> Callable[[], Any]:
    return partial(lode.gold, cells, sweep=sweep, threads=1)


def ratios(random: Any, family: str) -> tuple[float, float]:
    sweeps, widths, sizes, batch = FAMILIES[family]
    width, size = (int(np.exp(random.uniform(*np.log(limits)))) for limits in (widths, sizes))
    steps, sweep = max(size // width, 4 if batch else 48) // 2 * 2, random.choice(sweeps).item()
    count = (int(batch) // (width * steps),) if batch else ()
    grids = [random.integers(-100, 101, count + ((length, width) if sweep == "down" else
                                                 (width, length)), np.int32).astype(kind)
             for kind, length in ((np.int32, steps), (np.float32, steps), (np.float64, steps // 2))]
    whole, single, double = median_seconds([solver(grid, sweep) for grid in grids], ROUNDS)
    return whole / single, whole / double


def main() -> None:
    if len(sys.argv) > 3:
        sys.exit(__doc__)
    seed, shapes = [*map(int, sys.argv[1:]), *[1, 24][len(sys.argv) - 1:]]
    random = np.random.default_rng(seed)
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    print("| Grids | `float32`, mean | worst | `float64`, mean | worst |\n|---|---|---|---|---|")
    for family in FAMILIES:
        types = zip(*(ratios(random, family) for _ in range(shapes)))
        print(f"| {family} |", *(f"{statistics.geometric_mean(each):.2f} | {min(each):.2f} |"
                                 for each in types), flush=True)


if __name__ == "__main__":
    main()
