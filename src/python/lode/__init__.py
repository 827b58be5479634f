"""Exact solvers for three dynamic programs: Gold Mine, Fishing and Starry Field.

Each takes any array-like of real numbers. Any number of threads may call at once.
"""
from __future__ import annotations

from typing import Any, Literal, Sequence, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arrays import PLAIN_TYPES, STAR, as_grids, as_list, read_boards

__all__ = ["STAR", "fishing", "gold", "starry"]
__version__: str = _core.version()

_GOES_DOWN = {"right": False, "down": True}
_IS_SMALLEST = {"max": False, "min": True}


@overload
def gold(cells: ArrayLike, *, sweep: Literal["right", "down"] = ...,
         goal: Literal["max", "min"] = ..., path: Literal[False] = ...,
         threads: int = ...) -> Any: ...


@overload
def gold(cells: ArrayLike, *, sweep: Literal["right", "down"] = ...,
         goal: Literal["max", "min"] = ..., path: Literal[True],
         threads: int = ...) -> tuple[Any, NDArray[np.intp]]: ...


@overload
def gold(cells: ArrayLike, *, sweep: str = ..., goal: str = ..., path: bool = ...,
         threads: int = ...) -> Any: ...


def gold(cells: ArrayLike, *, sweep: str = "right", goal: str = "max", path: bool = False,
         threads: int = 0) -> Any:
    """The best sum of a path across a grid, which moves at most one cell aside at each step.

    cells: a 2-D grid, or a 3-D batch of them. Whole numbers must fit 32 bits, and are summed
        exactly. Floats are summed in their own type, in the order of the sweep. The worst infinity
        is a wall: inf for goal="min", and -inf for "max".
    sweep: "right" goes from the first column to the last, and "down" from the top row.
    goal: "max" for the largest sum, or "min" for the smallest.
    path: whether to return (score, path). The path has its row in each column, or swept down its
        column in each row. If every path meets a wall, the score is that infinity.
    threads: the most to use. With 0, lode decides.

    The score is an int or a float. A batch gives an array of scores, and one of paths.
    Raises ValueError for NaN or the other infinity, and OverflowError for a number out of range.
    """
    try:
        down, smallest = _GOES_DOWN[sweep], _IS_SMALLEST[goal]
    except (KeyError, TypeError):
        raise ValueError('sweep must be "right" or "down", and goal "max" or "min", not '
                         f"{sweep!r} and {goal!r}") from None
    # A small grid is solved in less time than as_grids() takes.
    if not (type(cells) is np.ndarray and cells.ndim == 2 and cells.dtype in PLAIN_TYPES):
        cells = as_grids(cells, "cells")
    if cells.ndim == 2:
        if not path:
            return _core.gold(cells, None, None, threads, down, smallest)
        places = np.empty(cells.shape[not down], np.intp)
        return _core.gold(cells, None, places, threads, down, smallest), places
    floats = cells.dtype.kind == "f"
    scores: np.ndarray[Any, Any] = np.empty(len(cells), np.float64 if floats else np.int64)
    paths = np.empty((len(cells), cells.shape[1 if down else 2]), np.intp) if path else None
    _core.gold(cells, scores, paths, threads, down, smallest)
    if floats and cells.itemsize == 4:
        scores = scores.view(np.float32)[::2].copy()
    return (scores, paths) if path else scores


@overload
def fishing(colours: ArrayLike, values: ArrayLike, *, path: Literal[False] = ...,
            threads: int = ...) -> int: ...


@overload
def fishing(colours: ArrayLike, values: ArrayLike, *, path: Literal[True],
            threads: int = ...) -> tuple[int, NDArray[np.intp]]: ...


@overload
def fishing(colours: ArrayLike, values: ArrayLike, *, path: bool, threads: int = ...) -> Any: ...


def fishing(colours: ArrayLike, values: ArrayLike, *, path: bool = False, threads: int = 0) -> Any:
    """The largest total of catches from a row of fish, where no two in turn share a colour.

    colours: a whole number from 0 to 255 for each fish.
    values: a whole number of 32 bits for each fish, which may be negative.
    path: whether to return (score, the rising indices of the fish caught).
    threads: the most to use. With 0, lode decides.

    Raises ValueError for a fraction, and OverflowError for a number out of range.
    """
    colours, values = as_list(colours, "colours"), as_list(values, "values")
    caught = np.empty(len(values), np.intp) if path else None
    score, count = _core.fishing(colours, values, caught, threads)
    if caught is None:
        return score
    caught.resize(count, refcheck=False)
    return score, caught


@overload
def starry(board: ArrayLike | Sequence[str], *, path: Literal[False] = ...,
           threads: int = ...) -> Any: ...


@overload
def starry(board: ArrayLike | Sequence[str], *, path: Literal[True],
           threads: int = ...) -> tuple[Any, NDArray[np.intp]]: ...


@overload
def starry(board: ArrayLike | Sequence[str], *, path: bool, threads: int = ...) -> Any: ...


def starry(board: ArrayLike | Sequence[str], *, path: bool = False, threads: int = 0) -> Any:
    """The best path down a board, where a number scores itself times (1 + the stars so far).

    board: a 2-D grid of whole numbers from 0 to 254, with 255 for a star, or a 3-D batch of them.
        It may also be a list of strings, such as ["1*3", "456"] or ["10 * 30", "4 5 6"].
    path: whether to return (score, its column in each row).
    threads: the most to use. With 0, lode decides.

    The score is an int. A batch gives an array of scores, and one of paths.
    Raises ValueError for a fraction, and OverflowError for a number out of range.
    """
    boards = as_grids(read_boards(board), "board")
    scores = np.empty(len(boards), np.int64) if boards.ndim == 3 else None
    paths = np.empty(boards.shape[:-1], np.intp) if path else None
    only = _core.starry(boards, scores, paths, threads)
    score = only if scores is None else scores
    return (score, paths) if path else score
