"""lode bench and lode info, as a user runs them. Nothing here depends on how fast anything is."""
import csv
import itertools
import json
import math
import os
import pty
import re
import resource
import signal
import statistics
import subprocess
from pathlib import Path

import pytest

BRIEF = ["--benchmark_min_time=0.0001", "--benchmark_repetitions=3"]
SMALL = ["gold", "--size", "40x50", *BRIEF]
ONE_CASE = [*SMALL, "--kernel", "scalar", "--threads", "1"]
NAME = "gold/right/max/u8/uniform/40x50/scalar/threads:1"
COMPARE = Path("/usr/share/benchmark/compare.py")
CPUS = sorted(os.sched_getaffinity(0))


def parse(text):
    return json.loads(text, parse_constant=lambda word: pytest.fail(f"{word} is not JSON"))


def cases_in(text):
    return parse(text)["context"]["lode"]["cases"]


@pytest.fixture
def record(lode):
    def run(*arguments, **options):
        return parse(lode("bench", *arguments, "--out", "-", **options).stdout)["context"]["lode"]
    return run


def test_a_file_with_one_kernel_gives_that_case_alone(lode, tmp_path):
    (tmp_path / "=a,b|c.txt").write_text("1 2 3\n4 5 6\n")
    lode("bench", "gold", "--input", "=a,b|c.txt", "--sweep", "down", "--min", "--kernel", "auto",
         "--threads", "1", "--out", "out.json", *BRIEF)
    result = parse((tmp_path / "out.json").read_text())
    name = "gold/down/min/u8/file:_a_b_c.txt/2x3/auto/threads:1"
    rows = [row for row in result["benchmarks"] if row["run_type"] == "iteration"]
    assert [(row["name"], row["repetition_index"]) for row in rows] == [(name, i) for i in range(3)]

    [case] = result["context"]["lode"]["cases"]
    seconds = statistics.median(row["real_time"] for row in rows) / 1e9
    assert case["seconds"] == pytest.approx(seconds)
    assert (case["items"], case["bytes"], case["baseline"]) == (6, 6, "reference")
    assert case["read_share"] == pytest.approx(6 / seconds / case["read_roof"])
    compute_share = case["operations"] / seconds / case["compute_roof"]
    assert case["roof_share"] == pytest.approx(max(case["read_share"], compute_share))


@pytest.mark.parametrize("arguments, workload", [
    ("gold --size 9x70 --cells i16 --pattern extremes", "gold/right/max/i16/extremes/9x70"),
    ("gold --size 9x9 --count 5 --sweep down", "gold/down/max/u8/uniform/5x9x9"),
    ("gold --size 20x9 --path", "gold/right/max/u8/uniform/20x9"),
    ("fishing --size 300 --pattern red-blue --path", "fishing/i32/red-blue/300"),
    ("starry --size 12x30 --path", "starry/u8/uniform/12x30"),
])
def test_speed_ups_are_over_the_reference(record, arguments, workload):
    cases = record(*arguments.split(), "--threads", "1", *BRIEF)["cases"]
    assert {case["workload"] for case in cases} == {workload}
    assert {"reference", "scalar"} <= {case["kernel"] for case in cases}
    reference_times = [case["seconds"] * case["speedup"] for case in cases]
    assert reference_times == pytest.approx([reference_times[0]] * len(cases))
    if "--path" not in arguments:
        assert cases[0]["kernel"] == "reference" and cases[0]["speedup"] == pytest.approx(1)


def test_scalar_stands_in_on_a_huge_input_and_the_table_says_so(lode):
    table = lode("bench", "starry", "--size", "33000x1", "--pattern", "starless", "--kernel",
                 "auto", "--threads", "1", *BRIEF).stdout
    assert "checked and compared with scalar" in table


@pytest.mark.parametrize("fault, extra", [("score", []), ("late", []), ("path", ["--path"])])
def test_a_wrong_answer_is_never_a_row(build_dir, fault, extra):
    done = subprocess.run(
        [build_dir / "tests/faulty_bench", "bench", *SMALL, "--kernel", "scalar,autovec",
         "--threads", "1", "--out", "-", *extra],
        env={**os.environ, "FAULT": fault}, capture_output=True, text=True)
    assert done.returncode == 1
    assert re.search(r"scalar/threads:1: wrong answer", done.stderr)
    [case] = cases_in(done.stdout)
    assert case["kernel"] == "autovec"


def test_a_wrong_stand_in_verifies_nothing(build_dir):
    done = subprocess.run(
        [build_dir / "tests/faulty_bench", "bench", "gold", "--size", "4097x4096", "--out", "-"],
        env={**os.environ, "FAULT": "score"}, capture_output=True, text=True)
    assert done.returncode == 1 and parse(done.stdout)["benchmarks"] == []


