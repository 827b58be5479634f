"""The functions that a slower case is explained by."""
import csv
import os
import shutil
import subprocess
import time

import pytest

COMMAND = ("--harness", "command")

# `steady` takes the most time on both sides, and `grown` gains the most.
LIBRARY = """
#define MIX(name, multiplier) __attribute__((noinline)) long name(long rounds) { \\
    unsigned long state = rounds; \\
    while (rounds--) state = (state ^ state >> 29) * multiplier; \\
    return state; }
MIX(steady, 3)
MIX(grown, 5)
void *work(void *unused) {
    return (void *)(steady(8000000) ^ grown(GROWN * 1000000));
}
"""
MAIN = """
#include <pthread.h>
void *work(void *);
int main(void) {
    pthread_t thread;
    return pthread_create(&thread, 0, work, 0) || pthread_join(thread, 0);
}
"""


@pytest.fixture
def perf(tmp_path_factory):
    tried = shutil.which("perf") and subprocess.run(
        ["perf", "record", "-N", "-B", "--no-bpf-event", "-e", "cpu-clock", "true"],
        cwd=tmp_path_factory.mktemp("perf"), capture_output=True)
    if not tried or tried.returncode:
        pytest.skip("perf cannot sample here")


@pytest.fixture
def build_side(compile_c):
    """A program whose work is in a thread, and in a shared library."""
    def build(folder, grown, *flags):
        library = compile_c(f"{folder}/libwork.so", LIBRARY, f"-DGROWN={grown}", "-shared", "-fPIC",
                            *flags)
        return compile_c(f"{folder}/tool", MAIN, "-pthread", f"-L{os.path.dirname(library)}",
                         "-lwork", "-Wl,--enable-new-dtags,-rpath,$ORIGIN")
    return build


def test_threads_and_libraries_count(perf, lode, gate_json, build_side, tmp_path):
    base, new = build_side("base", 1), build_side("new (2)", 6)
    case = gate_json(*COMMAND, base, new, "--keep=kept", "--markdown=m.md", "--junit=j.xml",
                     status=1)["cases"]["tool"]
    first = case["functions"][0]
    assert first["name"] == "grown" and 25 < first["change_percent"] < 110
    assert "% in grown" in (tmp_path / "m.md").read_text()
    assert "% in grown" in (tmp_path / "j.xml").read_text()
    with open(tmp_path / "kept/1/profile-1.csv") as file:
        rows = {row["function"]: row for row in csv.DictReader(file)}
    assert float(rows["steady"]["new_percent"]) > float(rows["grown"]["new_percent"]) / 2
    assert (tmp_path / "kept/1/profile-1.data").stat().st_size > 0
    assert "% in grown\n" in lode("compare", *COMMAND, base, new, status=1).stdout
    assert "functions" not in gate_json(*COMMAND, new, base, status=0)["cases"]["tool"]


@pytest.mark.parametrize("stripped", [["base"], ["new"], ["base", "new"]])
def test_stripped_code_is_not_guessed_at(perf, gate_json, compile_c, stripped):
    base, new = (compile_c(name, LIBRARY + MAIN, f"-DGROWN={grown}", "-pthread",
                           *["-s"] * (name in stripped))
                 for name, grown in (("base", 1), ("new", 9)))
    case = gate_json(*COMMAND, base, new, status=1)["cases"]["new"]
    assert case["functions"] == [] and "stripped" in case["functions_note"]


def test_a_library_that_is_built_but_not_loaded_draws_a_warning(gate_json, build_side, tmp_path):
    base, new = build_side("base", 1), build_side("new", 6)
    arguments = (*COMMAND, "--threshold=300", base, new)
    assert "libwork.so cannot" not in str(gate_json(*arguments, status=0)["warnings"])
    build_side("installed", 1)
    env = {"LD_LIBRARY_PATH": f"{tmp_path}/installed:{os.environ.get('LD_LIBRARY_PATH', '')}"}
    (warning,) = gate_json(*arguments, status=0, env=env)["warnings"]
    assert "NEW's own libwork.so cannot show" in warning


