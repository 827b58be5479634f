"""Values that are no short decimals: the scale that fits them, and the hint that names it."""
import io
import re
from fractions import Fraction

import numpy as np
import pytest


def saved(array, form):
    stream = io.BytesIO()
    if form == "text":
        np.savetxt(stream, array, fmt="%.17g")
    else:
        np.save(stream, array.astype(form))
    return stream.getvalue()


def rounded(array, scale):
    return [[[Fraction(round(float(cell) * scale), scale) for cell in row] for row in array]]


@pytest.mark.parametrize("form", ["text", "f4", "f8"])
@pytest.mark.parametrize("extreme, scale", [
    (1.3e-4, 10 ** 13), (2.1, 10 ** 9), (-2.2, 10 ** 8), (3e6, 100), (2e9, 1)])
def test_auto_and_the_hint_name_the_finest_scale_that_fits(read, refusal, form, extreme, scale):
    array = np.random.default_rng(1).random((5, 700)) * min(abs(extreme), 1)
    array[-1, -1] = extreme  # long after the first value that needs a scale
    array = array.astype("f4").astype(float)
    content = saved(array, form)
    fish = saved(np.stack([np.zeros(array.size), array.ravel()], axis=1), form)
    for message in refusal("fishing", fish), refusal("gold", content, "--scale", str(scale * 10)):
        assert re.search(r"--scale (\d+) ", message)[1] == str(scale)
    assert read("gold", content, "--scale", str(scale)).cases == rounded(array, scale)
    for pipe in False, True:
        assert read("gold", content, "--scale", "auto", pipe=pipe).cases == rounded(array, scale)


@pytest.mark.parametrize("form", ["text", "f4", "f8"])
def test_auto_leaves_short_decimals_exact(read, form):
    found = read("gold", saved(np.array([[0.1, 25.75, -3]]), form), "--scale", "auto")
    assert found.cases == [[[Fraction(1, 10), Fraction(103, 4), -3]]] and found.decimals == 2


def test_no_scale_is_named_where_none_would_do(refusal):
    assert "out of range" in refusal("gold", "0.1234567891 3000000000.5\n", "--scale", "auto")
    assert "--scale" not in refusal("fishing", "2 0.1234567891\n3 x\n")
    fish = np.array([[0, 1 / 3]] * 3000 + [[0, np.nan]])
    assert "--scale" not in refusal("fishing", saved(fish, "f4"))


@pytest.mark.parametrize("form", ["f4", "f8"])
@pytest.mark.parametrize("scale", [1, 10, 1000, 10 ** 7])
def test_whole_batches_of_floats_round_as_single_ones_do(read, form, scale):
    """Later rows need more decimals, so each starts on the fast path and is turned back."""
    rng = np.random.default_rng(scale)
    array = np.array([rng.integers(-99 * unit, 99 * unit, 3000) / unit
                      for unit in (1, 2, 10, 100, 7)]).astype(form)
    assert read("gold", saved(array, form), "--scale", str(scale)).cases == rounded(array, scale)
