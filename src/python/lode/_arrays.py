"""From whatever a caller passes to the arrays that the C core takes."""
from __future__ import annotations

import numbers
import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

STAR = 255

# The types that the core reads or converts by itself.
PLAIN_TYPES = frozenset(map(np.dtype, "?bBhHiIlLqQfd"))


def has_masked_values(given: object) -> bool:
    """np.asarray() would drop the masks, also those of arrays in a list."""
    if not isinstance(given, (list, tuple)):
        return hasattr(given, "mask") and bool(np.any(getattr(given, "_mask", False)))
    return bool(given) and hasattr(given[0], "__len__") and any(map(has_masked_values, given))


def as_array(given: object, name: str) -> NDArray[Any]:
    """An array of one of the plain types, which is a copy only if it has to be."""
    if has_masked_values(given):
        raise ValueError(f"{name} has masked values: fill them in with .filled(). In a grid of "
                         'floats a wall is np.inf for goal="min", and -np.inf for "max"')
    array = np.asarray(given)
    # NumPy makes floats of a list of whole numbers that mixes uint64 with signed ones.
    if array.dtype.kind == "O" or (isinstance(given, (list, tuple)) and array.dtype == np.float64
                                   and np.any((abs(array) >= 2.0 ** 53) & (array <= 2.0 ** 64)
                                              & (array >= -2.0 ** 63))):
        array = from_objects(np.array(given, object), name)
    if array.dtype in PLAIN_TYPES:
        return array
    if array.dtype.kind not in "iuf":
        raise TypeError(f"{name} must hold real numbers, not {array.dtype}")
    if array.dtype.kind != "f":
        return array.astype(array.dtype.newbyteorder("="))
    return as_floats(array, name)


def as_floats(array: NDArray[Any], name: str) -> NDArray[Any]:
    """A finite value must not become an infinity, which is a wall."""
    with np.errstate(over="ignore"):
        floats: NDArray[Any] = array.astype(np.float32 if array.itemsize <= 4 else np.float64)
    infinite = np.isinf(floats)
    if np.any(array[infinite] != floats[infinite]):
        raise OverflowError(f"{name} has a value that is too large for a float64")
    return floats


def from_objects(array: NDArray[Any], name: str) -> NDArray[Any]:
    """Whole numbers stay whole, so that one which is too large is refused and not rounded."""
    for item in array.flat:
        if not isinstance(item, numbers.Number):
            raise TypeError(f"{name} must hold real numbers, not {type(item).__name__}")
    if not all(isinstance(item, numbers.Integral) for item in array.flat):
        return as_floats(array, name)
    whole: NDArray[Any] = np.array(np.clip(array, -2 ** 62, 2 ** 62), np.int64)
    return whole


def as_grids(given: object, name: str) -> NDArray[Any]:
    array = as_array(given, name)
    if array.ndim not in (2, 3):
        raise ValueError(f"{name} must have 2 dimensions, or 3 for a batch, not {array.ndim}")
    return array


def as_list(given: object, name: str) -> NDArray[Any]:
    array = as_array(given, name)
    if array.ndim != 1:
        raise ValueError(f"{name} must have 1 dimension, not {array.ndim}")
    return array


def read_square(text: str) -> int:
    if text == "*":
        return STAR
    if not re.fullmatch("[0-9]{1,3}", text) or int(text) >= STAR:
        raise ValueError(f"{text!r} is neither a star nor a whole number from 0 to {STAR - 1}")
    return int(text)


def read_boards(given: object) -> object:
    """Turns rows of text into lists of squares, and leaves anything else as it is."""
    if isinstance(given, str):
        given = given.strip().splitlines()
    if isinstance(given, np.ndarray) and given.dtype.kind == "U":
        given = given.tolist()
    if not isinstance(given, (list, tuple)) or not given:
        return given
    if not all(isinstance(row, str) for row in given):
        nests_text = isinstance(given[0], (list, tuple)) and any(
            isinstance(row, str) for row in given[0][:1])
        if nests_text and all(len(str(square)) == 1 for row in given for square in row):
            return [[read_square(str(square)) for square in row] for row in given]
        return [read_boards(board) for board in given] if nests_text else given
    rows = [row.replace(",", " ").split() for row in given]
    if all(len(row) == 1 for row in rows):
        rows = [list(row[0]) for row in rows]
    if len({len(row) for row in rows}) > 1:
        raise ValueError("the board's rows must all be equally long")
    return [[read_square(square) for square in row] for row in rows]
