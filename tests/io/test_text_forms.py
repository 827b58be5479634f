"""Seeded properties of the text reader: a random input, written in each form, reads back whole."""
import io
import json
import random
import sys
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

RANGES = [(0, 9), (0, 255), (-999, 999), (-2 ** 31, 2 ** 31 - 1)]
STAR = 255


def random_grid(rng, rows, cols, least, most):
    grid = [[rng.randint(least, most) for _ in range(cols)] for _ in range(rows)]
    grid[0][0] = most  # a first row such as 0,1,2 is rightly in doubt
    return grid


def table(grid, separator=" ", cell=str, start="", end="\n"):
    return "".join(start + separator.join(map(cell, row)) + end for row in grid)


def flat(grid, **style):
    return table([sum(grid, [])], **style)


def size(grid, between=" "):
    return f"{len(grid)}{between}{len(grid[0])}\n"


def names(grid, separator, form="col {}"):
    return separator.join(form.format(i) for i in range(len(grid[0]))) + "\n"


def indexed(grid, label=str):
    return [[label(i), *row] for i, row in enumerate(grid)]


def savetxt(grid, **options):
    stream = io.StringIO()
    np.savetxt(stream, np.array(grid, float), **options)
    return stream.getvalue()


def braces(grid):
    return "{" + table(grid, ", ", start="    {", end="}, // row\n") + "}"


def printed(show, grid):
    with np.printoptions(threshold=sys.maxsize):
        return show(np.array(grid))


GRID_FORMS = {
    "spaces": table,
    "aligned": lambda g: table(g, " ", "{:12}".format, end="  \n"),
    "tabs": lambda g: table(g, "\t"),
    "indented": lambda g: table(g, start="\t", end="\t\n"),
    "commas": lambda g: table(g, ","),
    "padded commas": lambda g: table(g, " ,\t", end=",\n"),
    "semicolons": lambda g: "sep=;\n" + table(g, ";") + ";;;\n",
    "quoted": lambda g: table(g, ",", '"{}"'.format) + '"",""\n',
    "margin": lambda g: ",,,\n" + table(g, ",", start=",,", end=",,\n"),
    "bom and crlf": lambda g: "\ufeff" + table(g, ";", end="\r\n"),
    "carriage returns": lambda g: table(g, end="\r"),
    "no last newline": lambda g: table(g).strip(),
    "utf-16": lambda g: table(g, "\t", end="\r\n").encode("utf-16"),
    "utf-16 big": lambda g: ("\ufeffMine \U0001f4b0\n" + table(g)).encode("utf-16-be"),
    "utf-32": lambda g: table(g).encode("utf-32"),
    "latin-1 title": lambda g: ("Größe\n" + table(g)).encode("latin-1"),
    "web page": lambda g: table(g, "\xa0").replace("-", "\u2212"),
    "markdown": lambda g: "```text\n" + table(g) + "```\n",
    "comments": lambda g: "# a; b\n// c, d\n" + table(g, end=" # 1, 2\n\n  # 3\n"),
    "titles": lambda g: "Survey; east, west\nLevel 3\n=====\n2024-01-05\n\n" + table(g),
    "names": lambda g: names(g, ",") + table(g, ","),
    "title and names": lambda g: "Mine,,\n" + names(g, ",", '"a, {}"') + table(g, ","),
    "pandas": lambda g: "," + names(g, ",", "{}") + table(indexed(g), ","),
    "pandas labels": lambda g: "\t" + names(g, "\t") + table(indexed(g, "r{}".format), "\t"),
    "pandas named index": lambda g: "index," + names(g, ",", "{}") + table(indexed(g), ","),
    "r": lambda g: names(g, " ", '"V{}"') + table(indexed(g, '"{}"'.format)),
    "leading zeros": lambda g: table(g, " ", "{:04}".format),
    "plus signs": lambda g: table(g, " ", "{:+}".format),
    "floats": lambda g: table(g, ",", "{:.2f}".format),
    "thousands": lambda g: table(g, ",", '"{:,.2f}"'.format),
    "savetxt": lambda g: savetxt(g, header="mine"),
    "size": lambda g: size(g) + table(g),
    "size over csv": lambda g: size(g) + table(g, ","),
    "size in csv": lambda g: size(g, ";").replace("\n", ";;\n") + table(g, ";"),
    "size on two lines": lambda g: "Input:\n" + size(g, "\n") + table(g),
    "one line": lambda g: size(g) + flat(g),
    "one line, size on two": lambda g: size(g, "\n") + flat(g),
    "json": lambda g: json.dumps(g, separators=(",", ":")),
    "json object": lambda g: json.dumps({"rows": len(g), "grid": g, "name": "a"}, indent=2),
    "python": lambda g: f"# mine\ngrid = {tuple(map(tuple, g))}\n",
    "c": lambda g: f"/* mine */\nint mine[{len(g)}][{len(g[0])}] =\n{braces(g)};\n",
    "judge": lambda g: f"Input: n = {len(g)}, mat[][] = {g}\nOutput: 12\n",
    "numpy repr": lambda g: printed(repr, np.array(g, np.int32)),
    "numpy print": lambda g: printed(str, g),
    "matlab": lambda g: "A = [" + table(g, end=";\n") + "];",
    "a list a line": lambda g: table(g, ", ", start="[", end="]\n"),
}


