"""lode compare on result files, and what it writes."""
import json
import math
import re
from xml.etree import ElementTree

import numpy
import pytest
from scipy import stats


def rows(name, nanoseconds, count=9, unit="ns"):
    scale = {"ns": 1, "us": 1e3, "ms": 1e6, "s": 1e9}[unit]
    return [{"name": name, "run_name": name, "run_type": "iteration", "time_unit": unit,
             "real_time": nanoseconds / scale * (1 + 0.001 * i)} for i in range(count)]


def aggregate(name, kind, time, **more):
    return {"name": f"{name}_{kind}", "run_name": name, "run_type": "aggregate",
            "aggregate_name": kind, "real_time": time, "time_unit": "ns", **more}


def errored(name, message="no disk"):
    return [{**rows(name, 0)[0], "error_occurred": True, "error_message": message}]


@pytest.fixture
def compare(lode, tmp_path):
    def run(base, new, *options, contexts=({}, {}), **more):
        for name, benchmarks, context in zip(["base", "new"], [base, new], contexts):
            (tmp_path / name).write_text(json.dumps({"context": context, "benchmarks": benchmarks}))
        return lode("compare", "base", "new", *options, **more)
    return run


def verdicts(done):
    return {case["name"]: case["verdict"] for case in json.loads(done.stdout)["cases"]}


def test_each_verdict_in_mixed_units(compare):
    base = rows("same", 500) + rows("slow", 500, unit="ms") + rows("fast", 500) + rows("lost", 1)
    new = (rows("fast", 400, unit="s") + rows("slow", 525) + rows("same", 505, unit="us")
           + rows("added", 1) + errored("broken"))
    done = compare(base + rows("broken", 1), new, "--json", status=1)
    assert verdicts(done) == {"same": "unchanged", "slow": "slower", "fast": "faster",
                              "lost": "missing", "added": "new", "broken": "errored"}
    assert "weaker evidence" in done.stderr and "machines differ" not in done.stderr


def test_interval_is_yuens_corrected_for_the_number_of_cases(compare):
    random = numpy.random.default_rng(1)
    times = [random.lognormal(5, 0.02, count) for count in (20, 13)]
    base, new = ([rows(name, time, 1)[0] for time in side for name in "abcd"] for side in times)
    case = json.loads(compare(base, new, "--json", status=None).stdout)["cases"][0]
    for end in case["low_percent"], case["high_percent"]:
        test = stats.ttest_ind(numpy.log(times[0] * (1 + end / 100)), numpy.log(times[1]),
                               equal_var=False, trim=0.1)
        assert test.pvalue == pytest.approx(0.01 / 4, rel=1e-4)


def test_threshold_and_filter(compare):
    base, new = rows("a", 100) + rows("b", 100), rows("a", 100) + rows("b", 108)
    compare(base, new, status=1)
    compare(base, new, "--threshold", 10)
    assert verdicts(compare(base, new, "--json", "--filter", "^a")) == {"a": "unchanged"}
    assert verdicts(compare(base, new, "--json", "--filter", "-b")) == {"a": "unchanged"}


def test_allow_excuses_lost_and_errored_cases_but_not_slow_ones(compare):
    base = rows("a", 100) + rows("lost", 1) + rows("broken", 1)
    new = rows("a", 100) + errored("broken")
    for allowed in ["lost", "broken", ""]:
        compare(base, new, "--allow", allowed, status=1)
    assert compare(base, new, "--allow", "lost|broken").stdout.count("(allowed)") == 2
    compare(base, rows("a", 200), "--allow", ".", status=1)


def test_a_case_that_only_base_fails_is_listed_and_passes(compare):
    done = compare(rows("a", 1) + errored("b"), rows("a", 1) + rows("b", 1))
    assert "skipped\n    BASE: no disk" in done.stdout


@pytest.mark.parametrize("time", [0, -1, None, math.nan, "1"])
def test_an_invalid_time_is_not_a_speed_up(compare, time):
    new = [{**row, "real_time": time} for row in rows("a", 1)]
    assert verdicts(compare(rows("a", 1), new, "--json", status=1)) == {"a": "errored"}


def test_too_few_repetitions_are_inconclusive(compare):
    done = compare(rows("a", 1), rows("a", 9, 4), status=3)
    assert "too few repetitions (9 and 4)" in done.stdout


def test_bare_nan_aggregates_and_complexity_rows(compare):
    name = 'NaN \\" inf'
    benchmarks = [{**row, "zero": math.nan, "huge": -math.inf, "iterations": 2 ** 64 - 1}
                  for row in rows(name, 100)]
    benchmarks += [aggregate(name, "stddev", 1), aggregate(name, "cv", math.nan),
                   {"name": "f_BigO", "run_name": "f", "run_type": "aggregate",
                    "aggregate_name": "BigO", "big_o": "N"}, {"name": "old_RMS", "rms": 0.1}]
    assert verdicts(compare(benchmarks, benchmarks, "--json")) == {name: "unchanged"}