def test_sleep_is_blamed_on_no_function(perf, gate_json, script):
    case = gate_json(*COMMAND, script("base", "sleep 0.01"), script("new", "sleep 0.1"),
                     status=1)["cases"]["new"]
    assert case["functions"] == [] and "waiting" in case["functions_note"]


def test_time_that_has_only_moved(perf, gate_json, compile_c):
    text = LIBRARY + "MIX(third, 7) int main(void) { return BIG(30000000) + grown(LAST) == 1; }"
    base = compile_c("base", text, "-DGROWN=1", "-DBIG=steady", "-DLAST=1")
    new = compile_c("new", text, "-DGROWN=1", "-DBIG=third", "-DLAST=9000000")
    case = gate_json(*COMMAND, base, new, status=1)["cases"]["new"]
    assert [function["name"] for function in case["functions"][:2]] == ["third", "grown"]
    assert "in steady, so some of that time has only moved" in case["functions_note"]


def test_a_long_command_is_cut_short(perf, gate_json, script, tmp_path):
    log = f"date +%s.%N >>{tmp_path}/starts"
    case = gate_json(*COMMAND, "--profile", 1, script("base", f"{log}; sleep 0.01"),
                     script("new", f"{log}; sleep 1; echo >>{tmp_path}/ends"),
                     status=1)["cases"]["new"]
    assert "only the start of each run" in case["functions_note"]
    time.sleep(1)
    starts, ends = (len((tmp_path / name).read_text().splitlines()) for name in ("starts", "ends"))
    assert starts == 2 * ends + 2


@pytest.mark.parametrize("name, function", [("with_set_up/1", "hashing::mix<7"),
                                            ("in_a_thread", "hashing::mix<9")])
def test_google_benchmark_and_cpp_names(perf, gate_json, script, build_dir, tmp_path, name,
                                        function):
    program = build_dir / "tests/profiled_suite"
    base, new = (script(f"extra{extra}", f'EXTRA={extra} exec {program} "$@"')
                 for extra in (0, 200))
    case = gate_json(base, new, "--filter", name, "--markdown=m.md", status=1)["cases"][name]
    assert case["functions"][0]["name"].startswith(function)
    assert 0.4 < case["functions"][0]["change_percent"] / case["change_percent"] < 2.5
    assert function.replace("<", "&#60;") in (tmp_path / "m.md").read_text()


def test_a_program_that_prints_results(perf, gate_json, script, build_side, tmp_path):
    base, new = (script(f"print{grown}", f"{tmp_path}/{build_side(f'side{grown}', grown)}\n"
                        f"""echo '[{{"name": "a", "unit": "ms", "value": {grown}}}]'""")
                 for grown in (1, 6))
    case = gate_json("--harness=results", base, new, status=1)["cases"]["a"]
    assert case["functions"][0]["name"] == "grown" and "whole program" in case["functions_note"]


@pytest.mark.parametrize("perf_body, advice", [
    (None, "perf is not installed"),
    ("echo 'Error:\nAccess is limited. See /proc/sys/kernel/perf_event_paranoid' >&2; exit 255",
     "sampling is forbidden here: "),
    ("echo 'WARNING: perf not found for kernel 6.8' >&2; exit 2", "not found for kernel 6.8"),
])
def test_the_verdict_stands_without_perf(gate_json, script, tmp_path, perf_body, advice):
    (tmp_path / "bin").mkdir()
    if perf_body:
        script("bin/perf", perf_body)
    result = gate_json(*COMMAND, script("base", ""), script("new", f"{shutil.which('sleep')} 0.1"),
                       status=1, env={"PATH": str(tmp_path / "bin")})
    assert result["cases"]["new"]["functions"] == []
    assert sum(advice in warning for warning in result["warnings"]) == 1