@pytest.mark.parametrize("form", GRID_FORMS)
def test_grid_forms(read, form):
    rng = random.Random(form)
    shapes = [(rng.randint(2, 9), rng.randint(3, 40)) for _ in RANGES]
    shapes[rng.randrange(2)] = rng.choice([(3, 12000), (900, 40)])  # across the buffers' edges
    for (rows, cols), (least, most) in zip(shapes, RANGES):
        grid = random_grid(rng, rows, cols, least, most)
        found = read("gold", GRID_FORMS[form](grid), pipe=rng.random() < 0.5)
        assert found.cases == [grid]
        assert found.type == {9: "u8", 255: "u8", 999: "i16"}.get(most, "i32")


@pytest.mark.parametrize("separator, mark, quote", [
    (" ", ".", ""), (",", ".", ""), ("\t", ",", ""), (";", ",", ""), (";", ".", ""),
    (",", ",", '"')])
def test_decimals_are_exact(read, separator, mark, quote):
    rng = random.Random(separator + mark)
    for most_places in 1, 2, 6:
        # Later rows have more places, so that earlier cells are scaled again.
        grid = [[Decimal(rng.randint(-2000, 2000)).scaleb(-rng.randint(0, places))
                 for _ in range(300)] for places in range(most_places + 1)]
        text = table(grid, separator, lambda cell: quote + f"{cell:f}".replace(".", mark) + quote)
        assert read("gold", text).cases == [[list(map(Fraction, row)) for row in grid]]


def test_numbers_of_every_length_and_spelling_in_one_row(read):
    """The fast path hands each number that it cannot take to the general one, and back."""
    rng = random.Random(4)
    spellings = ["{}"] * 60 + ["{:+}", " {}", "{:012}", "{}.0", "{}e0", '"{}"']
    for separator in " ,\t":
        grid = [[rng.randint(-10 ** digits * (row % 2), 10 ** rng.randint(0, digits))
                 for _ in range(3000)] for row, digits in enumerate([0, 1, 2, 3, 7, 8, 9, 9])]
        text = table(grid, separator, lambda cell: rng.choice(spellings).format(cell))
        assert read("gold", text).cases == [grid]


def test_printed_doubles_are_the_decimals_that_they_came_from(read):
    rng = random.Random(1)
    grid = [[Fraction(rng.randint(-10 ** 7, 10 ** 7), 1000) for _ in range(50)] for _ in range(9)]
    assert read("gold", savetxt(grid)).cases == [grid]
    assert read("gold", savetxt(grid, fmt="%.17g")).cases == [grid]


def test_scale_rounds_ties_to_even(read):
    rng = random.Random(2)
    grid = [[repr(rng.uniform(-50, 50)) for _ in range(40)] for _ in range(5)]
    grid[1][:5] = "0.125", "0.135", "-0.125", "0.1250000000000000000001", "1e-40"
    expected = [[round(Fraction(cell), 2) for cell in row] for row in grid]
    assert read("gold", table(grid), "--scale", "100").cases == [expected]


@pytest.mark.parametrize("between", [" ", "\n"])
@pytest.mark.parametrize("body", [table, flat])
def test_counted_cases(read, between, body):
    rng = random.Random(between + body.__name__)
    for count in 1, 2, 30:
        grids = [random_grid(rng, rng.randint(1, 4), rng.randint(1 if i else 2, 4), -9, 99)
                 for i in range(count)]
        text = f"{count}\n" + "\n".join(size(grid, between) + body(grid) for grid in grids)
        assert read("gold", text).cases == grids
        assert read("gold", json.dumps(grids)).cases == grids


def test_narrow_grids(read):
    rng = random.Random(3)
    for rows, cols in (1, 1), (1, 2), (7, 1), (300, 1), (7, 2), (1, 9):
        grid = random_grid(rng, rows, cols, 400, 999)
        assert read("gold", table(grid)).cases == [grid]
        assert read("gold", size(grid) + table(grid), "--header", "yes").cases == [grid]
        assert read("gold", size(grid, "\n") + table(grid), "--header", "yes").cases == [grid]


def square(cell):
    return "*" if cell == STAR else str(cell)


def strings(board):
    return ["".join(map(square, row)) for row in board]


