"""lode compare on Google Benchmark programs of other projects."""
import json
import os
import shlex
import subprocess

import pytest

PATIENT = ["--budget", "200", "--timeout", "200"]


def suite(benchmarks):
    pairs = benchmarks.items() if isinstance(benchmarks, dict) else benchmarks
    return "".join(f"{name};{deed};" for name, deed in pairs)


@pytest.fixture
def program(build_dir):
    return build_dir / "tests/scripted_suite"


@pytest.fixture
def run_gate(lode, tmp_path, program):
    def run(base, new, *options, **more):
        for side, benchmarks in ("base", base), ("new", new):
            (tmp_path / side).write_bytes(os.fsencode(
                f'#!/bin/sh\nSUITE={shlex.quote(suite(benchmarks))} exec {program} "$@"\n'))
            (tmp_path / side).chmod(0o755)
        return lode("compare", "base", "new", "--json", "--profile=0", *PATIENT, *options, **more)
    return run


@pytest.fixture
def compare(run_gate):
    def run(*arguments, **more):
        cases = json.loads(run_gate(*arguments, **more).stdout)["cases"]
        return {case["name"].replace("/manual_time", ""): case for case in cases}
    return run


def verdicts(cases):
    return {name: case["verdict"] for name, case in cases.items()}


def test_each_benchmark_gets_its_verdict(compare):
    cases = compare({"a": "take 1", "b": "take 20", "c": "take 2"},
                    {"a": "take 1.05", "b": "take 20", "c": "take 1", "d": "take 1"}, status=1)
    assert verdicts(cases) == {"a": "slower", "b": "unchanged", "c": "faster", "d": "new"}
    assert cases["a"]["change_percent"] == pytest.approx(5)


def test_a_table_built_on_first_use_hides_nothing(compare):
    case = compare({"a": "lazy 0.01"}, {"a": "lazy 0.02"}, status=1)["a"]
    assert case["change_percent"] == pytest.approx(100)
    assert case["base_seconds"] == pytest.approx(1e-5)


@pytest.mark.parametrize("milliseconds", [0.001, 0.05], ids=["in a slice", "beyond any slice"])
def test_a_rare_flush_counts(compare, milliseconds):
    case = compare({"a": f"take {milliseconds}"}, {"a": f"flush {milliseconds}"}, status=1)["a"]
    assert 80 < case["change_percent"] < 120


def test_a_crash_that_only_a_long_run_meets(compare):
    assert "last words" in compare({"a": "take 0.01"}, {"a": "late 0.01"}, status=1)["a"]["note"]


@pytest.mark.skipif(len(os.sched_getaffinity(0)) < 2, reason="needs two CPUs")
@pytest.mark.parametrize("env", [{}, {"OMP_PROC_BIND": "true"}])
def test_lost_threads_show_without_marking(compare, env):
    case = compare({"a": "team 1"}, {"a": "take 1"}, status=1, env=env)["a"]
    assert case["change_percent"] == pytest.approx(100)


def test_lost_threads_cannot_pass_without_a_second_cpu(compare):
    cpus = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cpus)})
    try:
        cases = compare({"lost": "team 1", "kept": "team 1"}, {"lost": "take 1", "kept": "team 1"},
                        status=3)
    finally:
        os.sched_setaffinity(0, cpus)
    assert verdicts(cases) == {"lost": "inconclusive", "kept": "unchanged"}
    assert "only BASE starts threads" in cases["lost"]["note"]


def test_time_asleep_counts(compare):
    case = compare({"a": "sleep 20"}, {"a": "sleep 20"}, "--budget", 3, "--",
                   "--benchmark_min_time=0.01", status=None)["a"]
    assert case["base_seconds"] >= 0.02 and case["new_seconds"] >= 0.01


@pytest.mark.parametrize("options", [[], ["--sequential"]])
def test_programs_that_cannot_run_at_once_take_turns(run_gate, options):
    document = json.loads(run_gate({"a": "lock"}, {"a": "lock"}, "--threshold", 1000, *options,
                                   "--", "--benchmark_min_time=0.05").stdout)
    assert not options or not any("took turns" in text for text in document["warnings"])
    assert document["cases"][0]["verdict"] == "unchanged"


def test_namesakes_are_separate_cases(compare):
    base, new = [("a", "take 1"), ("a", "take 5")], [("a", "take 1"), ("a", "take 6")]
    assert verdicts(compare(base, new, status=1)) == {"a": "unchanged", "a #2": "slower"}
    assert verdicts(compare(base, new, "--filter", "#2$", status=1)) == {"a #2": "slower"}


@pytest.mark.parametrize("name, written", [
    ("sort<int[2]>(a+b|c)*?{1}^$\\.", None), ("-minus", None), ("two\nlines", None),
    ('\t"\x1b[0m\r', None), ("\u4e2d\U0001f41f", None), ("caf\udce9\nx", "caf\u00e9\nx")],
    ids=range(6))
def test_any_name(compare, name, written):
    cases = compare({name: "take 1", "x": "take 1"}, {name: "take 2", "x": "take 1"}, status=1)
    assert verdicts(cases) == {written or name: "slower", "x": "unchanged"}


@pytest.mark.parametrize("env", [
    {"BANNER": "widgets\n\nprocess ", "OWN_LINE": "1"}, {"BANNER": "no line end "}, {"GERMAN": "1"},
    {"BENCHMARK_FILTER": "b", "BENCHMARK_MIN_TIME": "soon", "BENCHMARK_DRY_RUN": "1"}],
    ids=["banner", "glued banner", "locale", "variables"])
