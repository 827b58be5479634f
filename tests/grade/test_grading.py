"""Correct submissions, their points, and the files that a grade goes into."""
import csv
import json
import os
import shutil
import signal
import subprocess
import time

import pytest


@pytest.mark.parametrize("problem, size",
                         [("gold", "90x70"), ("fishing", 5000), ("starry", "30x40")])
def test_a_starter_is_correct_and_ranked(lode, source_dir, tmp_path, problem, size):
    (tmp_path / "rubric.txt").write_text(f"version = 1\nsizes = {size}\n")
    said = lode("grade", problem, source_dir / f"examples/starters/{problem}.c",
                "--rubric", "rubric.txt").stdout
    assert said.count(" passed ") == 5
    for row in "  reference ", "  scalar ", "  autovec ", "> submission ":
        assert row in said


def test_threads_and_the_result_file(grade, submit, tmp_path):
    grade(submit("vector_threads.cpp"), "--threads", "1,2", "--isa", "generic", "--out", "out.json",
          rubric="points.edges = 7\nspeed.scalar = 3 at 0.001\n")
    record = json.loads((tmp_path / "out.json").read_text())["context"]["lode"]
    rows = [(case["kernel"], case["threads"]) for case in record["cases"]]
    assert rows[0] == ("rung-table", 1)
    assert rows[-2:] == [("submission", 1), ("submission", 2)]
    assert ("scalar", 1) in rows and ("rung-intrinsics", 1) not in rows
    assert record["machine"]["cpu"]
    assert (record["grade"]["verdict"], record["grade"]["most"]) == ("correct", 10)


def test_sleeping_counts_as_time(grade, submit, tmp_path):
    grade(submit("sleeps.c"), "--out", "out.json")
    cases = json.loads((tmp_path / "out.json").read_text())["context"]["lode"]["cases"]
    assert cases[-1]["seconds"] >= 0.02  # the length of its sleep, which no machine shortens


@pytest.mark.parametrize("arguments, message", [
    (["absent.c"], "cannot read absent.c"),
    (["rubric.txt"], "must end in .c"),
    (["correct.c", "--threads", "0"], "--threads"),
    (["correct.c", "--case", "1 2/3"], "rows differ in length"),
    (["correct.c", "--case", "plaid:3x3:1"], "plaid"),
    (["correct.c", "--cc", "no-such-cc"], "cannot find the compiler"),
    (["correct.c", "--flags", "--no-such-flag"], "even a correct submission"),
    (["correct.c", "--out", "absent/out.json"], "cannot write"),
    ([".", "--case", "1"], "not a folder"),
])
def test_the_graders_own_trouble_is_not_a_verdict(grade, submit, arguments, message):
    submit("correct.c")
    done = grade(*arguments, status=2)
    assert message in done.stderr and not done.stdout


def test_a_goal_must_name_a_rung(grade, submit):
    said = grade(submit("correct.c"), rubric="speed.warp = 1", status=2).stderr
    assert "speed.warp" in said and "rung-rolling" in said


def test_the_example_autograder_always_has_results(source_dir, build_dir, submit, tmp_path):
    shutil.copytree(source_dir / "examples/autograder", tmp_path / "source")
    rubric = tmp_path / "source/rubric.txt"
    rubric.write_text(rubric.read_text().replace("400x8000", "200x300"))
    (tmp_path / "source/lode-program").symlink_to(build_dir / "lode")
    for folder in "submission", "results":
        (tmp_path / folder).mkdir()

    def run():
        subprocess.run(tmp_path / "source/run_autograder", check=True,
                       env={**os.environ, "AUTOGRADER": str(tmp_path)})
        results = json.loads((tmp_path / "results/results.json").read_text())
        assert results["score"] == pytest.approx(sum(test["score"] for test in results["tests"]))
        return results, results["leaderboard"][0]["value"]

    results, speedup = run()
    if "which this CPU lacks" in results["output"]:
        pytest.skip("the example is for AVX2")
    assert "cannot read gold.c" in results["output"] and speedup == 0

    submit("compile_error.c", "submission/gold.c")
    results, speedup = run()
    assert "compile error" in results["output"] and results["score"] == speedup == 0
    assert {test["status"] for test in results["tests"]} == {"failed"}

    shutil.copy(source_dir / "examples/starters/gold_down.c", tmp_path / "submission/gold.c")
    results, speedup = run()
    assert results["score"] >= 60 and speedup > 0 and results["extra_data"]["cpu"]
    assert sum(test["max_score"] for test in results["tests"]) == 100