def test_files_of_aggregates_alone(compare):
    def summary(mean):
        return [aggregate("a", "mean", mean, repetitions=10), aggregate("a", "stddev", 1)]
    compare(summary(100), summary(101))
    compare(summary(100), summary(110), status=1)


def test_different_machines_and_partial_runs_are_pointed_out(compare):
    contexts = [{"num_cpus": 2, "mhz_per_cpu": 2000, "lode": {"machine": {"cpu": "A"}}},
                {"num_cpus": 8, "mhz_per_cpu": 2010,
                 "lode": {"machine": {"cpu": "B"}, "partial": True}}]
    warnings = compare(rows("a", 1), rows("a", 1), contexts=contexts).stderr
    assert "CPU count: 2 against 8" in warnings and "CPU: A against B" in warnings
    assert "NEW is partial" in warnings and "MHz" not in warnings


def test_a_damaged_record_does_not_stop_a_comparison(compare):
    damaged = {"num_cpus": "many", "lode": {"cases": [7, {"seconds": -1}], "partial": True}}
    assert "NEW is partial" in compare(rows("a", 1), rows("a", 1), contexts=({}, damaged)).stderr


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "utf-32-be"])
def test_encodings(lode, tmp_path, encoding):
    benchmarks = json.dumps({"benchmarks": rows("\u4e2d\U0001f41f", 1)}, ensure_ascii=False)
    (tmp_path / "base").write_bytes(benchmarks.encode(encoding))
    (tmp_path / "new").write_text(json.dumps(json.loads(benchmarks)))
    assert verdicts(lode("compare", "base", "new", "--json")) == {"\u4e2d\U0001f41f": "unchanged"}


def test_nothing_to_compare_is_not_a_pass(compare):
    assert "no case in common" in compare(rows("a", 1), rows("b", 1), status=2).stderr
    assert "--filter" in compare(rows("a", 1), rows("a", 1), "--filter", "z", status=2).stderr
    assert "BASE: no disk" in compare(errored("a"), rows("a", 1), status=2).stderr


@pytest.mark.parametrize("content, cause", [
    ("", "empty"), ('{"benchmarks": [\n{"name"', "cut short"), ("[]", "no \"benchmarks\""),
    ('{"benchmarks": [3]}', "no name"), ("[" * 100000, "not valid JSON"),
    ('{"context": {"lode": {"format": 2}}, "benchmarks": []}', "newer"),
], ids=range(6))
def test_bad_files(lode, tmp_path, content, cause):
    (tmp_path / "bad").write_text(content)
    done = lode("compare", "bad", "bad", status=2)
    assert done.stderr.startswith("lode: bad") and cause in done.stderr
    assert done.stderr.count("\n") == 1 and not done.stdout


@pytest.mark.parametrize("option, value", [
    ("--threshold", "0"), ("--budget", "soon"), ("--filter", "("), ("--allow", "["),
    ("--junit", "no/such/folder"), ("--kernel", "avx2")])
def test_bad_options(compare, option, value):
    done = compare(rows("a", 1), rows("a", 1), option, value, status=2)
    assert (option in done.stderr or value in done.stderr) and not done.stdout


def test_names_stay_text_in_every_output(compare, tmp_path):
    name = '<b>|"x"&[y](z)\x1b[2J\n\u00e9\uffff'
    plain = '<b>|"x"&[y](z)?[2J?\u00e9???'
    done = compare(rows("a", 1) + rows("few", 1, 1) + rows(name, 1),
                   rows("a", 1) + rows("few", 1, 1) + errored(name, name),
                   "--markdown", "gate.md", "--junit", "gate.xml", status=1)
    assert done.stdout.count(plain) == 2

    suite = ElementTree.parse(tmp_path / "gate.xml").find("testsuite")
    assert [suite.get(key) for key in ("tests", "failures", "skipped")] == ["3", "1", "1"]
    assert suite.find("testcase[failure]").get("name") == plain
    assert suite.find("testcase[skipped]").get("name") == "few"

    page = (tmp_path / "gate.md").read_text()
    table = [line for line in page.splitlines() if line.startswith("|")]
    assert [len(re.findall(r"(?<!\\)\|", line)) for line in table] == [8] * 5
    assert "**errored**" in table[2] and "<b>" not in page and "[y](" not in page


def test_a_long_name_has_its_own_line_and_the_columns_stay(compare):
    both = rows("a", 500) + rows("b" * 61, 500)
    _, short, name, figures, *_ = compare(both, both).stdout.splitlines()
    assert name == "b" * 61 and figures == " " + short[1:]
