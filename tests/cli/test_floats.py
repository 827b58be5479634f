"""`lode solve` and `lode gen` on floats."""
import json
from decimal import Decimal

import numpy as np
import pytest


def smallest_sums_down(cells):
    line = cells[0]
    for row in cells[1:]:
        padded = np.pad(line, 1, "edge")
        line = np.minimum(np.minimum(padded[:-2], padded[2:]), line) + row
    return line


@pytest.mark.parametrize("form", ["<f4", "<f8", ">f4", "fortran", "savetxt", "csv", "json"])
def test_any_file_of_floats_is_solved_in_its_own_type(lode, tmp_path, form):
    cells = np.random.default_rng(1).normal(size=(40, 60)).astype(form if "<" in form or
                                                                  ">" in form else "f8")
    cells[cells > 1.5] = np.inf
    with open(tmp_path / "cells", "wb") as file:
        if form == "savetxt":
            np.savetxt(file, cells)
        elif form == "csv":
            np.savetxt(file, cells, "%r", ",")
        elif form == "json":
            file.write(json.dumps(cells.tolist()).encode())
        else:
            np.save(file, np.asfortranarray(cells) if form == "fortran" else cells)
    expected = smallest_sums_down(cells)
    solve = ["solve", "gold", "cells", "--sweep", "down", "--min"]
    assert Decimal(lode(*solve).stdout) == Decimal(str(expected.min()))
    answer = json.loads(lode(*solve, "--json", "--final", "--path").stdout)
    assert np.isinf(expected).any() and all(np.array(answer["final"], cells.dtype) == expected)
    assert np.cumsum(cells[np.arange(40), answer["path"]])[-1] == expected.min()


@pytest.mark.parametrize("dtype", ["f4", "f8"])
def test_short_decimals_are_still_summed_exactly(lode, tmp_path, dtype):
    np.save(tmp_path / "a.npy", np.full((1, 1000), 0.1, dtype))
    assert lode("solve", "gold", "a.npy").stdout == "100\n"


@pytest.mark.parametrize("dtype", ["f4", "f8"])
def test_scores_print_as_the_shortest_decimal_that_reads_back(lode, tmp_path, dtype):
    random = np.random.default_rng(2)
    limits = np.finfo(dtype)
    any_bits = np.frombuffer(random.bytes(40000), dtype)
    powers = np.exp2(np.arange(limits.minexp - limits.nmant, limits.maxexp)).astype(dtype)
    cells = np.concatenate([any_bits[np.isfinite(any_bits)], powers, [limits.max]])
    np.save(tmp_path / "a.npy", cells.reshape(-1, 1))
    printed = lode("solve", "gold", "a.npy", "--final").stdout.split()
    assert list(map(Decimal, printed)) == [Decimal(str(cell)) for cell in cells]


def test_text_gives_the_nearest_double(lode):
    random = np.random.default_rng(3)
    values = (random.normal(size=4000) * 10.0 ** random.integers(-30, 30, 4000)).tolist()
    halfway = [(Decimal(value) + Decimal(np.nextafter(value, 0))) / 2 for value in values]
    texts = [form.format(value) for form in ("{!r}", "{:.18e}", "{:.25E}") for value in values]
    texts += [f"{value:.{digits}e}" for value in halfway for digits in (17, 18, 26)]
    texts += ["9007199254740993", "9007199254740995.0", "4.9e-324", "1e-400", "1e23", "+.5", "7."]
    printed = lode("solve", "gold", "-", "--sweep", "down", "--final", input=" ".join(texts)).stdout
    assert list(map(float, printed.split())) == list(map(float, texts))


def test_no_way_through(lode):
    done = lode("solve", "gold", "-", "--min", "--path", input="1 inf\n2 Inf\n")
    assert done.stdout.startswith("inf\n") and "every path meets a wall" in done.stderr
    done = lode("solve", "gold", "-", "--json", input="1 -inf")
    assert json.loads(done.stdout)["score"] == -np.inf


@pytest.mark.parametrize("text, options, score", [
    ("1e9,1e9,1e9\n0.31,0.52,0.25\n1e9,1e9,1e9\n", [], 0.31 + 0.52 + 0.25),
    ("1e30,0.31,1e30\n1e30,0.77,1e30\n1e30,0.2,1e30\n", ["--sweep", "down"], 0.31 + 0.77 + 0.2)])
def test_large_penalties_are_not_taken_for_totals(lode, text, options, score):
    assert float(lode("solve", "gold", "-", "--min", *options, input=text).stdout) == score


@pytest.mark.parametrize("text", [
    "inf,inf,inf,inf\n1,2,3\n2,5,7\n", "1.0 3000000000", "3000000000 1.0", "3000000000 5 1.0 2"])
def test_refusals_do_not_depend_on_spelling_or_order(lode, text):
    assert not lode("solve", "gold", "-", "--min", input=text, status=2).stdout


def test_the_grader_takes_no_floats(lode, source_dir, tmp_path):
    np.save(tmp_path / "a.npy", np.float32([[1e-44, 0], [0, 0]]))
    done = lode("grade", "gold", source_dir / "examples/starters/gold.c", "--case", "a.npy",
                status=2)
    assert "takes whole numbers" in done.stderr


@pytest.mark.parametrize("cell, options, words", [
    (np.nan, [], "element [2, 5] is NaN"), (np.inf, [], "a wall is -inf, or inf with --min"),
    (-np.inf, ["--min", "--path"], "element [2, 5] is -inf")])
def test_an_invalid_cell_is_named(lode, tmp_path, cell, options, words):
    cells = np.random.default_rng(4).random((30, 30))
    cells[2, 5] = cell
    np.save(tmp_path / "a.npy", cells)
    done = lode("solve", "gold", "a.npy", *options, status=2)
    assert words in done.stderr and not done.stdout


@pytest.mark.parametrize("cells", ["f32", "f64"])
def test_gen_check_bench_and_draw_take_floats(lode, tmp_path, cells):
    for _ in range(2):
        lode("gen", "gold", "--size", "9x14", "--cells", cells, "-o", "a.npy")
    made = np.load(tmp_path / "a.npy")
    assert made.itemsize * 8 == int(cells[1:]) and len(np.unique(made)) == made.size
    score = lode("solve", "gold", "a.npy", "--sweep", "down", "--min", "--draw", "a.svg").stdout
    assert made.dtype.type(score) == smallest_sums_down(made).min()
    assert score.strip() in (tmp_path / "a.svg").read_text()
    lode("check", "gold", "--input", "a.npy", "--kernel", "scalar")
    timed = lode("bench", "gold", "--input", "a.npy", "--sweep", "down", "--min",
                 "--kernel", "auto", "--benchmark_repetitions=1", "--out", "-")
    case = json.loads(timed.stdout)["context"]["lode"]["cases"][0]
    assert f"/{cells}/" in case["name"] and case["score"] == score.strip()


def test_gen_leaves_a_users_floats_alone(lode, tmp_path):
    np.save(tmp_path / "a.npy", np.ones((2, 2)))
    assert "--force" in lode("gen", "gold", "--size", "2x2", "--cells", "f64", "-o", "a.npy",
                             status=2).stderr