@pytest.mark.parametrize("suite", "quick ladder cache scaling patterns full targets".split())
def test_every_suite_has_the_common_cases(lode, suite):
    done = lode("bench", "--suite", suite, "--list")
    names = done.stdout.split()
    assert len(names) == len(set(names))
    for threads in ("1", "all"):  # without AVX2 they are named as left out
        assert f"fishing/u8/uniform/16777216/avx2/threads:{threads}" in done.stdout + done.stderr


def test_problem_and_filter_narrow_a_suite(lode):
    everything = lode("bench", "--list").stdout.split()
    assert lode("bench", "starry", "--list").stdout.split() == [
        name for name in everything if name.startswith("starry/")]
    assert lode("bench", "--list", "--filter", "-gold|starry").stdout.split() == [
        name for name in everything if name.startswith("fishing/")]


def test_a_suite_records_the_roofs_and_the_machine(record):
    result = record("--filter", "100x100/scalar", *BRIEF)
    assert result["suite"] == "quick" and not result["partial"]
    assert result["roofs"]["read"][-1]["level"] == "memory"
    assert {roof["lane_bits"] for roof in result["roofs"]["compute"]} == {8, 16, 32, 64}
    assert {"cpu", "l1_bytes", "sockets", "compiler", "flags", "commit", "openmp", "huge_pages",
            "cpu_quota", "hypervisor", "steal_seconds"} <= result["machine"].keys()
    warned = any("debug or sanitizer build" in warning for warning in result["warnings"])
    assert warned != result["machine"]["optimised"]


def test_a_suite_fits_itself_to_memory(lode, sanitized):
    if sanitized:
        pytest.skip("sanitizers cannot start under an address-space limit")
    done = lode("bench", "--list", preexec_fn=lambda: resource.setrlimit(
        resource.RLIMIT_AS, (250 << 20, 250 << 20)))
    assert "x16384/" not in done.stdout and "4096x4096" in done.stdout
    assert "x16384: it does not fit in the memory" in done.stderr


TWO_THREADS = ["gold", "--size", "300x8192", "--sweep", "down", "--kernel", "scalar", "--threads",
               "2", *BRIEF]


@pytest.mark.skipif(len(CPUS) < 2, reason="needs two CPUs")
@pytest.mark.parametrize("binding", [{}, {"OMP_PROC_BIND": "true"}])
def test_a_cpu_list_takes_effect_whatever_openmp_was_told(record, binding):
    result = record(*TWO_THREADS, "--pin", f"{CPUS[1]},{CPUS[0]}", env=binding)
    assert result["cases"][0]["cpus"] == f"{CPUS[1]} {CPUS[0]}"


@pytest.mark.skipif(len(CPUS) < 2, reason="needs two CPUs")
def test_openmp_keeps_its_own_binding(record):
    result = record(*TWO_THREADS, env={"OMP_PLACES": f"{{{CPUS[0]}}},{{{CPUS[1]}}}"})
    assert result["placement"]["policy"] == "openmp"
    assert sorted(map(int, result["cases"][0]["cpus"].split())) == CPUS[:2]


def test_taskset_and_a_thread_limit_are_respected(record):
    result = record(*TWO_THREADS, env={"OMP_THREAD_LIMIT": "1"},
                    preexec_fn=lambda: os.sched_setaffinity(0, CPUS[-1:]))
    assert result["placement"]["cpus"] == CPUS[-1:]
    assert (result["cases"][0]["threads"], result["cases"][0]["cpus"]) == (1, str(CPUS[-1]))
    assert any("ask for 2 threads" in warning for warning in result["warnings"])


def test_each_thread_count_is_verified_on_a_numa_machine(record):
    result = record(*TWO_THREADS, "--threads", "1,2",
                    env={"HWLOC_SYNTHETIC": "pack:2 numa:1 core:1 pu:1"})
    assert [case["threads"] for case in result["cases"]] == [1, 2] and not result["left_out"]


def test_exports_hold_one_median_row(lode, tmp_path):
    for name in ("e.csv", "e.md", "e.json"):
        lode("bench", *ONE_CASE, "--export", name, "--out", f"{name}.out",
             "--benchmark_time_unit=ms")

    def seconds(name):
        return cases_in((tmp_path / f"{name}.out").read_text())[0]["seconds"]

    [row] = csv.DictReader((tmp_path / "e.csv").read_text().splitlines())
    assert row["name"] == NAME
    assert float(row["seconds"]) == pytest.approx(seconds("e.csv"), rel=1e-4)
    lines = (tmp_path / "e.md").read_text().splitlines()
    assert len(lines) == 3 and NAME in lines[2] and len({line.count("|") for line in lines}) == 1
    dashboard = parse((tmp_path / "e.json").read_text())
    [row] = dashboard["benchmarks"]
    assert (row["name"], row["time_unit"]) == (NAME, "ns") and "caches" in dashboard["context"]
    assert row["real_time"] == pytest.approx(seconds("e.json") * 1e9)


