"""The gate on whole commands, its file of cases, and peak memory."""
import os
import signal
import subprocess
import time

import pytest

# No test may rest on a fine difference of time.
COARSE = ("--threshold", 300, "--profile", 0)
COMMAND = ("--harness", "command", *COARSE)

HOARDER = """
#include <stdlib.h>
#include <string.h>
int main(void) {
    char *volatile table = malloc((size_t)MEBIBYTES << 20);
    memset(table, 1, (size_t)MEBIBYTES << 20);
    return table[0] - 1;
}
"""


def test_a_slower_command_fails_and_a_copy_passes(gate_json, script):
    quick, slow = script("quick", 'test "$1" = "a b"'), script("slow", "sleep 0.2")
    result = gate_json(*COMMAND, quick, quick, "--", "a b", status=0)
    assert result["kind"] == "command" and result["cases"]["quick a b"]["verdict"] == "unchanged"
    case = gate_json(*COMMAND, quick, slow, "--", "a b", status=1)["cases"]["slow a b"]
    assert case["verdict"] == "slower" and case["new_seconds"] > 0.1 and case["functions"] == []
    assert gate_json(*COMMAND[:2], slow, quick, "--", "a b",
                     status=0)["cases"]["quick a b"]["verdict"] == "faster"


def test_the_sides_never_run_at_once(gate_json, script, tmp_path):
    alone = script("alone", f"mkdir {tmp_path}/lock && sleep 0.01 && rmdir {tmp_path}/lock")
    gate_json(*COMMAND, alone, alone, status=0)


def test_cpu_time_leaves_sleep_out(gate_json, script):
    base, new = script("base", "sleep 0"), script("new", "sleep 0.1")
    gate_json(*COMMAND, "--metric", "cpu_time", base, new, status=0)


@pytest.mark.parametrize("body, cause", [
    ("echo first >&2; echo last words >&2; exit 3", "exited with status 3: last words"),
    ("kill -SEGV $$", "killed by signal 11"),
    ("echo $$ >pids; exec sleep 600", "timed out after 2 s"),
    ("sleep 600 & echo $! >pids", "left a process running (sleep)"),
    ("setsid sh -c 'sleep 600 & echo $! $$ >pids; wait' & sleep 0.2", "left a process running"),
    ("setsid sleep 600 & echo $! >pids; exec sleep 600", "timed out"),
    ("echo >>runs; test $(wc -l <runs) -lt 5", "exited with status 1"),
])
def test_a_bad_command_is_errored(gate_json, script, tmp_path, assert_gone, body, cause):
    result = gate_json(*COMMAND, "--timeout", 2, script("good", ""), script("bad", body), status=1)
    case = result["cases"]["bad"]
    assert case["verdict"] == "errored" and cause in case["note"]
    if "pids" in body:
        assert_gone(tmp_path / "pids")


@pytest.mark.parametrize("stream", ["1", "2"])
def test_endless_output_is_stopped(gate_json, script, stream):
    result = gate_json(*COMMAND, "--timeout", 250, script("good", ""),
                       script("flood", f"exec yes >&{stream}"), status=1)
    assert "floods its output" in result["cases"]["flood"]["note"]


def test_work_in_the_background_is_timed(gate_json, script):
    case = gate_json(*COMMAND, script("base", ""), script("new", "sleep 0.2 &"),
                     status=1)["cases"]["new"]
    assert case["verdict"] == "slower" and case["new_seconds"] > 0.1


def test_a_command_that_cannot_run_twice_is_not_blamed_on_new(lode, script):
    once = script("once", "mkdir made")
    assert "cannot be run twice" in lode("compare", *COMMAND, once, once, status=2).stderr


def test_a_script_finds_the_files_beside_it(gate_json, script, tmp_path):
    for side, seconds in ("base", 0), ("new", 0.1):
        (tmp_path / side / "data").mkdir(parents=True)
        (tmp_path / side / "data/file").touch()
        script(f"{side}/run", f'find "${{0%/*}}/data" -type f -exec sleep {seconds} ";"')
    gate_json(*COMMAND, "base/run", "new/run", status=1)


def test_lodes_own_input_is_passed_on(gate_json, script, tmp_path):
    name = script("reader", 'test "$(cat)" = text')
    (tmp_path / "file").write_text("text")
    with open(tmp_path / "file") as file:
        result = gate_json(*COMMAND, "--same-output", name, name, stdin=file, status=0)
    assert "checks nothing" in result["warnings"][0]