def test_a_programs_habits_change_nothing(compare, env):
    cases = compare({"a": "take 0.01", "b": "take 1"}, {"a": "flush 0.01", "b": "take 1"},
                    status=1, env=env)
    assert verdicts(cases) == {"a": "slower", "b": "unchanged"}
    assert cases["b"]["base_seconds"] == pytest.approx(1e-3)


def test_arguments_go_first_to_both(lode, compare):
    both = {"a": "take 1", "b": "take 1"}
    cases = compare(both, both, "--", "7", "--benchmark_filter=^a", "--json")
    assert list(cases) == ["a"] and cases["a"]["new_seconds"] == pytest.approx(7e-3)
    assert "7.00 ms" in lode("compare", "--", "base", "new", "--", "7").stdout


def test_a_counter(compare):
    case = compare({"a": "take 1"}, {"a": "take 2"}, "--metric=hits", "--more-is-better",
                   status=1)["a"]
    assert (case["base_value"], case["new_value"]) == pytest.approx((1000, 500))


def test_lost_skipped_and_failing_benchmarks(compare):
    cases = compare({"lost": "take", "crash": "take", "silent": "take", "skip": "error",
                     "broken": "take", "twice": "crash"},
                    {"crash": "crash", "silent": "silent", "skip": "error", "broken": "error",
                     "twice": "crash"}, status=1)
    assert verdicts(cases) == {"lost": "missing", "skip": "skipped", **dict.fromkeys(
        ["crash", "silent", "broken", "twice"], "errored")}
    assert cases["broken"]["note"] == "NEW: no network"
    assert cases["crash"]["note"].endswith("signal 6 (Aborted): last words")
    assert cases["silent"]["note"].endswith("signal 6 (Aborted)")


def test_the_librarys_warning_is_not_a_programs_last_words(lode, script):
    warning = ("-- LOG(0): Value passed to --benchmark_min_time should have a suffix. "
               "Eg., `30s` for 30-seconds.")
    body = f"case $1 in *list*) echo a; exit; esac; printf %s 'out of luck\n{warning}' >&2; exit 4"
    done = lode("compare", script("base", body), script("new", body), status=1)
    assert "exited with status 4: out of luck\n" in done.stdout


def test_a_hung_benchmark(compare):
    assert "timed out" in compare({"a": "take"}, {"a": "hang"}, "--timeout", 2,
                                  status=1)["a"]["note"]


def test_a_program_that_writes_no_results(lode, script):
    body = "case $* in *list*=true\\ --benchmark_out=/dev/null) echo a; esac"
    done = lode("compare", script("base", body), script("new", body), status=2)
    assert "--benchmark_out gets no results" in done.stderr


def test_a_program_that_ignores_the_flags_is_told_so(run_gate):
    done = run_gate({"a": "take"}, {"a": "take"}, status=2, env={"DEAF": "1"})
    assert "base ignores the --benchmark_ flags" in done.stderr


@pytest.mark.parametrize("reporter", ["json", "console"])
def test_a_file_reporter_of_its_own(compare, reporter):
    cases = compare({"a": "quiet 1"}, {"a": "quiet 2"}, status=1, env={"REPORTER": reporter})
    assert cases["a"]["change_percent"] == pytest.approx(100)


def test_a_helper_at_the_start_is_no_second_thread(run_gate):
    cpus = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cpus)})
    try:
        assert "threads" not in run_gate({"a": "take"}, {"a": "take"}, env={"HELPER": "1"}).stderr
    finally:
        os.sched_setaffinity(0, cpus)


def test_a_costly_untimed_set_up_hides_no_doubling(compare):
    """At full length a run would take days."""
    case = compare({"a": "prepare 0.00001"}, {"a": "prepare 0.00002"}, "--budget", 60, status=1)
    assert case["a"]["change_percent"] == pytest.approx(100)


def test_layout_is_not_ruled_out_between_finished_programs(run_gate):
    for time, doubted in [(1.1, True), (2, False)]:
        done = run_gate({"a": "take 1"}, {"a": f"take {time}"}, status=1)
        assert ("layout could not be ruled out" in done.stderr) == doubted


def test_a_spent_budget_is_inconclusive(compare):
    case = compare({"a": "take 1"}, {"a": "take 2"}, "--budget", 0.001, status=3)["a"]
    assert "--budget" in case["note"] and case["change_percent"] == pytest.approx(100)


def test_slow_benchmarks_wait_for_a_quick_one_that_looks_slower(lode, script, program, tmp_path):
    def side(name, deed):
        benchmarks = suite({"slow1": "slow 600", "slow2": "slow 600", "quick": deed})
        return script(name, f'echo "$1" >>runs; SUITE="{benchmarks}" exec {program} "$@"')
    lode("compare", side("base", "take 1"), side("new", "take 2"), *PATIENT, "--profile=0",
         status=1)
    runs = (tmp_path / "runs").read_text()
    assert runs.rindex("quick") < min(runs.rindex("slow1"), runs.rindex("slow2"))


def test_files_that_the_real_library_wrote(lode, program, tmp_path):
    for name, time in [("base", 1), ("new", 2)]:
        benchmarks = suite([("a", "take 1"), ("a", f"take {time}")])
        subprocess.run([program, "--benchmark_repetitions=5", f"--benchmark_out={tmp_path / name}",
                        "--benchmark_min_time=1e-3", "--benchmark_enable_random_interleaving"],
                       env={"SUITE": benchmarks, "GERMAN": "1"}, capture_output=True, check=True)
    assert "FAIL: 1 unchanged, 1 slower" in lode("compare", "base", "new", status=1).stdout
