"""The statistics, on seeded samples, against NumPy and SciPy."""
import math
import subprocess

import numpy
import pytest
from scipy import stats


@pytest.fixture
def probe(build_dir):
    def run(*arguments):
        output = subprocess.check_output([build_dir / "tests/stats_probe", *map(str, arguments)])
        return [float(word) for word in output.split()]
    return run


@pytest.mark.parametrize("freedom", [1, 2, 4.37, 7, 30, 2000])
def test_critical_values(probe, freedom):
    for tail in [0.4, 0.025, 1e-4, 1e-8]:
        assert probe("critical", tail, freedom) == pytest.approx([stats.t.isf(tail, freedom)])


@pytest.mark.parametrize("count", [1, 2, 5, 16, 101])
def test_order_statistics(probe, count):
    sample = numpy.random.default_rng(count).lognormal(size=count)
    median = numpy.median(sample)
    assert probe("order", *sample) == pytest.approx(
        [median, numpy.quantile(sample, 0.9), stats.iqr(sample, scale="normal") / median])


@pytest.mark.parametrize("trim", [0, 0.2])
@pytest.mark.parametrize("counts", [(5, 5), (9, 31), (64, 12)])
def test_interval_ends_where_the_welch_or_yuen_test_rejects(probe, trim, counts):
    random = numpy.random.default_rng(counts)
    first, second = random.standard_t(3, counts[0]), 1 + 2 * random.standard_t(3, counts[1])
    value, low, high = probe("difference", trim, 0.002, len(first), *first, *second)
    assert value == pytest.approx(stats.trim_mean(second, trim) - stats.trim_mean(first, trim))
    assert low < value < high
    for end in low, high:
        test = stats.ttest_ind(first + end, second, equal_var=False, trim=trim)
        assert test.pvalue == pytest.approx(0.002)


def test_one_value_says_nothing_and_equal_values_leave_no_doubt(probe):
    assert probe("difference", 0, 0.01, 1, 5, 6, 8) == [2, -math.inf, math.inf]
    assert probe("difference", 0, 0.01, 2, 5, 5, 7, 7) == [2, 2, 2]
