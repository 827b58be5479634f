"""The results of hyperfine, of nanobench and in plain lists: stored, and from programs."""
import json
import shutil
import subprocess

import pytest

RESULTS = ("--harness", "results", "--profile", 0)


def spread(value):
    return [value * (1 + i / 1e4) for i in range(9)]


def hyperfine_1(seconds, **more):
    return {"results": [{"command": "sort", "mean": seconds, "user": seconds, "system": 0,
                         "times": spread(seconds), "exit_codes": [0] * 9, **more}]}


def hyperfine_2(seconds, exit_code=0, peak=1e7):
    runs = [{"time_wall_clock": {"value": time, "unit": "second"}, "exit_code": exit_code,
             "instructions": {"value": 1e9 * time},
             "memory_peak_resident": {"value": peak, "unit": "byte"}} for time in spread(seconds)]
    return {"schema_version": 2,
            "results": [{"command": "sort -n big", "name": "sort", "measurements": runs}]}


def nanobench(seconds, title="benchmark", size=-1):
    epochs = [{"elapsed": 10 * time, "instructions": 0} for time in spread(seconds)]
    return {"results": [{"title": title, "name": "sort", "batch": 10, "complexityN": size,
                         "median(elapsed)": 10 * seconds, "measurements": epochs}]}


def plain(value, unit="s", name="sort", **more):
    return [{"name": name, "unit": unit, "value": each, **more} for each in spread(value)]


@pytest.fixture
def stored(gate_json, tmp_path):
    def compare(base, new, *options, status):
        for name, content in ("base", base), ("new", new):
            (tmp_path / name).write_text(content if isinstance(content, str)
                                         else json.dumps(content))
        return gate_json("base", "new", *options, status=status)["cases"]
    return compare


@pytest.fixture
def refusal(lode, tmp_path):
    def compare(content, *options):
        (tmp_path / "file").write_text(json.dumps(content))
        return lode("compare", "file", "file", *options, status=2).stderr
    return compare


@pytest.mark.parametrize("form", [hyperfine_1, hyperfine_2, nanobench, plain])
def test_each_format_gives_seconds(stored, form):
    case = stored(plain(2000, "us"), form(0.003), status=1)["sort"]
    assert case["verdict"] == "slower" and case["samples"] == 9
    assert case["new_seconds"] == pytest.approx(0.003, rel=0.001)
    assert case["change_percent"] == pytest.approx(50)


@pytest.mark.skipif(not shutil.which("hyperfine"), reason="hyperfine is not installed")
def test_what_hyperfine_really_writes(gate_json, script, tmp_path):
    for name, seconds in ("base", 0.01), ("new", 0.1):
        command = f"hyperfine -r 5 -n nap 'sleep {seconds}' --export-json"
        subprocess.run(f"{command} {name}.json", shell=True, check=True, cwd=tmp_path)
        script(name, f"exec {command.replace('-r 5', '-r 2')} /dev/fd/3")
    assert gate_json("base.json", "new.json", status=1)["cases"]["nap"]["verdict"] == "slower"
    case = gate_json(*RESULTS, "base", "new", status=1)["cases"]["nap"]
    assert case["verdict"] == "slower" and case["new_seconds"] > 0.05


def test_a_command_that_failed_under_hyperfine_is_no_gain(stored):
    for new in hyperfine_2(0.1, exit_code=1), hyperfine_1(0.1, exit_codes=[0] * 8 + [None]):
        assert stored(hyperfine_1(1), new, status=1)["sort"]["verdict"] == "errored"
    assert stored(hyperfine_1(1), hyperfine_1(0.1, exit_codes=[0] * 8 + [1]), "--metric=cpu_time",
                  status=1)["sort"]["verdict"] == "errored"


def test_metrics(stored, refusal):
    counter = ("--metric", "instructions", "--less-is-better")
    assert stored(hyperfine_2(1), hyperfine_2(2), *counter, status=1)["sort"]["base_value"] > 9e8
    # Its one mean is no nine equal repetitions.
    assert stored(hyperfine_1(1), hyperfine_1(1.1), "--metric=cpu_time",
                  status=3)["sort"]["samples"] == 1
    assert "no counter instructions" in refusal(nanobench(1), *counter)


