"""A line after many plain ones, which the fast path takes, means what it would alone."""
from fractions import Fraction

import pytest

PLAIN_FISH = "colour,value\n" + "red,1\nblue,2\n" * 3000


@pytest.mark.parametrize("line, fish", [
    ("red,-7", [0, -7]), ('"blue", 12345678', [1, 12345678]), (" RED ,007 # late", [0, 7]),
    ("blue,2.5", [1, Fraction(5, 2)]), ("green,3,", [2, 3]), ("red,1e2", [0, 100])])
def test_a_fish_among_plain_ones(read, line, fish):
    [case] = read("fishing", f"{PLAIN_FISH}{line}\n{line}\nblue,2\n").cases
    assert case[5998:] == [[0, 1], [1, 2], fish, fish, [1, 2]]


@pytest.mark.parametrize("line, cause", [
    ("red,", "6002:5: a fish has 2 fields"), ("red,4x", "6002:5: '4x' is not a number"),
    ("red,1,2", "6002:8: a fish has 2 fields"), ("NA,1", "6002:1: 'NA' stands for a missing")])
def test_a_bad_fish_among_plain_ones_is_placed(refusal, line, cause):
    assert cause in refusal("fishing", f"{PLAIN_FISH}{line}\nred,1\n")


def test_a_colour_that_may_split_a_decimal_is_asked_about_every_time(refusal):
    assert "FILE:41:1: this comma may" in refusal("fishing", "red 1,-2\n" * 40 + "red 1,5\n")


def test_other_columns_and_an_index_are_passed(read):
    rows = "".join(f'"{i}",{i % 7},"a, b","{"red" if i % 2 else "blue"}"\n' if i % 50 == 9 else
                   f'"{i}",{i % 7},2026-01-01,"{"red" if i % 2 else "blue"}"\n' for i in range(400))
    [case] = read("fishing", '"","value","day","colour"\n' + rows).cases
    assert case == [[i % 2, i % 7] for i in range(400)]


@pytest.mark.parametrize("separator", [" ", ",", ", ", "\t", ";"])
def test_small_cases_whose_cells_keep_growing(read, separator):
    cells = [3, 9, 10, 255, 7, -1, -999999, 12, 9999999, 10000000, -2147483648, 2147483647, 5]
    cases = [[[cell, 1, 2], [4, cell, cell]] for cell in cells for _ in range(40)]
    text = f"{len(cases)}\n" + "".join(
        "2 3\n" + "".join(separator.join(map(str, row)) + "\n" for row in case) for case in cases)
    assert read("gold", text).cases == cases


def test_small_boards_packed_and_separated(read, refusal):
    text = "2 3\n1*3\n45*\n" * 30 + "2 2\n* 254\n0 17\n" * 30
    assert read("starry", f"60\n{text}").cases == (
        [[[1, 255, 3], [4, 5, 255]]] * 30 + [[[255, 254], [0, 17]]] * 30)
    assert "FILE:184:3: '255'" in refusal("starry", f"61\n{text}2 2\n1 2\n1 255\n")
