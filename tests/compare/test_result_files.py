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


@pytest.mark.parametrize("unrun", [
    errored("b"), [{**rows("b", 0)[0], "skipped": True, "skip_message": "no disk"}]])
def test_a_case_that_only_base_cannot_run_is_no_pass(compare, unrun):
    base, new = rows("a", 1) + unrun, rows("a", 1) + rows("b", 1)
    done = compare(base, new, status=3)
    assert "skipped\n    BASE: no disk" in done.stdout and "only NEW can run b" in done.stderr
    assert "skipped (allowed)" in compare(base, new, "--allow", "b").stdout


@pytest.mark.parametrize("time", [0, -1, None, math.nan, "1"])
def test_an_invalid_time_is_not_a_speed_up(compare, time):
    new = [{**row, "real_time": time} for row in rows("a", 1)]
    assert verdicts(compare(rows("a", 1), new, "--json", status=1)) == {"a": "errored"}


@pytest.mark.parametrize("count", [1, 4])
def test_few_repetitions_show_only_an_enormous_change(compare, count):
    for time in 1, 1.2:
        done = compare(rows("a", 1), rows("a", time, count), status=3)
        assert f"too few repetitions (9 and {count})" in done.stdout
    compare(rows("a", 1, count), rows("a", 2, count), status=1)
    assert "1 faster" in compare(rows("a", 2, count), rows("a", 1, count)).stdout
    compare(rows("a", 1, 1) + rows("a", 4, 1), rows("a", 4, 1) + rows("a", 5, 1), status=3)


def namesakes(times, marks):
    return [{**row, **marks(family, index)} for family, time in enumerate(times)
            for index, row in enumerate(rows("a", time))]


@pytest.mark.parametrize("marks", [
    lambda family, index: {"family_index": family},
    lambda family, index: {"family_index": 3, "per_family_instance_index": family},
    lambda family, index: {"repetition_index": index}], ids=["family", "instance", "old"])
def test_namesakes_are_separate_cases(compare, marks):
    done = compare(namesakes([1, 50], marks), namesakes([1, 60], marks), "--json", status=1)
    assert verdicts(done) == {"a": "unchanged", "a #2": "slower"}
    done = compare(namesakes([1, 50], marks), namesakes([1], marks), status=1)
    assert "one of 2 benchmarks of its name in BASE and of 1 in NEW" in done.stderr


def test_namesakes_keep_the_programs_order_and_take_no_real_name(compare):
    base = namesakes([1, 50], lambda family, index: {"family_index": family}) + rows("a #2", 7)
    assert verdicts(compare(base, base[::-1], "--json")) == dict.fromkeys(
        ["a", "a #2", "a #3"], "unchanged")


def test_an_error_on_both_sides_is_a_skip(compare):
    both = rows("a", 1) + errored("b", "needs a GPU")
    done = compare(both, both)
    assert "1 skipped" in done.stdout and "needs a GPU" in done.stdout


def test_bare_nan_aggregates_and_complexity_rows(compare):
    name = 'NaN \\" inf'
    benchmarks = [{**row, "zero": math.nan, "huge": -math.inf, "iterations": 2 ** 64 - 1}
                  for row in rows(name, 100)]
    benchmarks += [aggregate(name, "stddev", 1), aggregate(name, "cv", math.nan),
                   {"name": "f_BigO", "run_name": "f", "run_type": "aggregate",
                    "aggregate_name": "BigO", "big_o": "N"}, {"name": "old_RMS", "rms": 0.1}]
    assert verdicts(compare(benchmarks, benchmarks, "--json")) == {name: "unchanged"}


@pytest.mark.parametrize("deviation", [0, 1])
@pytest.mark.parametrize("count", [{"repetitions": 10}, {"repetitions": 0, "iterations": 10}])
def test_files_of_aggregates_alone(compare, count, deviation):
    def summary(mean):
        return [aggregate("a", "mean", mean, **count), aggregate("a", "stddev", deviation)]
    compare(summary(100), summary(101))
    done = compare(summary(500) + summary(100), summary(500) + summary(110), "--json", status=1)
    assert verdicts(done) == {"a": "unchanged", "a #2": "slower"}