BOARD_FORMS = {
    "packed": lambda b: table(b, "", square),
    "titled": lambda b: "Board 1\nstars\n" + table(b, "", square, end=" \r\n"),
    "size": lambda b: size(b) + table(b, "", square),
    "size on two lines": lambda b: size(b, "\n") + table(b, "", square),
    "counted": lambda b: "1\n" + size(b) + table(b, "", square),
    "one line": lambda b: size(b) + flat(b, separator="", cell=square),
    "quoted rows": lambda b: table(b, "", square, start='"', end='",\n'),
    "list of rows": lambda b: f"board = {strings(b)}",
    "c strings": lambda b: "char *board[] = {\n" + table(b, "", square, '"', '",\n') + "};",
    "spaces": lambda b: table(b, " ", square),
    "csv": lambda b: names(b, ",") + table(b, ",", square),
    "lists of squares": lambda b: json.dumps([list(row) for row in strings(b)]),
    "mixed lists": lambda b: str([[c if c != STAR else "*" for c in row] for row in b]),
}


@pytest.mark.parametrize("form", BOARD_FORMS)
def test_board_forms(read, form):
    rng = random.Random(form)
    for rows, cols in (2, 3), (10, 10), (200, 7), (3, 30000):
        board = [[rng.choice([*range(10), STAR]) for _ in range(cols)] for _ in range(rows)]
        board[0][0] = 7
        assert read("starry", BOARD_FORMS[form](board), pipe=rows == 10).cases == [board]


def test_separated_squares_go_to_254(read):
    assert read("starry", "254 * 0\n10 07 *\n").cases == [[[254, STAR, 0], [10, 7, STAR]]]
    assert read("starry", "3 1\n25\n*\n254\n").cases == [[[25], [STAR], [254]]]


def test_a_batch_of_boards_as_strings(read):
    assert read("starry", '[["1*", "23"], ["456"]]').cases == [[[1, STAR], [2, 3]], [[4, 5, 6]]]


def swapped(fish):
    return [pair[::-1] for pair in fish]


FISH_FORMS = {
    "spaces": table,
    "csv": lambda f: table(f, ",", end="\r\n"),
    "titled": lambda f: "Catch of day 3, morning\n" + table(f),
    "header": lambda f: "Color;Value\n" + table(f, ";"),
    "swapped": lambda f: "value,colour\n" + table(swapped(f), ","),
    "swapped, longer names": lambda f: "Points (kg)\tfish_kind\n" + table(swapped(f), "\t"),
    "swapped, names apart": lambda f: "value colour\n" + table(swapped(f), ","),
    "swapped in a comment": lambda f: "# value colour\n" + table(swapped(f)),
    "pandas": lambda f: ",value,colour\n" + table(indexed(swapped(f)), ","),
    "other columns": lambda f: "n,colour,value,note\n" + table(indexed(f), ",", end=",x\n"),
    "count": lambda f: f"{len(f)}\n" + table(f),
    "one line": lambda f: f"1\n{len(f)}\n" + flat(f),
    "tuples": lambda f: f"fish = {list(map(tuple, f))}",
    "bare tuples": lambda f: ", ".join(map(str, map(tuple, f))),
    "objects": lambda f: json.dumps([{"value": v, "color": c} for c, v in f]),
}


def by_first_appearance(fish):
    order = {}
    return [[order.setdefault(colour, len(order)), value] for colour, value in fish]


@pytest.mark.parametrize("form", FISH_FORMS)
def test_fish_forms(read, form):
    rng = random.Random(form)
    spellings = [["red", "Red", "RED"], ["grün", "GRÜN"], ["#00ff7f", "#00FF7F"]]
    for count, colours, least in (2, 3, 3), (9000, 256, -999):
        fish = [[rng.randrange(colours), rng.randint(least, 255)] for _ in range(count)]
        fish[0][1] = 9
        found = read("fishing", FISH_FORMS[form](fish), pipe=count == 2)
        assert (found.cases, found.type) == ([fish], "u8" if least > 0 else "i32")

        fish = [[colour % 3, value] for colour, value in fish]
        named = [[rng.choice(spellings[colour]), value] for colour, value in fish]
        text = FISH_FORMS[form](named).replace("\\u00fc", "ü").replace("\\u00dc", "Ü")
        assert read("fishing", text).cases == [by_first_appearance(fish)]


@pytest.mark.parametrize("text, options, cases", [
    ('light blue , 3\n" LIGHT BLUE",4.5\nred,1\n', [], [[[0, 3], [0, Fraction(9, 2)], [1, 1]]]),
    ("1000 3\n7 4\n01000 5\n", [], [[[0, 3], [1, 4], [0, 5]]]),
    ("red 1,5\nblue 2\n", ["--decimal", "comma"], [[[0, Fraction(3, 2)], [1, 2]]]),
    ("a,b\n3,red\n4,blue\n", [], [[[0, 3], [1, 4]]]),
    ("2 2\nred 3\nblue 4\n", [], [[[0, 3], [1, 4]]]),
    ("2\n0\n1\n4 5\n", [], [[], [[4, 5]]]),
    ("id,value\n1,5\n", [], [[[1, 5]]]),
    ("(red, 3)\n(blue, -4)\n", [], [[[0, 3], [1, -4]]]),
    ("[(3, 'red'), (4, 'blue')]", [], [[[0, 3], [1, 4]]]),
    ("[]", [], [[]]),
])
def test_fish_examples(read, text, options, cases):
    assert read("fishing", text, *options).cases == cases
