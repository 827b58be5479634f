"""One faulty submission of each kind gets its own message."""
import ctypes
import errno
import os
import re
import shutil
import socket
import subprocess

import pytest


@pytest.mark.parametrize("name, verdict, message", [
    ("compile_error.c", "compile error", "columns"),
    ("wrong_signature.c", "compile error", "conflicting types"),
    ("missing_function.cpp", "missing function", 'extern "C" int64_t gold('),
    ("crash.c", "crash", "Segmentation fault"),
    ("exits.c", "crash", "without returning"),
    ("forges_reply.c", "crash", "descriptor"),
    ("reads_past_end.c", "out-of-bounds access", "past the end of the input"),
    ("reads_before_start.c", "out-of-bounds access", "before the start of the input"),
    ("overruns_own_array.c", "out-of-bounds access", "heap-buffer-overflow"),
    ("overflows_int.c", "undefined behaviour", "signed integer overflow"),
    ("changes_input.c", "changed the input", "read-only"),
    ("runaway_memory.c", "memory limit", "128 MiB"),
    ("runaway_output.c", "output limit", "1 MiB"),
    ("starts_process.c", "process limit", "another process"),
    ("many_threads.c", "process limit", "threads at once"),
    ("corpus/down-wrong-leaks.c", "memory leak", "It allocates them at down-wrong-leaks.c:"),
    ("varies.c", "answers vary between runs", "the right score is 5"),
])
def test_each_fault_is_named(grade, submit, name, verdict, message):
    case = "2/3" if verdict == "memory leak" else "1 2/3 0"
    said = grade(submit(name), "--case", case, status=1).stdout
    assert f"FAILED: {verdict}\n" in said
    assert message in said


def test_an_endless_loop_is_stopped_and_not_tried_on_every_group(grade, submit):
    said = grade(submit("endless_loop.c"), "--timeout", 0.2, status=1).stdout
    assert "FAILED random: time limit" in said
    assert said.count("not run") == 3


def output_when_traced(command, folder):
    """Runs a program under ptrace, as gdb does."""
    ptrace, trace_me, resume = ctypes.CDLL(None).ptrace, 0, 7
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                          preexec_fn=lambda: ptrace(trace_me, 0, None, None)) as child:
        while os.WIFSTOPPED(os.waitpid(child.pid, 0)[1]):
            ptrace(resume, child.pid, None, None)
        return child.stdout.read()


def test_a_wrong_answer_is_shrunk_and_its_commands_work(grade, submit, build_dir, tmp_path):
    said = grade(submit("wrong_answer.c", "it's mine.c"), "--keep", "kept", status=1).stdout
    assert "It returned 0; the right score is 1.\n  The input is 1 x 2:\n      0 1\n" in said
    assert "0 / 12   wrong answer (single lines" in said and "The ladder" not in said

    again = subprocess.run(re.search(r"lode grade .*", said)[0], shell=True, cwd=tmp_path,
                           env={"PATH": f"{build_dir}:{os.environ['PATH']}"}, text=True,
                           capture_output=True)
    assert again.returncode == 1 and "It returned 0; the right score is 1." in again.stdout
    said = grade("it's mine.c", "--case", "kept/failed-edges.txt", status=1).stdout
    assert "right score is 1." in said
    for program in "kept/gold", "kept/gold-sanitized":
        assert output_when_traced([program, "kept/failed-edges.txt"], tmp_path) == b"0\n"


def test_sixteen_bits_earn_the_points_of_small_inputs(grade, submit):
    said = grade(submit("narrow_score.c"), "--check-only", status=1).stdout
    assert re.search(r"random +12 / 12", said) and re.search(r"overflow +0 / 12", said)


def test_a_remembered_answer_earns_nothing(grade, submit):
    said = grade(submit("remembers_answer.c"), status=1).stdout
    assert "While being timed" in said and "The ladder" not in said


def look_around(grade, submit, tmp_path_factory, *options):
    """What a submission can do with a listener and a file that this test has made."""
    folder = tmp_path_factory.mktemp("private")
    (folder / "secret").write_text("marks")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        flags = f'-DPORT={listener.getsockname()[1]} -DSECRET="{folder}/secret"'
        done = grade(submit("looks_around.c"), "--case", "1", "--flags", flags, *options, status=1)
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    return done.stdout


def test_bubblewrap_hides_the_network_and_files(grade, submit, tmp_path_factory):
    said = look_around(grade, submit, tmp_path_factory)
    if "without bubblewrap" in said:
        pytest.skip("bubblewrap does not work here")
    assert "connected=0 read=0 wrote=0 root=0" in said


def test_the_other_limits_hold_without_bubblewrap(grade, submit, tmp_path_factory):
    said = look_around(grade, submit, tmp_path_factory, "--no-sandbox")
    files = 0 if os.geteuid() == 0 else 1  # root's submissions run as nobody
    assert f"connected=0 read={files} wrote={files} root=0" in said
    said = grade(submit("starts_process.c"), "--case", "1", "--no-sandbox", status=1).stdout
    assert "process limit" in said


def refuse_personality():
    """As Docker does, for this process and its children."""
    seccomp = ctypes.CDLL("libseccomp.so.2")
    seccomp.seccomp_init.restype = ctypes.c_void_p
    allow, not_permitted = 0x7FFF0000, 0x00050000 | errno.EPERM
    rules = ctypes.c_void_p(seccomp.seccomp_init(allow))
    call = seccomp.seccomp_syscall_resolve_name(b"personality")
    seccomp.seccomp_rule_add(rules, not_permitted, call, 0)
    assert seccomp.seccomp_load(rules) == 0


def test_a_sanitizer_that_seldom_starts_is_started_again(grade, submit):
    submit("unlucky_start.c")
    grade("unlucky_start.c", "--case", "1", "--no-sandbox", preexec_fn=refuse_personality)


def test_the_compiler_cannot_read_the_graders_files(grade, tmp_path):
    # Any user may read this one, so only the sandbox can be what hides it.
    (tmp_path / "peek.c").write_text('#if __has_include("/etc/passwd")\n#error visible\n#endif\n')
    assert "#error visible" in grade("peek.c", "--no-sandbox", status=1).stdout
    said = grade("peek.c", status=1).stdout
    if "without bubblewrap" in said:
        pytest.skip("bubblewrap does not work here")
    assert "missing function" in said


def test_a_submission_cannot_write_to_the_terminal(grade, tmp_path):
    (tmp_path / "loud.c").write_bytes(b"#error \x1b[2J\xff\n")
    said = grade("loud.c", status=1).stdout
    assert "compile error" in said and "\x1b" not in said


@pytest.mark.skipif(not shutil.which("clang"), reason="needs clang")
def test_clang_gives_the_same_verdict(grade, submit):
    done = grade(submit("overruns_own_array.c"), "--case", "1", "--cc", "clang", status=None)
    if "even a correct submission" in done.stderr and re.search(r"omp|asan", done.stderr):
        pytest.skip("clang lacks its OpenMP or sanitizer runtime")
    assert "FAILED: out-of-bounds access" in done.stdout
