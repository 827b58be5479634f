"""`lode history`: what it finds in seeded histories, and how it reads and reports them."""
import json
from html.parser import HTMLParser
from pathlib import Path

import numpy as np
import pytest
from synthetic import KINDS, normal, rates, write_runs

RUNS = np.arange(60)


def noisy(levels, seed=0):
    """A case with 2% noise around levels that are given for each run."""
    return 1000 * np.asarray(levels) * normal(np.random.default_rng(seed), len(levels))


def step(run, factor):
    return np.where(RUNS >= run, factor, 1.0)


def suite(levels, count=8):
    return {f"case{i}": noisy(levels, seed=i) for i in range(count)}


@pytest.fixture
def history(lode, tmp_path):
    """Returns the JSON, in which each file has become the number of its run."""
    def run(times, *options, **more):
        files = write_runs(tmp_path, times, **more)
        text = lode("history", "--json", *files, *options).stdout
        return json.loads(text, object_hook=lambda members: {
            key: files.index(value) if key.endswith("file") else value
            for key, value in members.items()})
    return run


def places(found, kind="steps"):
    return [(change["name"], change["file"]) for change in found[kind]]


# ---- Steps and drift ----

@pytest.mark.parametrize("kind, least_right", [
    ("step", 18), ("equal-outliers-step", 18), ("drift", 18),
    ("drift-in-the-middle", 17), ("correlated-step", 16), ("calming-step", 17),
    ("two-speeds-steady", 0), ("rounded-steady", 0), ("no-noise-step", 20)])
def test_rates_over_20_histories(build_dir, kind, least_right):
    right, false_steps, _ = rates(build_dir / "lode", KINDS[kind], 20, seed=0)
    assert right >= least_right and false_steps <= 2


def test_a_steps_place_size_and_commit(history):
    found = history({"a": noisy(step(31, 1.2)), "b": noisy(step(12, 0.5), 1), **suite(np.ones(60))},
                    context=lambda run: {"Git_Commit": f"c{run}"})
    assert places(found) == [("a", 31), ("b", 12)] and not found["drifts"]
    first = found["steps"][0]
    assert (first["from_commit"], first["commit"]) == ("c30", "c31")
    assert 18 < first["low_percent"] < 20 < first["high_percent"] < 23
    assert first["before_seconds"] == pytest.approx(1e-6, rel=0.01)
    assert found["steps"][1]["change_percent"] == pytest.approx(-50, abs=1)


@pytest.mark.parametrize("run", [0, 1, 30, 58, 59])
@pytest.mark.parametrize("factor", [0.01, 1.3, 1000])
def test_one_odd_run_is_no_step(history, run, factor):
    found = history(suite(np.where(RUNS == run, factor, 1), count=1))
    assert not found["steps"] and not found["drifts"]
    assert places(found, "unconfirmed") == [("case0", 59)] * (run == 59)


def test_three_runs_confirm_a_step(history):
    assert places(history({"a": noisy(step(58, 2))}), "unconfirmed") == [("a", 58)]
    assert places(history({"a": noisy(step(57, 2))})) == [("a", 57)]


@pytest.mark.parametrize("after", [
    [202, 202, 202, 200, 200, 204, 204, 204, 201, 201, 214] + [200] * 10,
    [200, 200, 208, 208, 200, 200, 204, 204] + [197] * 12, [200, 206, 196]])
def test_a_quiet_case_that_wanders_has_its_step_in_place(history, after):
    before = [102, 102, 101, 101, 101, 101, 102, 102] + [100] * 10 + [101]
    times = np.array(before + after) * normal(np.random.default_rng(0), len(before + after)) ** 0.02
    [large] = [step for step in history({"a": times})["steps"] if step["change_percent"] > 10]
    assert (large["from_file"], large["file"]) == (18, 19)
    assert large["change_percent"] == pytest.approx(100, abs=7)