def test_google_benchmarks_options(lode, tmp_path):
    done = lode("bench", *ONE_CASE, "--benchmark_format=json", "--benchmark_min_time=7x",
                "--benchmark_repetitions=2", "--benchmark_context=rack=4,lode=x",
                "--benchmark_time_unit=us", env={"BENCHMARK_OUT": "stray", "BENCHMARK_FILTER": "z"})
    result = parse(done.stdout)
    assert [row["iterations"] for row in result["benchmarks"][:2]] == [7, 7]
    [median] = [row for row in result["benchmarks"] if row["name"] == NAME + "_median"]
    assert median["real_time"] == pytest.approx(cases_in(done.stdout)[0]["seconds"] * 1e6)
    assert result["context"]["rack"] == "4" and not list(tmp_path.iterdir())


@pytest.mark.parametrize("count, rank", [(1, None), (3, None), (6, 1), (9, 2), (20, 6), (100, 40)])
def test_a_row_has_the_interval_of_its_median(lode, count, rank):
    result = parse(lode("bench", *ONE_CASE, f"--benchmark_repetitions={count}", "-o", "-").stdout)
    times = sorted(row["real_time"] / 1e9 for row in result["benchmarks"][:count])
    [case] = result["context"]["lode"]["cases"]
    if count == 1:
        assert not {"low_seconds", "high_seconds"} & set(case)
        return
    if rank:
        expected = [times[rank - 1], times[-rank]]
    else:
        logs = [math.log(time) for time in times]
        reach = 4.302653 * statistics.stdev(logs) / math.sqrt(3)
        expected = [math.exp(statistics.mean(logs) + side * reach) for side in (-1, 1)]
        if expected[1] > 1000 * times[1]:
            pytest.skip("a repetition was held up")
    median = statistics.median(times)
    expected = [median * math.exp(side * math.hypot(math.log(end / median), 0.02))
                for side, end in zip((-1, 1), expected)]
    assert [case["low_seconds"], case["high_seconds"]] == pytest.approx(expected, rel=1e-5, abs=0)


def test_the_reference_repeats_on_a_huge_input_if_asked(record):
    [case] = record("fishing", "--size", 2**24 + 1, "--kernel", "reference",
                    "--benchmark_min_time=1x", "--benchmark_repetitions=2")["cases"]
    assert case["repetitions"] == 2


def test_a_dry_run_is_one_solve_wherever_the_flag_stands(lode):
    def iterations(*flags):
        rows = parse(lode("bench", *ONE_CASE, *flags, "-o", "-").stdout)["benchmarks"]
        return [row["iterations"] for row in rows if row["run_type"] == "iteration"]

    later = "--benchmark_repetitions=2", "--benchmark_min_time=5x"
    assert iterations("--benchmark_dry_run=ON", *later) == [1]
    assert iterations(*later, "--benchmark_dry_run", "--benchmark_dry_run=off") == [5, 5]


def test_contexts_add_up_and_the_table_follows_the_flags(lode, tmp_path):
    table = lode("bench", *ONE_CASE, "--benchmark_context=a=1,b=2", "--benchmark_context=",
                 "--benchmark_context=c=3,a=4", "--benchmark_time_unit=s", "-o", "o.json").stdout
    context = parse((tmp_path / "o.json").read_text())["context"]
    assert [context[key] for key in "abc"] == ["1", "2", "3"]
    assert "c=3" in table and re.search(r"scalar +1 +0\.0[0-9]+ s ", table)


@pytest.mark.parametrize("flag, in_file", [("display", True), ("report", False)])
def test_aggregates_only(lode, tmp_path, flag, in_file):
    shown = lode("bench", *ONE_CASE, f"--benchmark_{flag}_aggregates_only=y",
                 "--benchmark_format=json", "--benchmark_out=o.json").stdout
    assert '"iteration"' not in shown and "_median" in shown
    assert ('"iteration"' in (tmp_path / "o.json").read_text()) == in_file


def faulty(build_dir, fault, *arguments):
    return subprocess.run([build_dir / "tests/faulty_bench", "bench", *arguments], check=True,
                          env={**os.environ, "FAULT": fault}, capture_output=True, text=True)