def read_sheet(path):
    with open(path, newline="") as file:
        return {row["submission"]: row for row in csv.DictReader(file)}


def test_a_class_is_graded_past_bad_submissions(grade, submit, tmp_path):
    submit("compile_error.c", 'class/=1+1,"a".c')
    submit("correct.c", "class/b/gold.c")
    (tmp_path / "class/empty").mkdir()
    (tmp_path / "class/link.c").symlink_to("b/gold.c")
    (tmp_path / "class/notes.txt").touch()
    grade("class", "--no-sandbox", "--check-only", "--out", "grades.csv", "--keep", "class/kept",
          status=1)
    rows = read_sheet(tmp_path / "grades.csv")
    assert {name: (row["verdict"], row["points"]) for name, row in rows.items()} == {
        '\'=1+1,"a".c': ("compile error", "0"),
        "b": ("correct", "60"),
        "empty": ("no usable source file", "0"),
        "link.c": ("no usable source file", "0"),
    }
    assert rows["b"]["cpu"]
    assert "Verdict: correct" in (tmp_path / "class/kept/b/feedback.txt").read_text()


def test_an_interrupted_class_resumes(lode, build_dir, submit, tmp_path):
    submit("compile_error.c", "class/a.c")
    submit("endless_loop.c", "class/b.c")
    sheet = tmp_path / "grades.csv"
    command = ["grade", "gold", "class", "--no-sandbox", "--out", sheet.name]
    with subprocess.Popen([build_dir / "lode", *command], cwd=tmp_path, text=True,
                          stderr=subprocess.PIPE) as first:
        while not sheet.exists() and first.poll() is None:
            time.sleep(0.01)
        first.send_signal(signal.SIGTERM)
        assert "the same command resumes" in first.communicate()[1]
    assert list(read_sheet(sheet)) == ["a.c"]

    # A row that is kept is not graded again, so an edit to it stays.
    sheet.write_text(sheet.read_text().replace("compile error", "excused"))
    submit("compile_error.c", "class/b.c")
    assert "1 of 2" in lode(*command, status=1).stderr
    assert [row["verdict"] for row in read_sheet(sheet).values()] == ["excused", "compile error"]

    (tmp_path / "class/a.c").write_text("int changed;\n")
    lode(*command, status=1)
    assert read_sheet(sheet)["a.c"]["verdict"] == "missing function"
    assert "resuming" not in lode(*command, "--flags", "-O2", status=1).stderr


@pytest.mark.parametrize("text, message", [("name,mark\n", "not a sheet of grades"),
                                           ("submission,fingerprint_v2\n", "newer lode")])
def test_another_file_is_not_overwritten(grade, submit, tmp_path, text, message):
    submit("correct.c", "class/a.c")
    (tmp_path / "grades.csv").write_text(text)
    assert message in grade("class", "--no-sandbox", "--out", "grades.csv", status=2).stderr
    assert (tmp_path / "grades.csv").read_text() == text


def test_a_class_needs_bubblewrap_or_leave_to_do_without(grade, submit, tmp_path):
    submit("correct.c", "class/a.c")
    assert "needs --no-sandbox" in grade("class", env={"PATH": str(tmp_path)}, status=2).stderr