def test_the_geometric_mean_is_in_every_output(compare, tmp_path):
    base = rows("a", 100) + rows("b", 7) + rows("gone", 1)
    new = rows("a", 242) + rows("b", 3.5)
    document = json.loads(compare(base, new, "--json", status=1).stdout)
    assert document["geomean_change_percent"] == pytest.approx(10)
    assert 9 < document["geomean_low_percent"] < 10 < document["geomean_high_percent"] < 11
    done = compare(base, new, "--markdown", "gate.md", "--junit", "gate.xml", status=1)
    for text in done.stdout, (tmp_path / "gate.md").read_text():
        assert re.search(r"Geometric mean of 2 changes: \+10.0% \(\+9.\d% to \+10.\d%\)", text)
    found = ElementTree.parse(tmp_path / "gate.xml").find(".//property")
    assert found.attrib == {"name": "geomean_change_percent", "value": "10.00"}


def test_the_geometric_means_interval_is_welchs(compare):
    random = numpy.random.default_rng(2)
    times = random.lognormal(5, [[[0.01], [0.05]]] * 2, (2, 2, 9))
    base, new = ([rows(name, time, 1)[0] for name, some in zip("ab", side) for time in some]
                 for side in times)
    document = json.loads(compare(base, new, "--json", status=None).stdout)
    variances = numpy.log(times).var(axis=2, ddof=1) / 9
    freedom = variances.sum() ** 2 / (variances ** 2 / 8).sum()
    change = numpy.log(times[1]).mean() - numpy.log(times[0]).mean()
    high = change + stats.t.isf(0.005, freedom) * math.sqrt(variances.sum()) / 2
    assert document["geomean_high_percent"] == pytest.approx(100 * math.expm1(high), rel=1e-4)


def test_other_metrics(compare):
    def counted(**figures):
        return [{**row, **figures} for row in rows("a", 100, unit="us")] + rows("plain", 1)
    base = counted(cpu_time=1, bytes_per_second=200, misses=0)
    new = counted(cpu_time=2, bytes_per_second=100, misses=3)

    def first(*options, status):
        return json.loads(compare(base, new, "--json", *options, status=status).stdout)["cases"][0]
    assert first(status=0)["verdict"] == "unchanged"
    assert first("--metric", "cpu_time", "--filter", "^a", status=1)["new_seconds"] == 2e-6
    rate = first("--metric", "bytes_per_second", status=1)
    assert (rate["change_percent"], rate["new_value"], rate["new_seconds"]) == (-50, 100, None)
    assert first("--metric=bytes_per_second", "--less-is-better", status=0)["verdict"] == "faster"
    assert first("--metric=misses", "--less-is-better", status=1)["base_value"] == 0
    assert "1 unchanged" in compare(base, base, "--metric=misses", "--less-is-better").stdout
    assert "needs --more-is-better" in compare(base, new, "--metric=misses", status=2).stderr
    assert "no counter x" in compare(base, new, "--metric=x", "--more-is-better", status=2).stderr


def test_other_thread_counts_and_libraries_are_pointed_out(compare):
    def warnings(*contexts):
        return compare(rows("a", 1), rows("a", 1), contexts=contexts).stderr

    def threads(count):
        return {"lode": {"format": 1, "cases": [{"name": "a", "threads": count}]}}

    def library(version):
        return {"library_version": version}
    assert "thread count differs in 1 case, such as a with 4 against 2" in warnings(
        threads(4), threads(2))
    assert "thread" not in warnings(threads(4), threads(4))
    assert "stopped dividing" in warnings({}, library("v1.9.1"))
    assert "stopped dividing" in warnings(library("v1.10.0"), library("v1.8.5"))
    near = warnings(library("v1.9.0"), library("v1.9.5"))
    assert "v1.9.0 against v1.9.5" in near and "stopped dividing" not in near