def test_failures_of_base(lode, gate_json, script):
    good, bad = script("good", ""), script("bad", "echo no corpus >&2; exit 1")
    assert "fails on both sides" in lode("compare", *COMMAND, bad, bad, status=2).stderr
    case = gate_json(*COMMAND, bad, good, status=3)["cases"]["good"]
    assert case["verdict"] == "errored" and not case["fails"] and "BASE: " in case["note"]


def test_an_interrupt_leaves_nothing_running(build_dir, script, tmp_path, assert_gone):
    name = script("daemon", "setsid sleep 600 & echo $! $$ >new; mv new pids; exec sleep 600")
    gate = subprocess.Popen([build_dir / "lode", "compare", "--harness=command", name, name],
                            cwd=tmp_path)
    while not (tmp_path / "pids").exists():
        assert gate.poll() is None
        time.sleep(0.01)
    gate.send_signal(signal.SIGTERM)
    assert gate.wait(60) == -signal.SIGTERM
    assert_gone(tmp_path / "pids")


def test_a_child_that_lode_was_started_with_is_left_alone(build_dir, script, tmp_path):
    name = script("good", "")
    subprocess.run(f"setsid sleep 600 >/dev/null 2>&1 & echo $! >pid; exec {build_dir}/lode "
                   f"compare --harness command --threshold 300 {name} {name}",
                   shell=True, check=True, cwd=tmp_path)
    os.kill(int((tmp_path / "pid").read_text()), signal.SIGKILL)  # which fails if it is gone


def test_same_output(lode, gate_json, script):
    base, same = script("base", "seq 100000"), script("same", "seq 1 100000; echo noise >&2")
    wrong = script("wrong", "seq 100000 | sed s/^77777/77778/")
    gate_json(*COMMAND, "--same-output", base, same, status=0)
    assert gate_json(*COMMAND, "--same-output", base, wrong,
                     status=1)["cases"]["wrong"]["verdict"] == "wrong"
    gate_json(*COMMAND, script("a", "echo a"), script("b", "echo b"), status=0)
    varying = script("varying", "echo $$")
    assert "differs from run to run" in lode("compare", *COMMAND, "--same-output", varying, varying,
                                             status=2).stderr


@pytest.mark.parametrize("body", ["exit 1", "", "echo done", "seq 5000", "printf x"])
def test_other_programs_are_pointed_here(lode, script, tmp_path, body):
    name = script("plain", f"echo >>{tmp_path}/runs; {body}")
    assert "--harness command" in lode("compare", name, name, status=2).stderr
    assert len((tmp_path / "runs").read_text()) < 20


CASES = """version = 1
# Each case checks what it gets.

[words]
args = words 'two words' *.txt   # a comment

[ standard input ]
ARGS=input
Input = "a b.txt"

[prepared]
prepare = test -x "$LODE_PROGRAM"; sleep 0.1; echo fresh >made
args = prepared
input = made

[no match]
args = fail
status = 1
"""
CHECKER = """case $1 in
words) test "$2/$3/$#" = "two words/a b.txt/3" ;;
input) test "$(cat)" = text ;;
prepared) test "$(cat)" = fresh && rm made ;;
*) exit 1 ;;
esac"""


@pytest.mark.parametrize("encoding, line_end", [("utf-8", "\n"), ("utf-8-sig", "\r\n"),
                                                ("utf-16", "\r\n")])
def test_a_file_of_cases(gate_json, script, tmp_path, encoding, line_end):
    (tmp_path / "bench").mkdir()
    (tmp_path / "bench/a b.txt").write_text("text\n")
    (tmp_path / "bench/cases.ini").write_bytes(CASES.replace("\n", line_end).encode(encoding))
    name = script("checker", CHECKER)
    cases = gate_json(*COARSE, "--cases", "bench/cases.ini", name, name, status=0)["cases"]
    assert list(cases) == ["words", "standard input", "prepared", "no match"]
    assert all(case["verdict"] == "unchanged" for case in cases.values())
    assert cases["prepared"]["base_seconds"] < 0.1


def test_variables_are_expanded_and_quoted_dollars_are_kept(gate_json, script, tmp_path):
    (tmp_path / "cases").write_text("""[a]\nargs = "${PATH}x" "$PATH" '$1' \\$@ "a$|b" c$\n""")
    name = script("checker", """test "$*" = "${PATH}x $PATH "'$1 $@ a$|b c$'""")
    assert list(gate_json(*COARSE, "--cases", "cases", name, name, status=0)["cases"]) == ["a"]


