"""lode compare on lode programs. Real times are noise here, so scripts dictate them."""
import json
import os
import subprocess
import time

import pytest

CASE = "starry/cached/threads:1"
PATIENT = ["--timeout", 200, "--budget", 200]


@pytest.fixture
def edited(script, build_dir):
    """A real worker whose replies pass through sed."""
    return lambda name, edit: script(name, f"'{build_dir}/lode' \"$@\" | sed -u '{edit}'")


@pytest.fixture
def taking(edited):
    return lambda nanoseconds: edited(f"lode{nanoseconds}", f"s/^ok [0-9]* /ok {nanoseconds} /")


@pytest.fixture
def failing(script):
    """A worker that does `deed` when asked to run."""
    return lambda deed: script("failing", f"""[ $1 = worker ] || exit 2
        echo lode-worker 1 7 9.0.0
        while read verb rest; do if [ $verb = run ]; then {deed}; else echo ok; fi; done""")


def only_case(done):
    [case] = json.loads(done.stdout)["cases"]
    return case


def test_every_case_runs_and_is_right(lode, build_dir):
    done = lode("compare", build_dir / "lode", build_dir / "lode", "--json", "--budget", 0.001,
                "--timeout", 200, status=3)
    cases = json.loads(done.stdout)["cases"]
    assert all(case["samples"] == 1 and case["base_seconds"] > 0 for case in cases)
    assert {part for case in cases for part in case["name"].split("/")} == {
        "gold", "fishing", "starry", "right", "down", "cached", "memory", "threads:1",
        "threads:all", "path", "batch", "thin"}


@pytest.mark.parametrize("nanoseconds, verdict, status", [
    (1010000, "unchanged", 0), (1050000, "slower", 1), (800000, "faster", 0)])
def test_verdicts(lode, taking, nanoseconds, verdict, status):
    case = only_case(lode("compare", taking(1000000), taking(nanoseconds), "--filter", CASE,
                          "--json", *PATIENT, status=status))
    assert case["verdict"] == verdict
    assert case["change_percent"] == pytest.approx(nanoseconds / 10000 - 100)
    assert case["new_seconds"] == pytest.approx(nanoseconds * 1e-9)


def test_a_wrong_answer_fails_however_fast_and_cannot_be_allowed(lode, taking, edited):
    wrong = edited("wrong", r"s/^ok [0-9]* \([0-9]*\) .*/ok 1 \1 999999/")
    options = ["--filter", CASE, "--allow", ".", "--json", *PATIENT]
    for base in taking(1000000), wrong:
        case = only_case(lode("compare", base, wrong, *options, status=1))
        assert case["verdict"] == "wrong" and "999999 instead of" in case["note"]
    assert "BASE: wrong answer" in lode("compare", wrong, taking(1), *options, status=2).stderr


@pytest.mark.parametrize("deed, note", [
    ("kill -KILL $$", "killed by signal 9"), ("exit 7", "exited with status 7"),
    ("echo error out of memory", "NEW: out of memory"), ("echo ok soon", "replied 'ok soon'"),
    ("echo ok 0 1 1", "time of 0"), ("printf %09999d 1", "too long")])
def test_a_failing_worker_fails_its_cases(lode, taking, failing, deed, note):
    done = lode("compare", taking(1), failing(deed), "--filter", "gold.*cached", *PATIENT, status=1)
    assert done.stdout.count(note) == 2 and "FAIL: 2 errored" in done.stdout


def test_a_hung_worker_leaves_nothing_behind(lode, taking, failing, tmp_path, assert_gone):
    hung = failing("sleep 999 & echo $$ $! >> pids; wait")
    done = lode("compare", taking(1), hung, "--filter", CASE, "--timeout", 2, status=1)
    assert "timed out after 2 s" in done.stdout
    assert_gone(tmp_path / "pids")


def test_killing_the_gate_ends_its_workers(build_dir, taking, failing, tmp_path, assert_gone):
    hung = failing("sleep 999 & echo $$ $! > part; mv part pids; wait")
    with subprocess.Popen([build_dir / "lode", "compare", taking(1), hung, "--filter", CASE,
                           "--timeout", "200"], cwd=tmp_path,
                          env={**os.environ, "TMPDIR": str(tmp_path)}) as gate:
        while not (tmp_path / "pids").exists():
            assert gate.poll() is None
            time.sleep(0.01)
        gate.kill()
    assert_gone(tmp_path / "pids")