@pytest.mark.parametrize("group, point", [(",", "."), (".", ","), ("\u202f", ","), ("'", ".")])
def test_numbers_in_the_programs_locale(lode, tmp_path, group, point):
    row = (f'{{\n"name": "a",\n"iterations": 1{group}234{group}567,\n'
           f'"real_time": 1{point}2500e+03,\n"skew": -2{point}5e-01\n}}')
    (tmp_path / "base").write_text(
        f'{{\n"context": {{\n"mhz_per_cpu": 2{group}600,\n"load_avg": [0{point}05,1,2{point}5]\n}},'
        f'\n"benchmarks": [\n{",".join([row] * 5)}]}}')
    (tmp_path / "new").write_text(
        json.dumps({"context": {"mhz_per_cpu": 2600}, "benchmarks": rows("a", 1250)}))
    done = lode("compare", "base", "new", "--json")
    assert json.loads(done.stdout)["cases"][0]["base_seconds"] == pytest.approx(1250e-9)
    assert "MHz" not in done.stderr


def test_raw_bytes_in_names_and_a_programs_own_lines(lode, tmp_path):
    text = json.dumps({"benchmarks": rows("a_", 1) + rows("a~", 2)}, indent=1).encode()
    text = text.replace(b"a_", b"\x1b\xe9").replace(b"a~", b"\x1b\xe8")
    (tmp_path / "base").write_bytes(b'[info] "widgets" 1,2\n' + text + b"\nbye: 3\n")
    (tmp_path / "new").write_bytes(text.replace(b"\n", b"\r"))
    assert verdicts(lode("compare", "base", "new", "--json")) == {
        "\x1b\u00e9": "unchanged", "\x1b\u00e8": "unchanged"}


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


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_encodings(lode, tmp_path, encoding):
    benchmarks = json.dumps({"benchmarks": rows("\u4e2d\U0001f41f", 1)}, ensure_ascii=False)
    (tmp_path / "base").write_bytes(("\ufeff" + benchmarks).encode(encoding))
    (tmp_path / "new").write_text(json.dumps(json.loads(benchmarks)))
    assert verdicts(lode("compare", "base", "new", "--json")) == {"\u4e2d\U0001f41f": "unchanged"}


def test_nothing_to_compare_is_not_a_pass(compare):
    assert "no case in common" in compare(rows("a", 1), rows("b", 1), status=2).stderr
    assert "--filter" in compare(rows("a", 1), rows("a", 1), "--filter", "z", status=2).stderr
    assert "BASE: no disk" in compare(errored("a"), rows("a", 1), status=2).stderr


@pytest.mark.parametrize("content, cause", [
    ("", "empty"), ('{"benchmarks": [\n{"name"', "cut short"), ("[]", "is empty"),
    ('{"benchmarks": [3]}', "no name"), ("[" * 100000, "not valid JSON"),
    ('{"context": {"lode": {"format": 2}}, "benchmarks": []}', "newer"),
    ('{"benchmarks": []}\n{"benchmarks": []}', "several runs"), ("{\0}\0", "byte order mark"),
], ids=range(8))
def test_bad_files(lode, tmp_path, content, cause):
    (tmp_path / "bad").write_text(content)
    done = lode("compare", "bad", "bad", status=2)
    assert done.stderr.startswith("lode: bad") and cause in done.stderr
    assert done.stderr.count("\n") == 1 and not done.stdout


@pytest.mark.parametrize("option, value", [
    ("--threshold", "0"), ("--budget", "soon"), ("--filter", "("), ("--allow", "["),
    ("--junit", "no/such/folder"), ("--kernel", "avx2"), ("--", "data.txt"),
    ("--json", "third"), ("--more-is-better", "--json")])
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