def test_stored_peaks(stored, refusal):
    case = stored(hyperfine_2(1), hyperfine_2(1, peak=3e7), "--memory-threshold=100",
                  status=1)["sort"]
    assert (case["base_peak_bytes"], case["new_peak_bytes"]) == (1e7, 3e7)
    assert case["verdict"] == "unchanged" and case["fails"] and case["memory"] == "grew"
    assert "nothing to judge" in refusal(nanobench(1), "--memory-threshold=10")
    # Release 1 repeats the first command's peak for the second.
    both = {"results": [hyperfine_1(1, command=name, memory_usage_byte=[5e7] * 9)["results"][0]
                        for name in "ab"]}
    cases = stored(both, both, "--memory-threshold=10", status=3)
    assert [case["new_peak_bytes"] for case in cases.values()] == [5e7, None]


@pytest.mark.parametrize("indent", [None, 4])
def test_several_tables_of_nanobench(stored, indent):
    tables = [nanobench(1), nanobench(1, "maps"), nanobench(1, "maps", 64), nanobench(1)]
    text = "".join(f"| ns/op | {i}\n{json.dumps(table, indent=indent)}\n"
                   for i, table in enumerate(tables))
    assert set(stored(text, text, status=0)) == {"sort", "sort #2", "maps/sort", "maps/sort/64"}


@pytest.mark.parametrize("unit, seconds", [("ns/iter", 1e-9), ("\u00b5s", 1e-6), ("MS", 1e-3),
                                           ("Seconds", 1), ("ms per call", 1e-3), ("min", 60)])
def test_units_of_time(stored, unit, seconds):
    assert stored(plain(seconds), plain(1, unit), status=0)["sort"]["change_percent"] == (
        pytest.approx(0, abs=1e-6))


def test_which_way_is_better(stored, refusal):
    def mixed(value):
        return (plain(value, name="time") + plain(value, "MB/s", "rate")
                + plain(value, "bytes", "size") + plain(value, "points", "score", better="more"))

    cases = stored(mixed(1), mixed(2), "--less-is-better", status=1)
    assert {name: case["verdict"] for name, case in cases.items()} == {
        "time": "slower", "rate": "faster", "size": "slower", "score": "faster"}
    assert cases["rate"]["unit"] == "MB/s" and cases["rate"]["new_seconds"] is None
    assert "size is in 'bytes'" in refusal(mixed(1))
    assert "which way" in refusal(plain(1, "ms/s"))
    stored(plain(2, "ops/min"), plain(1, "ops/min"), status=1)
    stored(plain(2, "req/s"), plain(1, "req/s"), status=1)
    stored(plain(2, "errors/s"), plain(1, "errors/s"), "--less-is-better", status=0)
    assert "with a time" in refusal(plain(1), "--more-is-better")


def test_a_banner_may_look_like_a_list(stored):
    rows = {"benchmarks": [{"name": "a", "real_time": time} for time in spread(1)]}
    text = f"Settings:\n[{{'size': 1}}]\n{json.dumps(rows, indent=1)}\n"
    assert list(stored(text, text, status=0)) == ["a"]


def test_lodes_own_size_is_not_taken_for_a_peak(gate_json, printer, sanitized):
    many = printer("many", [{"name": str(i), "unit": "s", "value": 1} for i in range(20000)])
    peak = gate_json(*RESULTS, many, many, status=0)["cases"]["0"]["new_peak_bytes"]
    assert sanitized or peak < 12 << 20


def test_figures_in_different_units_are_not_compared(stored):
    assert "unit" in stored(plain(900, "MB/s"), plain(1, "GB/s"), status=1)["sort"]["note"]
    assert "units" in stored(plain(1), plain(1) + plain(1, "B/s"), status=1)["sort"]["note"]


@pytest.mark.parametrize("content, cause", [
    ([{"name": "a", "value": 1}], "entry 1 needs"), (plain(1) + [{"name": "a"}], "entry 10 is"),
    ([{"name": "a", "unit": "s", "value": "1,5"}], "a number"), (plain(1, better="up"), "better"),
    (plain(1, "s" * 65), "over 64"), ({"results": [{"command": 1}]}, "not text"),
    ({"results": [{"median(elapsed)": 1}]}, "lacks"), ({"results": 1}, "no list"),
])
def test_bad_entries(refusal, content, cause):
    assert cause in refusal(content)


