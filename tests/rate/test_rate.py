"""The score and the soak, briefly, from the command to the report."""
import json
import os
import re
import shlex
import signal
import subprocess

import pytest

SCORE = ["bench", "--suite", "score", "--benchmark_min_time=1x"]
SOAK = ["bench", "--suite", "soak", "--benchmark_min_time=0.004"]
CPUS = sorted(os.sched_getaffinity(0))

# Small caches keep the inputs from memory small.
SMALL = {"HWLOC_THISSYSTEM": "1", "HWLOC_SYNTHETIC":
         f"pack:1 l3:1(size=1048576) core:{CPUS[-1] + 1} pu:1", "OMP_NUM_THREADS": "2"}
two_cpus = pytest.mark.skipif(len(CPUS) < 2, reason="it needs two CPUs")


def record_of(done):
    return json.loads(done.stdout)["context"]["lode"]


@pytest.fixture
def faulty(build_dir):
    def run(fault, *words):
        return subprocess.run([build_dir / "tests/faulty_bench", *words], capture_output=True,
                              text=True, env={**os.environ, **SMALL, "FAULT": fault,
                                              "FAULTY_CPU": str(CPUS[:2][-1])})
    return run


def test_a_score_from_the_command_to_the_report(lode, tmp_path):
    summary = lode(*SCORE, "--benchmark_repetitions=5", "-o", "a.json", env=SMALL).stdout
    record = json.loads((tmp_path / "a.json").read_text())["context"]["lode"]
    score = record["score"]
    assert score["version"] == 2 and set(score["doubts"]) <= set(record["warnings"])
    for scope in score["one_thread"], score["all_threads"]:
        assert 0 < scope["low"] < scope["value"] < scope["high"]
        assert f" {scope['value']:.0f} ({scope['low']:.0f} to " in summary.split("SCORE")[1]
    assert any("timing was shorter" in doubt for doubt in score["doubts"])
    assert "frozen2" not in summary.split("doubt:")[0]
    cases = [case for case in record["cases"] if "score" in case["series"]]
    assert len(cases) == 20 and {case["repetitions"] for case in cases} == {5}
    assert {case["level"] for case in cases} == {"L1", "L2", "L3", "memory"}
    assert all(case["working_bytes"] >= 4 * 2**20 for case in cases if case["level"] == "memory")
    assert "By the score" in lode("report", "a.json", "a.json", env={"LODE_PYTHON": "none"}).stdout
    assert "from L3" in lode(*SCORE, "--benchmark_dry_run", "--rows", env=SMALL).stdout


@two_cpus
def test_two_hardware_threads_of_one_core_both_run(lode):
    one_core = f"pack:1 l3:1(size=1048576) core:1 pu:{CPUS[-1] + 1}"
    done = lode(*SCORE, "--benchmark_dry_run", env={**SMALL, "HWLOC_SYNTHETIC": one_core})
    assert "all 2 threads on 1 core" in done.stdout


def test_a_choice_of_cases_has_no_score(lode):
    done = lode(*SCORE, "starry", "--kernel", "scalar", "--threads", "3", "--benchmark_dry_run",
                "-o", "-")
    record = record_of(done)
    assert "score" not in record and "There is no score" in done.stderr
    assert {(case["kernel"], case["threads"]) for case in record["cases"]} == {
        ("frozen2-scalar", 3)}


def test_runs_of_one_frozen_kernel_compare_however_it_was_chosen(lode):
    lode(*SCORE, "starry", "--kernel", "scalar", "-o", "a.json", "--benchmark_dry_run")
    lode(*SCORE, "starry", "-o", "b.json", "--benchmark_dry_run", env={"LODE_MAX_ISA": "generic"})
    for files in ("a.json", "b.json"), ("b.json", "a.json"):
        assert "(2 on one thread" in lode("report", *files).stdout


@pytest.mark.parametrize("words, env, cause", [
    ([*SCORE, "--kernel", "autovec"], {}, "frozen kernels"),
    ([*SCORE, "--duration", "5"], {}, "goes with --suite soak"),
    ([*SOAK, "--duration", "0"], {}, "--duration"),
    ([*SOAK, "--threads", "1,2"], {}, "one count"),
    (SCORE, {"HWLOC_SYNTHETIC": "pack:1 l3:1(size=100000000000000) core:2 pu:1"}, "TiB of memory")])
def test_refusals(lode, words, env, cause):
    assert cause in lode(*words, env=env, status=2).stderr


def test_a_sound_soak(lode, tmp_path):
    shown = lode(*SOAK, "--duration", "1", "-o", "a.json", env=SMALL).stdout
    soak = json.loads((tmp_path / "a.json").read_text())["context"]["lode"]["soak"]
    assert soak["seconds"] == soak["points"][-1]["seconds"] >= 1
    assert [cpu["cpu"] for cpu in soak["cpus"]] == CPUS[:2]
    assert f"All {soak['answers']:.0f} answers were right" in shown
    assert soak["findings"][1] in lode("report", "a.json").stdout


@pytest.mark.parametrize("suite", [SOAK + ["--duration", "600"], SCORE])
def test_a_flipped_bit_names_the_cpu_and_a_command_that_repeats_it(lode, faulty, tmp_path, suite):
    done = faulty("flip", *suite, "-o", tmp_path / "a.json")
    record = json.loads((tmp_path / "a.json").read_text())["context"]["lode"]
    (wrong,) = record["wrong_answers"]
    assert done.returncode == 1 and "score" not in record and wrong["cpu"] == CPUS[:2][-1]
    assert f"on CPU {wrong['cpu']}: gold/down/max/f64" in done.stderr
    assert wrong["how"].startswith("score 25 of 528") and wrong["command"] in done.stderr
    told = lode("report", "a.json").stdout
    assert wrong["command"] in told and "gave a wrong answer" in told.split(". ")[0]
    again = faulty("flip", *shlex.split(wrong["command"])[1:])
    assert again.returncode == 1 and wrong["how"] in again.stderr


@two_cpus
def test_a_slow_core_is_named(faulty):
    done = faulty("slow", *SOAK, "--duration", "2", "-o", "-")
    soak = record_of(done)["soak"]
    assert done.returncode == 0 and [cpu["slow"] for cpu in soak["cpus"]] == [False, True]
    assert f"slower than others of the same kind: CPU {CPUS[1]} by" in soak["findings"][-1]


def test_heat_is_found(faulty):
    record = record_of(faulty("heat", *SOAK, "fishing", "--threads", "1", "--duration", "3", "-o",
                              "-"))
    soak = record["soak"]
    assert any("The clock moved" in warning for warning in record["warnings"])
    assert re.search(r"Speed fell .* lost to heat", soak["findings"][1])
    assert soak["end"]["clock_hertz"] < 0.7 * soak["start"]["clock_hertz"]


def test_ctrl_c_keeps_the_soak_so_far(build_dir, tmp_path):
    with subprocess.Popen([build_dir / "lode", *SOAK, "-o", "a.json"], cwd=tmp_path, text=True,
                          stdout=subprocess.PIPE, env={**os.environ, **SMALL}) as soak:
        next(line for line in soak.stdout if re.match(r" +[0-9.]+ s ", line))
        soak.send_signal(signal.SIGINT)
        soak.communicate()
    record = json.loads((tmp_path / "a.json").read_text())["context"]["lode"]
    assert soak.returncode == 2 and record["partial"] and record["soak"]["points"]
