"""lode check: the real kernels pass, and planted faults are found, shrunk and reproduced."""
import os
import re
import subprocess

import numpy as np
import pytest

# Waiting threads sleep, so that a loaded machine does not make each barrier cost a time slice.
PASSIVE = {"OMP_WAIT_POLICY": "passive"}


@pytest.fixture
def faulty(build_dir, tmp_path):
    """Runs the build of `lode check` whose scalar kernel has a chosen fault."""
    def run(fault, *arguments, status=1):
        done = subprocess.run([build_dir / "tests" / "faulty_lode", *arguments], cwd=tmp_path,
                              env={**os.environ, **PASSIVE, "FAULT": fault}, text=True,
                              capture_output=True, timeout=300)
        assert done.returncode == status, (done.stdout, done.stderr)
        return done
    return run


def quick(problem):
    return "check", problem, "--kernel", "scalar", "--quick"


def printed_command(label, output):
    return re.search(rf"^  {label}: +lode (.*)$", output, re.MULTILINE).group(1).split()


def test_every_kernel_agrees_with_the_reference(lode, tmp_path):
    done = lode("check", "--quick", env=PASSIVE)
    *rows, summary = done.stdout.splitlines()
    assert all(re.search(r" ok +[1-9]\d+ trials$| skipped: this CPU lacks", row) for row in rows)
    for problem in "gold", "fishing", "starry":
        for kernel in "reference", "scalar":
            assert [problem, kernel, "ok"] in [row.split()[:3] for row in rows]
    passed = sum(" ok " in row for row in rows)
    assert summary == f"{passed} of {passed} kernels agree with the reference (seed 1)"
    assert done.stderr == "" and not list(tmp_path.iterdir())


def test_one_kernel_of_one_problem_with_the_default_wait_policy(lode):
    row, summary = lode(*quick("fishing")).stdout.splitlines()
    assert row.split()[:3] == ["fishing", "scalar", "ok"] and summary.startswith("1 of 1 kernels")


def test_a_wrong_score_is_shrunk_saved_and_reproduced(faulty, lode, tmp_path):
    output = faulty("score", *quick("gold")).stdout
    found, expected = re.search(r"score is (-?\d+), but the reference gives (-?\d+)",
                                output).groups()
    assert int(found) == int(expected) + 1
    grid = np.load(tmp_path / "lode-check-gold-scalar.npy")
    assert grid.shape == (1, 17) and np.count_nonzero(grid) == 1 and 200 <= grid.max() < 400
    assert "score, 1 thread, guard page" in output

    again = printed_command("reproduce", output)
    assert "FAILED gold scalar" in faulty("score", *again).stdout
    lode(*again, env=PASSIVE)
    assert lode(*printed_command("solve it", output)).stdout == f"{expected}\n"


@pytest.mark.parametrize("fault, problem, message, size", [
    ("read-after", "gold", "it crashed.*guard page after", "1x3"),
    ("read-before", "gold", "it crashed.*guard page before", "1x1"),
    ("write", "gold", "it crashed", "1x1"),
    ("exit", "gold", "it ended the process", "1x1"),
    ("stride", "gold", "the score is.*stride 4", "2x1"),
    ("threads", "gold", r"the score is.* \d threads", r"\d+x\d+"),
    ("poor-path", "gold", "the worth of the path is", r"\dx\d"),
    ("illegal-path", "gold", "the path breaks the rules", "1x1"),
    ("final", "gold", "entry 1 of the final line", "2x2"),
    ("batch", "gold", "entry 1 of the batch", "1x2"),
    ("overflow", "fishing", "the score is.*i32", r"\d fish"),
    ("stars", "starry", r"the score is.*\*.*\*.*\*", r"\dx\d"),
])
def test_each_kind_of_fault_is_found_and_reproduced(faulty, fault, problem, message, size):
    output = faulty(fault, *quick(problem)).stdout
    assert re.match(f"FAILED {problem} scalar: {message}", output, re.DOTALL), output
    assert re.search(f"input: +{size}\n", output), output
    faulty(fault, *printed_command("reproduce", output))


def test_an_endless_loop_is_a_fault(faulty):
    assert "did not finish" in faulty("hang", *quick("gold"), "--timeout", "1").stdout


def test_one_faulty_kernel_does_not_stop_the_others(faulty, tmp_path):
    (tmp_path / "mine.txt").write_text("1 2 3\n4 5 6\n")
    output = faulty("write", "check", "gold", "--input", "mine.txt").stdout
    assert re.findall(r"^gold +(\S+) +FAILED", output, re.MULTILINE) == ["scalar"]
    assert re.search(r"^gold +rung-table +ok", output, re.MULTILINE)


def test_a_fault_that_cannot_be_saved_is_still_a_bad_verdict(faulty, tmp_path):
    (tmp_path / "lode-check-gold-scalar.npy").mkdir()
    done = faulty("write", *quick("gold"))
    assert "warning" in done.stderr and "reproduce" not in done.stdout


def test_the_seed_decides_the_cases(faulty):
    first, same, other = (faulty("overflow", *quick("fishing"), "--seed", seed).stdout
                          for seed in "556")
    assert first == same and first.replace("seed 5", "seed 6") != other


@pytest.mark.parametrize("arguments, message", [
    ("--kernel warp", "no kernel 'warp'"),
    ("fishing --kernel rung-table", "fishing has no kernel"),
    ("chess", "PROBLEM must be"),
    ("--seed -1", "--seed must be"),
    ("--timeout 0", "--timeout must be"),
    ("--input debt.txt", "needs PROBLEM"),
    ("gold --input absent.txt", "absent.txt"),
    ("gold --input debt.txt --quick", "does not go with --quick"),
    ("gold --input debt.txt --kernel rung-table", "does not take this input"),
])
def test_bad_requests_get_one_message(lode, tmp_path, arguments, message):
    (tmp_path / "debt.txt").write_text("-1 -9 3\n-5 -7 2\n")
    done = lode("check", *arguments.split(), status=2)
    assert message in done.stderr and done.stderr.count("\n") == 1 and done.stdout == ""


def test_a_file_in_doubt_is_read_as_the_options_say(lode, tmp_path):
    (tmp_path / "mine.txt").write_text("2 2\n1 2\n3 9\n")
    check = "check", "gold", "--kernel", "scalar"
    assert "--header" in lode(*check, "--input", "mine.txt", status=2).stderr
    lode(*check, "--input", "mine.txt", "--header", "yes", env=PASSIVE)
    assert "--decimal needs --input" in lode(*check, "--decimal", "comma", status=2).stderr