def test_cases_can_be_filtered_allowed_and_checked_singly(lode, gate_json, script, tmp_path):
    (tmp_path / "cases").write_text("[a]\nsame-output = no\n[b]\n[broken]\nprepare = false\n")
    arguments = (*COARSE, "--cases=cases", "--same-output", script("x", "echo x"),
                 script("y", "echo y"))
    assert "'prepare' step exited with status 1" in lode("compare", *arguments, status=2).stderr
    cases = gate_json(*arguments, "--allow", "broken", status=1)["cases"]
    assert [case["verdict"] for case in cases.values()] == ["unchanged", "wrong", "errored"]
    assert list(gate_json(*arguments, "--filter", "^a", status=0)["cases"]) == ["a"]


@pytest.mark.parametrize("text, cause", [
    ("", "has no case"), ("args = -9\n", ":1: 'args' belongs to no case"),
    ("version = 2\n[a]", "newer lode"), ("[a]\narg = 1", ":2: "), ("[a]\n[a]", "two cases"),
    ("[a]\nargs = 1\nargs = 2", "twice"), ("[a]\nargs = -d <file", "no shell"),
    ("[a]\nargs = $(touch ran)", "no shell"), ("[a]\nargs = 'open", "not closed"),
    *((f"[a]\nargs = {text}", "cannot expand $")
      for text in ("$(())", "$[]", "$((1<<4))", '"it\'s $1"', "${1}", "$@", "${HOME:-x}", "$'a'")),
    ("[a]\nargs = $NOT_SET_ANYWHERE", "not set"), ("[a]\ninput = b c", "one file"),
    ("[a]\ninput = absent", "cannot read its input"), ("[a]\ninput = .", "cannot read its input"),
    ("[a\n", "expected '[name]'"), ("[]", "needs a name"), ("[a]\n-9 -c", "expected"),
    ("[a]\nstatus = 256", "status"), ("[a]\0", "not text"),
    ("".join(f"[{i}]\n" for i in range(1001)), "more than 1000"),
], ids=lambda value: value[:20].replace("\0", ""))
def test_a_bad_file_of_cases(lode, script, tmp_path, text, cause):
    (tmp_path / "cases").write_text(text)
    name = script("good", "")
    assert cause in lode("compare", "--cases", "cases", name, name, status=2).stderr
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("options, cause", [
    (["--harness", "shell"], "command"), (["--cases", "cases", "--", "-9"], "go in that file"),
    (["--harness", "command", "--kernel", "auto"], "does not apply"),
    (["--harness", "command", "--metric", "items_per_second"], "does not apply"),
    (["--harness", "results", "--same-output"], "does not apply"),
    (["--harness", "lode"], "not a lode program"),
    (["--cases", "cases", "--markdown", "cases", "--force"], "the input"),
    (["--cases", "cases", "--markdown", "corpus", "--force"], "the input"),
])
def test_bad_options(lode, script, tmp_path, options, cause):
    (tmp_path / "cases").write_text("[a]\nargs = corpus\n")
    (tmp_path / "corpus").write_text("text")
    name = script("good", "")
    assert cause in lode("compare", name, name, *options, status=2).stderr


def test_peak_memory(lode, gate_json, compile_c, tmp_path):
    small, large = (compile_c(f"use{size}", HOARDER, f"-DMEBIBYTES={size}") for size in (300, 400))
    case = gate_json(*COMMAND, small, large, status=0)["cases"][large]
    assert case["base_peak_bytes"] == pytest.approx(300 << 20, rel=0.02)
    assert case["new_peak_bytes"] == pytest.approx(400 << 20, rel=0.02)
    done = lode("compare", *COMMAND, small, large, "--memory-threshold", 30, "--junit", "j.xml",
                "--markdown", "m.md", status=1)
    assert "FAIL: 1 unchanged; 1 with more memory" in done.stdout
    for text in done.stdout, (tmp_path / "j.xml").read_text(), (tmp_path / "m.md").read_text():
        assert "MiB (+33%), which is over --memory-threshold" in text
    assert "MiB (-25%)" in lode("compare", *COMMAND, large, small, "--memory-threshold", 0).stdout
    assert "memory" not in lode("compare", *COMMAND, small, small, "--memory-threshold", 0).stdout
