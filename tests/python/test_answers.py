"""The package's answers, judged by the recurrence in NumPy, and what it refuses."""
import array
import ctypes
import itertools
import re
import tracemalloc
from decimal import Decimal
from fractions import Fraction

import lode
import numpy as np
import pytest

QUESTIONS = list(itertools.product(("down", "right"), ("max", "min")))


def lines_of(cells, sweep):
    cells = np.asarray(cells)
    cells = cells if cells.dtype.kind == "f" else cells.astype(np.int64)
    return cells if sweep == "down" else cells.T


def best_sum(cells, sweep, goal):
    better = np.maximum if goal == "max" else np.minimum
    first, *others = lines_of(cells, sweep)
    for line in others:
        padded = np.pad(first, 1, "edge")
        first = better(better(padded[:-2], padded[2:]), first) + line
    return better.reduce(first)


def check(cells, sweep, goal, **options):
    expected = best_sum(cells, sweep, goal)
    score, path = lode.gold(cells, sweep=sweep, goal=goal, path=True, **options)
    assert score == lode.gold(cells, sweep=sweep, goal=goal, **options) == expected
    assert isinstance(score, type(expected.item()))
    lines = lines_of(cells, sweep)
    assert all(abs(np.diff(path)) <= 1) and path.min() >= 0
    assert np.cumsum(lines[np.arange(len(lines)), path])[-1] == expected


def random_cells(shape, dtype):
    cells = np.random.default_rng(sum(shape)).random(shape) * 120
    return (cells if np.dtype(dtype).kind == "u" else cells - 50).astype(dtype)


@pytest.mark.parametrize("dtype", [*"?bBhHiIlLqQfd", ">i2", ">u8", ">f4", ">f8"])
@pytest.mark.parametrize("sweep, goal", QUESTIONS)
def test_every_type_in_every_layout(dtype, sweep, goal):
    cells = random_cells((41, 70), dtype)
    unaligned = np.frombuffer(b"." + cells.tobytes(), dtype, offset=1).reshape(cells.shape)
    for view in (cells, cells.T, cells[3:30, 5:44], cells.T[5:, :-3], cells[::2, ::3], unaligned,
                 cells[::-1], cells[:, ::-1], cells[:1], cells[:, 7:8], cells[:1, :1],
                 np.broadcast_to(cells[0], (9, 70)), np.broadcast_to(cells[:, :1], (41, 9))):
        check(view, sweep, goal)


@pytest.mark.parametrize("dtype", "fd")
@pytest.mark.parametrize("shape", [(1200, 1700), (2300, 1200), (20, 70000), (5, 5000), (300, 9)])
@pytest.mark.parametrize("sweep, goal", QUESTIONS)
def test_large_floats_with_walls_on_any_threads(dtype, shape, sweep, goal):
    cells = random_cells(shape, dtype)
    cells[cells > 65] = np.inf if goal == "min" else -np.inf
    for threads in 1, 3:
        check(cells, sweep, goal, threads=threads)


@pytest.mark.parametrize("dtype", "Bhilfd")
@pytest.mark.parametrize("sweep, goal", QUESTIONS)
def test_a_batch_is_its_grids(dtype, sweep, goal):
    cells = random_cells((70, 9, 13), dtype)
    for batch in cells, cells[::-2, 1:], np.asfortranarray(cells), cells[:1], cells[:0]:
        expected = [best_sum(grid, sweep, goal) for grid in batch]
        scores, paths = lode.gold(batch, sweep=sweep, goal=goal, path=True)
        assert scores.tolist() == lode.gold(batch, sweep=sweep, goal=goal).tolist() == expected
        assert scores.dtype == (dtype if dtype in "fd" else np.int64)
        assert paths.tolist() == [lode.gold(grid, sweep=sweep, goal=goal, path=True)[1].tolist()
                                  for grid in batch]


def test_array_likes():
    rows = [[1, 3, 3], [2, 1, 4], [0, 6, 4]]
    flat = array.array("h", sum(rows, []))
    for cells in (rows, tuple(map(tuple, rows)), np.array(rows, object), np.ma.array(rows),
                  memoryview(flat).cast("B").cast("h", (3, 3)), np.array(rows, np.float16),
                  np.array(rows, np.longdouble)):
        assert lode.gold(cells) == 12
    assert lode.gold([[Fraction(1, 4), 2]]) == 2.25


@pytest.mark.parametrize("dtype", "Bhifd")
def test_rows_or_columns_in_order_are_not_copied(dtype):
    cells = np.ones((1000, 1000), dtype)
    tracemalloc.start()
    for view in cells, cells.T, cells[7:, 3:-5], cells.T[7:, 3:-5], cells[::2]:
        lode.gold(view, path=True)
    in_place = tracemalloc.get_traced_memory()[1]
    lode.gold(cells[:, ::2])
    copied = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert in_place < 100_000 < copied


