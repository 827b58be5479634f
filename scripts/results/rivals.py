"""The fastest Numba loops that we know for each problem, for baselines.py.

Their inner loops take slices and count from zero, so that Numba drops its test for a negative
index and LLVM vectorises them. Callers pass the scratch memory, so none is allocated in the time.
"""
from __future__ import annotations

import importlib
from typing import Any, Callable

import numpy as np

Array = Any  # NumPy's own annotations differ too much between its versions
numba = importlib.import_module("numba")  # which has no annotations
Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]
compiled: Decorator = numba.njit(fastmath={"nnan", "nsz"})
uncounted: Decorator = numba.njit(fastmath={"nnan", "nsz"}, _nrt=False)  # it counts no references

STAR = 255
STRIP = 64


@uncounted
def step_sums(above: Array, line: Array, cells: Array) -> None:
    middle, right = above[1:], above[2:]
    for i in range(len(cells)):
        line[i] = cells[i] + min(min(above[i], right[i]), middle[i])


@uncounted
def step_moves(above: Array, line: Array, cells: Array, moves: Array) -> None:
    middle, right = above[1:], above[2:]
    for i in range(len(cells)):
        first = min(above[i], middle[i])
        moves[i] = np.int8(1) if right[i] < first else -np.int8(above[i] < middle[i])
        line[i] = cells[i] + min(first, right[i])


@uncounted
def path_by_table(cells: Array, table: Array, path: Array) -> Any:
    """The smallest sum down. The table has a column of infinities on each side."""
    rows, cols = cells.shape
    for i in range(cols):
        table[0, i + 1] = cells[0, i]
    for row in range(1, rows):
        step_sums(table[row - 1], table[row, 1:], cells[row])
    place = np.argmin(table[rows - 1])
    score = table[rows - 1, place]
    for row in range(rows - 1, -1, -1):
        centre = place
        place = centre - 1 if table[row, centre - 1] < table[row, place] else place
        place = centre + 1 if table[row, centre + 1] < table[row, place] else place
        path[row] = place - 1
    return score


@compiled
def path_by_moves(cells: Array, moves: Array, path: Array) -> Any:
    """The same with two lines and a byte a cell, which is less to write to memory."""
    rows, cols = cells.shape
    above, below = np.full(cols + 2, np.inf, cells.dtype), np.full(cols + 2, np.inf, cells.dtype)
    above[1:-1] = cells[0]
    for row in range(1, rows):
        step_moves(above, below[1:], cells[row], moves[row])
        above, below = below, above
    place = np.argmin(above[1:-1])
    score = above[place + 1]
    for row in range(rows - 1, -1, -1):
        path[row] = place
        place += moves[row, place]
    return score


@uncounted
def step_bytes(above: Array, below: Array, cells: Array) -> None:
    middle, right, line = above[1:], above[2:], below[1:]
    for i in range(len(cells)):
        line[i] = max(max(above[i], right[i]), middle[i]) + cells[i]


@compiled
def gold_down(cells: Array) -> Any:
    above, below = np.zeros(cells.shape[1] + 2, np.int32), np.zeros(cells.shape[1] + 2, np.int32)
    for row in range(len(cells)):
        step_bytes(above, below, cells[row])
        above, below = below, above
    return above.max()


@compiled
def gold_right(cells: Array) -> Any:
    """Transposes a strip of columns at a time, so that each cache line is read once."""
    rows, cols = cells.shape
    above, below = np.zeros(rows + 2, np.int32), np.zeros(rows + 2, np.int32)
    strip = np.empty((STRIP, rows + STRIP), cells.dtype)
    for left in range(0, cols, STRIP):
        for row in range(rows):
            run = cells[row, left:left + STRIP]
            for i in range(len(run)):
                strip[i, row] = run[i]
        for i in range(min(STRIP, cols - left)):
            step_bytes(above, below, strip[i, :rows])
            above, below = below, above
    return above.max()


@compiled
def fishing(colours: Array, values: Array) -> Any:
    """The best fish of each run of one colour, which is right only without penalties."""
    total, best, last = 0, 0, colours[0]
    for i in range(len(colours)):
        same: Any = -np.int64(colours[i] == last)
        total += best & ~same
        lead = (best & same) - values[i]
        best = values[i] + (lead & ~(lead >> 63))  # max() would become a branch
        last = colours[i]
    return total + best


@uncounted
def step_plane(left: Array, lower: Array, own: Array, squares: Array, multiplier: Any) -> None:
    line, right = left[1:], left[2:]
    for i in range(len(own)):
        own[i] = max(max(left[i], right[i]), line[i])
    for i in range(len(own)):
        starred, gained = lower[i], np.int32(own[i] + np.int32(squares[i] * multiplier))
        line[i] = starred if squares[i] == STAR else gained


@compiled
def starry(board: Array) -> Any:
    """A line for each multiplier that a path has reached. 32 bits hold the scores timed here."""
    rows, cols = board.shape
    unreached = np.int32(-2 ** 30)
    lines = np.full((rows + 3, cols + 2), unreached, np.int32)
    lower, own = np.empty(cols, np.int32), np.empty(cols, np.int32)
    lines[1, 1:-1] = 0
    most = 1
    for row in range(rows):
        squares = board[row]
        lower[:] = unreached
        for multiplier in range(1, most + 2):
            step_plane(lines[multiplier], lower, own, squares, np.int32(multiplier))
            lower, own = own, lower
        most += lines[most + 1].max() >= 0
    return lines[:most + 1].max()
