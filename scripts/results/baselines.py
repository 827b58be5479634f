"""Usage: PYTHONPATH=build/python baselines.py [ROUNDS]

Times lode beside its strongest rivals: the Numba loops of rivals.py, and table.c built for this
CPU. All are called from Python, take turns on one core and one array, and must agree on its score.
Prints their median seconds as JSON. Of a rival with several methods, the fastest counts.
"""
from __future__ import annotations

import ctypes
import importlib
import json
import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from typing import Any, Callable, Iterator, NamedTuple

import numpy as np
import rivals
from turns import median_seconds

lode = importlib.import_module("lode")  # only a build has all of it


class Case(NamedTuple):
    title: str
    size: str
    solvers: list[tuple[str, Callable[[], Any]]]
    memory: Any = None  # that a solver knows only by its address


def compile_table() -> Any:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([os.environ.get("CC", "cc"), "-O3", "-march=native", "-mtune=generic",
                        "-shared", "-fPIC", Path(__file__).with_name("table.c"),
                        "-o", f"{folder}/table.so"], check=True)
        function = ctypes.CDLL(f"{folder}/table.so").table_path
    function.argtypes, function.restype = [ctypes.c_size_t] * 5, ctypes.c_float
    return function


def path_case(cells: rivals.Array, table_path: Any) -> Case:
    rows, cols = cells.shape
    table, path = np.full((rows, cols + 2), np.inf, np.float32), np.empty(rows, np.intp)
    plain = np.empty_like(cells)
    addresses = cells.ctypes.data, rows, cols, plain.ctypes.data, path.ctypes.data

    def solve() -> Any:
        return lode.gold(cells, sweep="down", goal="min", path=True, threads=1)[0]

    return Case("Gold Mine, a `float32` path down", f"{rows} x {cols}", [
        ("lode", solve),
        ("numba", partial(rivals.path_by_table, cells, table, path)),
        ("numba", partial(rivals.path_by_moves, cells, np.zeros(cells.shape, np.int8), path)),
        ("table", partial(table_path, *addresses))], plain)


def cases() -> Iterator[Case]:
    random = np.random.default_rng(1)
    table_path = compile_table()
    for shape in (256, 256), (1080, 1920), (4000, 6000):
        yield path_case(random.random(shape, np.float32), table_path)
    cells = random.integers(0, 256, (4000, 6000), np.uint8)
    for sweep, rival in ("down", rivals.gold_down), ("right", rivals.gold_right):
        yield Case(f"Gold Mine, a `uint8` score {sweep}", "4000 x 6000", [
            ("lode", partial(lode.gold, cells, sweep=sweep, threads=1)),
            ("numba", partial(rival, cells))])
    fish = random.integers(0, 3, 2 ** 24, np.uint8), random.integers(1, 10, 2 ** 24, np.uint8)
    yield Case("Fishing", "16,777,216", [("lode", partial(lode.fishing, *fish, threads=1)),
                                         ("numba", partial(rivals.fishing, *fish))])
    board = random.integers(0, 10, (1024, 1024), np.uint8)
    board[random.random(board.shape) < 0.1] = rivals.STAR
    yield Case("Starry Field", "1024 x 1024", [("lode", partial(lode.starry, board, threads=1)),
                                               ("numba", partial(rivals.starry, board))])


def measure(case: Case, rounds: int) -> dict[str, object]:
    scores = [(name, solve()) for name, solve in case.solvers]
    if len({score for _, score in scores}) > 1:
        sys.exit(f"{case.title}: the scores differ: {scores}")
    medians = median_seconds([solve for _, solve in case.solvers], rounds)
    seconds: dict[str, float] = {}
    for (name, _), median in zip(case.solvers, medians):
        seconds[name] = min(median, seconds.get(name, np.inf))
    return {"title": case.title, "size": case.size, "seconds": seconds}


def main() -> None:
    if len(sys.argv) > 2:
        sys.exit(__doc__)
    rounds = int(sys.argv[1]) if len(sys.argv) == 2 else 15
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    rows = [measure(case, rounds) for case in cases()]
    print(json.dumps({"numba": rivals.numba.__version__, "baselines": rows}, indent=1))


if __name__ == "__main__":
    main()