@pytest.fixture
def printer(script):
    """Writes a program that prints these results."""
    def write(name, results, before="", redirection=""):
        return script(name, f"{before}\ncat {redirection} <<'END'\n{json.dumps(results)}\nEND")
    return write


@pytest.mark.parametrize("redirection", ["", ">&3"])
def test_programs_that_print_results_take_turns(gate_json, printer, tmp_path, redirection):
    base = printer("base", plain(1) + plain(5, "ops/s", "rate") + plain(1, name="old"),
                   f'echo "[info] $1"; echo b >>{tmp_path}/turns', redirection)
    new = printer("new", plain(2) + plain(5, "ops/s", "rate") + plain(1, name="added"),
                  f'test "$1" = size || exit; echo n >>{tmp_path}/turns', redirection)
    result = gate_json(*RESULTS, base, new, "--", "size", status=1)
    assert result["kind"] == "results"
    assert {name: case["verdict"] for name, case in result["cases"].items()} == {
        "sort": "slower", "rate": "unchanged", "old": "missing", "added": "new"}
    turns = (tmp_path / "turns").read_text().split()
    assert len(turns) > 12 and all(a != b for a, b in zip(turns[::2], turns[1::2]))


@pytest.mark.parametrize("body, cause", [("exit 4", "status 4"), ("echo hello", "not JSON"),
                                         ("exec yes", "floods")])
def test_a_program_that_gives_no_results(lode, gate_json, printer, script, body, cause):
    good, bad = printer("good", plain(1)), script("bad", body)
    case = gate_json(*RESULTS, good, bad, status=1)["cases"]["sort"]
    assert case["verdict"] == "errored" and cause in case["note"]
    assert cause in lode("compare", *RESULTS, bad, good, status=2).stderr


def test_history_reads_them_and_follows_any_metric(lode, tmp_path):
    def history(form, *options, status=0):
        for run in range(20):
            level = 1 + (run >= 12) + run % 3 / 1e3
            (tmp_path / f"{run:02}.json").write_text(json.dumps(form(level)))
        return lode("history", *sorted(tmp_path.glob("*.json")), *options, status=status)

    def steps(form, *options):
        return json.loads(history(form, "--json", *options).stdout)["steps"]

    for form in hyperfine_1, hyperfine_2, nanobench, plain:
        (step,) = steps(form)
        assert step["file"].endswith("12.json") and step["after_seconds"] == pytest.approx(2, 0.01)
    (step,) = steps(lambda size: hyperfine_2(1, peak=size * 1e7), "--metric", "peak_bytes")
    assert step["after_seconds"] is None and step["after_value"] == pytest.approx(2e7, 0.01)

    def rates(factor):
        return {"benchmarks": [{"name": name, "real_time": 1, "bytes_per_second": rate}
                               for name, rate in (("gains", factor), ("loses", 1 / factor))]}

    found = steps(rates, "--metric=bytes_per_second")
    assert [step["name"] for step in found] == ["loses", "gains"]
    history(rates, "--metric=bytes_per_second", "-o", "page.html")
    assert '<b class="slower">-50.0% in all' in (tmp_path / "page.html").read_text()
    assert "no file holds a valid misses" in history(rates, "--metric=misses", "--less-is-better",
                                                     status=2).stderr
    assert "which way is better" in history(lambda size: plain(size, "bytes"), status=2).stderr
    assert not steps(lambda size: plain(size, "MB/s" if size < 2 else "GB/s"))


@pytest.mark.parametrize("value, shown", [(0.25, "0.25"), (9000, "9000"), (91000, "91k"),
                                          (999990, "1M"), (4.812e10, "48.12G")])
def test_large_figures_are_printed_without_an_exponent(lode, tmp_path, value, shown):
    (tmp_path / "file").write_text(json.dumps([{"name": "a", "unit": "req/s", "value": value}] * 9))
    assert f" {shown} req/s" in lode("compare", "file", "file").stdout