def test_the_order_of_repetitions(build_dir):
    def order(*flags):
        log = faulty(build_dir, "order", *SMALL, "--kernel", "reference,scalar", "--threads", "1",
                     "--benchmark_min_time=1x", "--benchmark_repetitions=40", *flags).stderr
        return "".join(re.findall("^solve (.)", log, re.M))[2:]  # after the verifying solves

    # Each of the nine passes but the first warms a case up with one solve.
    four, five = "rrss" + "rs" * 3, "rrss" + "rs" * 4
    assert order() == "rs" * 5 + (four + five) * 3 + four * 2
    assert order("--benchmark_enable_random_interleaving=false") == "r" * 40 + "s" * 40
    shuffled = order("--benchmark_enable_random_interleaving")
    assert sorted(shuffled) == sorted(order()) and shuffled != order()


def test_passes_go_over_every_input_before_any_is_done(build_dir):
    log = faulty(build_dir, "order", "--suite", "cache", "--filter", "right.*/(64x128|128x128)/",
                 "--kernel", "scalar", "--threads", "1", "--benchmark_min_time=1x").stderr
    cells = re.findall(r"^solve scalar (\d+)", log, re.M)
    assert [size for size, _ in itertools.groupby(cells)] == ["8192", "16384"] * 9


def test_the_librarys_variables_change_nothing(lode, tmp_path):
    variables = {"DRY_RUN": "1", "MIN_TIME": "nonsense", "REPETITIONS": "many", "FORMAT": "xml",
                 "MIN_WARMUP_TIME": "900", "LIST_TESTS": "1", "TIME_UNIT": "weeks", "OUT": "stray",
                 "PERF_COUNTERS": "CYCLES", "CONTEXT": "broken", "COLOR": ""}
    done = lode("bench", *ONE_CASE, "--benchmark_min_time=7x", "-o", "-",
                env={"V": "3", **{f"BENCHMARK_{key}": value for key, value in variables.items()}})
    assert [row["iterations"] for row in parse(done.stdout)["benchmarks"][:3]] == [7, 7, 7]
    assert all(line.startswith(("warning:", " ")) for line in done.stderr.splitlines())
    assert not list(tmp_path.iterdir())


def test_counters_are_per_solve_and_over_all_threads(build_dir):
    result = parse(faulty(build_dir, "software", *TWO_THREADS, "--benchmark_min_time=20x",
                          "-o", "-").stdout)
    record = result["context"]["lode"]
    if "forbids" in record["machine"]["counters"]:
        pytest.skip(record["machine"]["counters"])
    [case] = record["cases"]
    [mean] = [row for row in result["benchmarks"] if row["name"].endswith("_mean")]
    assert record["machine"]["counters"] == "cycles instructions" and "cache_misses" not in case
    # Both are the process's CPU time in nanoseconds, but only the counter includes stolen time.
    assert 0.75 < case["cycles"] / mean["cpu_time"] < 10


def test_absent_counters_take_one_line(lode, record):
    result = record(*ONE_CASE)
    counters = result["machine"]["counters"]
    assert counters.startswith("none: ") == ("cycles" not in result["cases"][0])
    done = lode("bench", *SMALL)
    assert (done.stdout + done.stderr).count("counters") == 1 and counters in done.stdout


def test_a_limit_on_the_instruction_set_is_recorded(lode, record):
    result = record(*SMALL, "--kernel", "auto", env={"LODE_MAX_ISA": "generic"})
    assert result["machine"]["isa_limit"] == "generic"
    assert {case["kernel_used"] for case in result["cases"]} == {"scalar"}
    assert "isa_limit" not in record(*ONE_CASE)["machine"]
    assert "LODE_MAX_ISA" in lode("bench", env={"LODE_MAX_ISA": "avx3"}, status=2).stderr