def test_fishing():
    assert lode.fishing([0, 1, 0, 2, 1], [3, 5, 2, 7, 4]) == 21
    score, caught = lode.fishing(np.array([7, 7, 1, 7.0]), np.array([9, -1, 9, 2])[::-1], path=True)
    assert (score, caught.tolist()) == (17, [1, 2, 3])
    score, caught = lode.fishing([], [], path=True)
    assert (score, caught.tolist()) == (0, [])


def test_starry():
    for board in ([[1, lode.STAR, 3], [4, 5, 6]], ["1*3", "456"], ["1 * 3", "4, 5, 6"],
                  "1*3\n456\n", np.array(["1*3", "456"]),
                  np.asfortranarray([[1, 255, 3], [4, 5, 6]], np.uint8)):
        score, path = lode.starry(board, path=True)
        assert (score, lode.starry(board), path.tolist()) == (12, 12, [1, 2])
    assert lode.starry([["1*3", "456"], ["123", "456"]]).tolist() == [12, 9]


@pytest.mark.parametrize("call, error, words", [
    (lambda: lode.gold([[1, 2**31]]), OverflowError, r"cells\[0, 1\] is out of range"),
    (lambda: lode.gold(np.array([[0, 0], [-2**31 - 1, 0]]).T), OverflowError, r"cells\[0, 1\]"),
    (lambda: lode.gold(np.array([[2**64 - 1]], np.uint64)), OverflowError, "out of range"),
    (lambda: lode.gold([[1, 2**63]]), OverflowError, "out of range"),
    (lambda: lode.gold([[1, 2**80]]), OverflowError, "out of range"),
    (lambda: lode.gold(np.full((1, 1), 1e300, np.longdouble) ** 2), OverflowError, "float64"),
    (lambda: lode.gold([[1, np.nan]]), ValueError, r"cells\[0, 1\] is nan"),
    (lambda: lode.gold([[[1]], [[np.inf]]]), ValueError, r"\[1, 0, 0\] is inf.* a wall is -inf"),
    (lambda: lode.gold([[-np.inf]], goal="min", path=True), ValueError, "a wall is inf"),
    (lambda: lode.gold(np.ma.masked_less([[1, 2]], 2)), ValueError, "masked"),
    (lambda: lode.gold([[[1, 2]], np.ma.masked_less([[1, 2]], 2)]), ValueError, "masked"),
    (lambda: lode.gold([[Decimal("-1e400"), Decimal(1)]]), OverflowError, "float64"),
    (lambda: lode.gold([np.uint64([2**60 + 1]), np.int64([1])]), OverflowError, "out of range"),
    (lambda: lode.gold([[1j]]), TypeError, "complex"),
    (lambda: lode.gold([["1"]]), TypeError, "real numbers"),
    (lambda: lode.gold([[None]]), TypeError, "NoneType"),
    (lambda: lode.gold([1, 2]), ValueError, "2 dimensions"),
    (lambda: lode.gold([[]]), ValueError, "at least one"),
    (lambda: lode.gold([[1]], sweep="up"), ValueError, "'up'"),
    (lambda: lode.gold([[1]], goal=min), ValueError, "goal"),
    (lambda: lode.gold([[1]], threads=-1), ValueError, "threads"),
    (lambda: lode.gold([[1]], threads=2**32), ValueError, "threads"),
    (lambda: lode.gold([[1]], threads=1.5), TypeError, "float"),
    (lambda: lode.gold(np.broadcast_to(np.int8(1), (2**30, 2**30))), MemoryError, None),
    (lambda: lode.fishing([0, 256], [1, 1]), OverflowError, r"colours\[1\] .* 0 to 255"),
    (lambda: lode.fishing([0], [1.5]), ValueError, r"values\[0\] is not a whole number"),
    (lambda: lode.fishing([0], [1, 2]), ValueError, "1 colours and 2 values"),
    (lambda: lode.starry([[1, -1]]), OverflowError, r"board\[0, 1\]"),
    (lambda: lode.starry(["12", "3"]), ValueError, "equally long"),
    (lambda: lode.starry(["1 255"]), ValueError, "'255' is neither"),
])
def test_errors_name_their_cause(call, error, words):
    with pytest.raises(error, match=words):
        call()
    assert lode.gold([[1, 2]]) == 3


def test_a_byte_order_that_is_named_and_native():
    for kind in "f8", "i4", "i8":
        assert lode.gold(np.ones((2, 2), np.dtype(">" + kind).newbyteorder())) == 2
    assert lode.gold((ctypes.c_double * 2 * 2)((1, 2), (3, 4))) == 7


def test_a_board_as_lists_of_characters():
    assert lode.starry([["1", "*"], ["2", "3"]]) == 6


def test_the_manuals_examples_print_what_it_says(source_dir, capsys):
    examples = re.findall(r"```python\n(.*?)```\n\n```\n(.*?)```",
                          (source_dir / "docs/python.md").read_text(), re.S)
    assert examples
    for code, output in examples:
        exec(code, {})
        assert capsys.readouterr().out == output