def test_ten_slowdowns_of_2_percent_are_one_drift(history):
    found = history({"a": noisy(1.02 ** (RUNS // 5.5))})
    assert not found["steps"] and len(found["drifts"]) == 1
    assert found["drifts"][0]["change_percent"] == pytest.approx(22, abs=3)


@pytest.mark.parametrize("levels", [RUNS + 1, 1.05 ** RUNS, 1.5 ** (RUNS // 7)])
def test_a_steep_rise_is_no_streak_of_outliers(history, levels):
    rise = np.log1p(history({"a": noisy(levels)})["cases"][0]["net_change_percent"] / 100)
    assert rise > 0.6 * np.log(levels[-1] / levels[0])


def test_a_drift_has_a_beginning_and_an_end(history):
    (drift,) = history({"a": noisy(np.interp(RUNS, [20, 40], [1, 1.3]))})["drifts"]
    assert [drift["from_file"], drift["file"], drift["change_percent"]] == pytest.approx(
        [20, 40, 30], abs=3)


def test_the_threshold_and_the_filter(history):
    times = {"a": noisy(step(30, 1.1)), "b": noisy(step(30, 1.5))}
    assert places(history(times, "--threshold", 20)) == [("b", 30)]
    assert places(history(times, "--filter", "-b")) == [("a", 30)]


def test_cases_come_and_go(history):
    absent = {"late": RUNS < 20, "gone": RUNS > 45, "gap": abs(RUNS - 30) < 3, "new": RUNS < 57}
    found = history({name: noisy(np.where(where, np.nan, step(30, 1.5)))
                     for name, where in absent.items()})
    assert sorted(places(found)) == [("gap", 33), ("gone", 30), ("late", 30)]
    assert "1 of 4 cases cannot be judged" in found["warnings"][0]


# ---- Environments ----

@pytest.mark.parametrize("fact, change", [
    ("host", {"host_name": "other"}), ("cpu-count", {"num_cpus": 8}), ("caches", {"caches": []}),
    ("clock", {"mhz_per_cpu": 2800}), ("scaling", {"cpu_scaling_enabled": True}),
    ("compiler", {"compiler": "gcc 13"}), ("compiler", {"CXX_COMPILER_VERSION": "13"}),
    ("library", {"library_version": "v1.9.0"}), ("library", {"library_build_type": "debug"}),
    ("cpu", {"cpu_model": "x"}), ("environment", {"environment": "glibc 2.40"})])
def test_a_new_environment_is_marked_and_not_blamed(history, fact, change):
    times = {**suite(step(30, 1.2)), "code": noisy(step(30, 1.5) * step(45, 1.2))}
    found = history(times, context=lambda run: change if run >= 30 else {})
    assert places(found) == [("code", 45)]
    (mark,) = found["environment_changes"]
    assert (mark["file"], mark["worst_name"]) == (30, "code")
    assert mark["what"].startswith(fact + ":")
    assert mark["median_change_percent"] == pytest.approx(20, abs=1)
    found = history(times, "--ignore", f"openmp,{fact}",
                    context=lambda run: change if run >= 30 else {})
    assert len(found["steps"]) == 10 and not found["environment_changes"]


def test_names_and_clocks_that_change_each_night_are_no_new_machine(history):
    found = history({"a": noisy(step(30, 1.2))}, context=lambda run: {
        "host_name": f"runner{run}", "mhz_per_cpu": 2400 + run * 377 % 900})
    assert places(found) == [("a", 30)] and not found["environment_changes"]


def test_a_clock_that_returns_is_the_same_machine(history):
    found = history({"a": noisy(step(30, 1.2))}, context=lambda run: {
        "mhz_per_cpu": 1200 if run == 29 else 3000 + run // 30})
    assert places(found) == [("a", 30)]


def test_a_new_machine_each_week(history):
    found = history(suite(1.2 ** (RUNS // 7)), context=lambda run: {"host_name": f"h{run // 7}"})
    assert not found["steps"] and not found["drifts"] and len(found["environment_changes"]) == 8


def test_machines_that_take_turns_see_one_step(history):
    found = history({"a": noisy(step(31, 1.2) * (1 + RUNS % 2))},
                    context=lambda run: {"host_name": f"h{run % 2}"})
    assert places(found) == [("a", 31)]


# ---- Files ----

def test_repetitions_aggregates_units_and_errors(lode, tmp_path):
    def row(time, unit="us", **more):
        return {"name": "a", "run_name": "a", "run_type": "iteration", "real_time": time,
                "time_unit": unit, **more}
    forms = [lambda t: [row(t)], lambda t: [row(t * 1000, "ns")],
             lambda t: [row(t * 9), row(t), row(t * 0.99)],
             lambda t: [row(t * more, run_type="aggregate", aggregate_name=name)
                        for name, more in [("mean", 2), ("median", 1), ("stddev", 0.1)]],
             lambda t: [row(0, error_occurred=True)]]
    for run in range(20):
        rows = forms[run % 5](10 if run < 11 else 15)
        (tmp_path / f"{run}.json").write_text(json.dumps({"benchmarks": rows}))
    found = json.loads(lode("history", "--json", *(f"./{run}.json" for run in range(20))).stdout)
    assert places(found) == [("a", "./11.json")] and found["cases"][0]["runs"] == 16
    assert found["steps"][0]["change_percent"] == pytest.approx(50)


def test_lodes_own_results(lode, source_dir, tmp_path):
    stored = json.loads(next((source_dir / "results").glob("*/score.json")).read_text())
    name = stored["benchmarks"][0]["run_name"]
    stored["benchmarks"] = [row for row in stored["benchmarks"] if row["run_name"] == name]
    for run in range(9):
        stored["context"]["lode"]["machine"].update(commit=f"c{run}", compiler=f"GNU {run // 8}")
        for row in stored["benchmarks"]:
            row["real_time"] *= 2 if run in (4, 8) else 1
        (tmp_path / f"{run}.json").write_text(json.dumps(stored))
    table = lode("history", *(f"{run}.json" for run in range(9))).stdout
    assert name in table and "+100.0%  at c4 (run 5), after c3" in table
    assert "at c8 (run 9), compiler: GNU 0 to GNU 1" in table and "1 step," in table


@pytest.mark.parametrize("damage, cause", [
    ('{"benchmarks": [{"na', "cut short"), ("", "empty"), ("[1]", "entry 1 is neither"),
    (None, "No such file")])
def test_a_damaged_file_is_named(lode, tmp_path, damage, cause):
    files = write_runs(tmp_path, {"a": noisy(step(30, 2))})
    Path(files[7]).unlink() if damage is None else Path(files[7]).write_text(damage)
    done = lode("history", *files, "-o", "page.html", status=2)
    assert files[7] in done.stderr and cause in done.stderr and len(done.stderr.splitlines()) == 1
    assert not done.stdout and not (tmp_path / "page.html").exists()
    done = lode("history", *files, "--skip-damaged")
    assert files[7] in done.stderr and "59 runs of 1 case: 1 step" in done.stdout


@pytest.mark.parametrize("arguments, cause", [
    (["-o", "0000.json"], "the input"), (["--filter", "z"], "no case"),
    (["--ignore", "host,moon"], "moon"), (["--threshold", "-1"], "--threshold")])
def test_bad_options(lode, tmp_path, arguments, cause):
    assert cause in lode("history", *arguments, *write_runs(tmp_path, {"a": [1]}), status=2).stderr


def test_few_runs_and_runs_out_of_order(lode, tmp_path):
    files = write_runs(tmp_path, {"a": [1, 2, 3]}, lambda run: {"date": f"2025-01-1{run}T03:00"})
    done = lode("history", files[0], files[2], files[1])
    assert "too few to tell" in done.stdout and "oldest first" in done.stderr


# ---- The page ----

class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.attributes, self.headings = [], set(), []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes.update(attributes)
        self.headings += [""] * (tag == "h2")

    def handle_endtag(self, tag):
        self.tags.append("/" + tag)

    def handle_data(self, data):
        if self.tags and self.tags[-1] == "h2":
            self.headings[-1] += data


MARKUP = "</svg></script><img src=x onerror=\"document.title='ran'\">&amp;%s"


@pytest.fixture
def page(lode, tmp_path):
    times = {"steady": noisy(np.ones(60)), "faster": noisy(step(20, 0.8)),
             "drifting": noisy(1.004 ** RUNS), MARKUP: noisy(step(20, 2)),
             "\033[2Jé": noisy(RUNS + 1)}
    files = write_runs(tmp_path, times, lambda run: {
        "commit": f"<i>{run}", "date": MARKUP, "compiler": MARKUP * (run > 50)})
    assert "\033" not in lode("history", *files, "-o", "page.html").stdout
    return tmp_path / "page.html"


def test_the_page_is_offline_with_the_worst_first_and_names_as_text(page):
    parsed = Page(page.read_text())
    assert parsed.headings == ["?[2Jé", MARKUP, "drifting", "faster", "steady"]
    assert [parsed.tags.count(tag) for tag in ["svg", "script", "img", "i"]] == [5, 1, 0, 0]
    assert {value for name, value in parsed.attributes if name in ("src", "href")} == {"data:,"}
    assert "at &#60;i&#62;20 (run 21)" in page.read_text()