@pytest.mark.skipif(not COMPARE.exists(), reason="needs libbenchmark-tools")
def test_the_real_compare_py_accepts_the_file(lode, tmp_path):
    for name in ("a.json", "b.json"):
        lode("bench", *ONE_CASE, "--benchmark_repetitions=9", "--out", name)
    done = subprocess.run(["/usr/bin/python3", "-B", COMPARE, "benchmarks", "a.json", "b.json"],
                          cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert f"{NAME}_pvalue" in done.stdout and "Repetitions: 9 vs 9" in done.stdout


def on_terminal(build_dir, arguments, env):
    ours, theirs = pty.openpty()
    with subprocess.Popen([build_dir / "lode", "bench", *arguments], stdout=theirs, stderr=theirs,
                          env={**os.environ, "TERM": "xterm", "NO_COLOR": "", **env}):
        os.close(theirs)
        seen = b""
        try:
            while chunk := os.read(ours, 4096):
                seen += chunk
        except OSError:  # how Linux reports that the other side has closed
            pass
    os.close(ours)
    return seen.decode()


def test_colour_and_progress_are_for_terminals(lode, build_dir):
    coloured = on_terminal(build_dir, ONE_CASE, {})
    assert "\033[1m" in coloured and "timing " + NAME in coloured
    assert not re.search("\033\\[[0-9]*m", on_terminal(build_dir, ONE_CASE, {"NO_COLOR": "1"}))
    piped = lode("bench", *SMALL)
    assert "\033" not in piped.stdout + piped.stderr and "timing " not in piped.stderr
    widest = piped.stdout.replace(" read\n", " compute\n") + piped.stderr
    assert max(map(len, widest.splitlines())) <= 100


def test_ctrl_c_keeps_the_finished_rows(build_dir, tmp_path):
    with subprocess.Popen([build_dir / "lode", "bench", "--suite", "cache", "--kernel", "scalar",
                           "--threads", "1", "--out", "out.json", *BRIEF], cwd=tmp_path,
                          stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as child:
        next(line for line in child.stdout if line.startswith("  scalar"))
        child.send_signal(signal.SIGINT)
        _, errors = child.communicate()
    result = parse((tmp_path / "out.json").read_text())
    assert child.returncode == 2 and "interrupted" in errors
    assert result["context"]["lode"]["partial"] and result["benchmarks"]
    assert [path.name for path in tmp_path.iterdir()] == ["out.json"]


@pytest.mark.parametrize("arguments, cause", [
    ("--out missing/out.json", "cannot write missing/out.json"),
    ("--export out.txt", ".csv, .md or .json"),
    ("--suite fast", "fast"),
    ("--filter (", "regular expression"),
    ("--filter nothing", "no case matches"),
    ("--kernel avx9", "no kernel 'avx9'"),
    ("--threads 1,,2", "--threads"),
    ("--pin 0-", "--pin takes"),
    ("--pin 99999", "may use only"),
    (f"--pin {CPUS[0]},{CPUS[0]}", "twice"),
    ("--size 4x4", "needs a PROBLEM"),
    ("fishing --sweep down", "gold only"),
    ("gold --input absent.txt", "absent.txt"),
    ("gold --input a --size 4x4", "cannot go with --input"),
    ("gold --size 4x4 --count 2 --path", "one case"),
    ("gold --size 4x4 --suite cache", "cannot run on a chosen input"),
    ("gold --size 1000000000x1000000000", "memory"),
    ("starry --cells i32", "u8"),
    ("--benchmark_repetitions=0", "--benchmark_repetitions"),
    ("--benchmark_dry_run=flase", "true or false"),
    ("--benchmark_speed=9", "unknown option"),
])
def test_bad_requests_are_refused_before_any_timing(lode, arguments, cause):
    done = lode("bench", *arguments.split(), status=2)
    assert done.stdout == "" and done.stderr.count("\n") == 1 and cause in done.stderr


def test_info_names_the_kernel_that_auto_runs(lode, record):
    info = parse(lode("info", "--json").stdout)
    [case] = record("gold", "--size", "300x300", "--kernel", "auto", "--threads", "auto",
                    *BRIEF)["cases"]
    assert info["auto"]["gold"] == case["kernel_used"]
    text = lode("info").stdout
    assert f"gold: auto picks {case['kernel_used']}" in text
    assert all(kernel["name"] in text for kernel in info["kernels"])


def test_info_shows_the_plan_for_another_topology(lode):
    machine = {"HWLOC_SYNTHETIC": "pack:2 numa:1 l3:1 core:64 pu:2"}
    info = parse(lode("info", "--json", "--pin", "spread", env=machine).stdout)
    assert info["machine"]["cores"] == 128 and info["placement"]["cpus"][:3] == [0, 128, 2]
    refused = lode("info", "--core-kind", "efficiency", env=machine, status=2)
    assert "no efficiency cores" in refused.stderr


def test_the_score_of_a_file_is_shown_in_its_own_decimals(lode, record, tmp_path):
    (tmp_path / "mine.txt").write_text("1,250 2,000\n0,500 4,125\n")
    file = "gold", "--input", "mine.txt", "--decimal", "comma", "--kernel", "scalar", *BRIEF
    assert "score 5.375, checked" in lode("bench", *file).stdout
    assert {case["score"] for case in record(*file)["cases"]} == {"5.375"}
    assert "score" not in record(*ONE_CASE)["cases"][0]