def test_workers_are_fresh_pinned_and_stopped_while_idle(lode, script, build_dir, tmp_path):
    def spy(name, other):
        return script(name, f"""[ $1 = worker ] || exit 2
            echo $$ >> {name}.pids
            '{build_dir}/lode' worker | while read -r reply; do
                case $reply in "ok "*)
                    cut -d' ' -f3 /proc/$(tail -n1 {other}.pids)/stat >> states
                    read -r worker rest < /proc/$$/task/$$/children
                    grep Cpus_allowed_list /proc/$worker/status >> {name}.cpus
                    reply="ok 1000000 ${{reply#ok * }}";;
                esac
                echo "$reply"
            done""")
    if not os.path.exists(f"/proc/self/task/{os.getpid()}/children"):
        pytest.skip("this kernel does not list a process's children")
    done = lode("compare", spy("a", "b"), spy("b", "a"), "--filter", CASE, "--json", *PATIENT)
    assert len(set((tmp_path / "a.pids").read_text().split())) > only_case(done)["samples"]
    states = (tmp_path / "states").read_text().split()
    assert states.count("T") > len(states) / 2  # a loaded machine can be late to stop one
    cpus = (tmp_path / "a.cpus").read_text()
    assert cpus == (tmp_path / "b.cpus").read_text()
    assert all(line.split()[1].isdigit() for line in cpus.splitlines())


def test_a_case_that_new_lacks_is_missing(lode, taking, script):
    lacking = script("lacking", f"""sed -u 's/ down / up /' | ./{taking(1000000)} "$@" """)
    options = [taking(1000000), lacking, "--filter", "gold.*cached", "--timeout", 200]
    done = lode("compare", *options, "--budget", 0.001, status=1)
    assert "missing\n    NEW: " in done.stdout


def test_programs_that_cannot_be_compared(lode, build_dir, script, edited, tmp_path):
    (tmp_path / "results.json").write_text("{}")
    (tmp_path / "unmarked").write_text("#!/bin/sh\n")
    for new, cause in [
            (edited("future", "1s/.*/lode-worker 3 4 9.0.0/"), "not speak worker protocol 1"),
            (script("other", "echo oops >&2; exit 4"), "exited with status 4: oops"),
            (script("crash", "kill -KILL $$"), "killed by signal 9"),
            ("unmarked", "Permission denied"), ("results.json", "which is not a program"),
            ("absent", "No such file"), (".", "folder")]:
        done = lode("compare", build_dir / "lode", new, "--filter", CASE, *PATIENT, status=2)
        assert cause in done.stderr and done.stderr.count("\n") == 1


def test_a_worker_that_lacks_a_request_skips_its_case(lode, script, taking):
    older = script("older", f"""sed -u 's/^\\(path\\|batch\\)/no-&/' | ./{taking(1000000)} "$@" """)
    for pair in (older, taking(1000000)), (taking(1000000), older):
        done = lode("compare", *pair, "--filter", "path|batch|thin", "--json", *PATIENT)
        assert [case["verdict"] for case in json.loads(done.stdout)["cases"]] == [
            "skipped", "skipped", "unchanged"]


def test_the_protocol_never_changes(build_dir, tmp_path):
    (tmp_path / "inputs").write_bytes(bytes([3, 5, 2, 7, 4, 0, 1, 0, 2, 1]))
    cpu = min(os.sched_getaffinity(0))
    dialogue = [
        ("use 1", "ok"), ("dance", "unsupported"), ("run 0 1", "error"),
        (f"load x fishing right u8 5 1 0 auto {cpu}", "ok"), ("run 1 3", "ok 21 21"),
        (f"load x gold down u8 2 5 0 scalar {cpu}", "ok"), ("run 0 1", "ok 9 9"),
        (f"load x gold right u8 2 5 0 auto {cpu} {cpu}", "ok"), ("run 0 1", "ok 21 21"),
        (f"load x gold down u8 3 5 0 auto {cpu}", "error"), ("run 0 1", "error"),
        (f"load x gold down u8 2 5 0 quantum {cpu}", "unsupported"),
        (f"load x chess down u8 2 5 0 auto {cpu}", "unsupported"), ("load x gold down u8", "error"),
        ("path", "error"), (f"load x gold down u8 2 5 0 auto {cpu}", "ok"),
        ("path", "ok"), ("run 0 1", "ok 9 9"), ("batch 3", "error"), ("batch 2", "ok"),
        ("run 0 1", "ok 9 9"), (f"load x gold right u8 2 5 0 auto {cpu}", "ok"), ("batch 2", "ok"),
        ("run 0 1", "ok 25 25")]
    greeting, *replies = subprocess.check_output(
        ["sh", "-c", '"$0" worker 3< inputs', build_dir / "lode"], cwd=tmp_path, text=True,
        input="".join(f"{request}\n" for request, _ in dialogue)).splitlines()
    assert greeting.startswith("lode-worker 1 ")
    without_times = [" ".join(words[:1] + words[2:] * (words[0] == "ok"))
                     for words in map(str.split, replies)]
    assert without_times == [reply for _, reply in dialogue]


def test_a_normal_build_has_no_calibration_switch(build_dir):
    assert b"LODE_CALIBRATION_CASE" not in (build_dir / "lode").read_bytes()
