"""Correct submissions, their points, and the files that a grade goes into."""
import json
import os
import re
import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path

import pytest


@pytest.mark.parametrize("problem, size, rungs", [("gold", "90x70", "slab"),
                                                  ("fishing", 5000, "branchless"),
                                                  ("starry", "30x40", "planes")])
def test_a_starter_is_correct_ranked_and_profiled(lode, source_dir, tmp_path, problem, size, rungs):
    (tmp_path / "rubric.txt").write_text(f"version = 2\nsizes = {size}\nisa = generic\n")
    said = lode("grade", problem, source_dir / f"examples/starters/{problem}.c",
                "--rubric", "rubric.txt").stdout
    assert said.count(" passed ") == 5
    for row in "  reference ", "  scalar ", "  autovec ", "> submission ":
        assert row in said
    assert re.findall(r"speed\.(\S+)", said) == [f"rung-{rung}" for rung in rungs.split()]
    for line in "Pace: .* a cycle", "Roof: .*%", "Threads: .* starts no threads":
        assert re.search(line, said)
    assert re.search(rf"Hot loop: \d+% of the time, at {problem}.c:\d+", said)


def with_compiler(done, compiler):
    if done.returncode == 2 and re.search("cannot find the compiler|even a correct", done.stderr):
        pytest.skip(f"needs {compiler} and its runtimes")
    return done.stdout


@pytest.mark.parametrize("stage, compiler", [
    ("down-64", "gcc"), ("down-in-place", "gcc"), ("down-in-place", "clang"),
    ("down-region-a-row", "gcc"), ("down-region-a-row", "clang")])
def test_advice_follows_the_hot_loop(grade, submit, tmp_path, stage, compiler):
    source = (tmp_path / submit(f"stages/{stage}.c")).read_text()
    labels = dict(re.findall(r" \* (\w+): (.*)", source))
    done = grade(f"{stage}.c", "--cc", compiler, "--assembly", rubric="isa = avx2", status=None)
    if "this CPU lacks" in done.stderr:
        pytest.skip("needs AVX2")
    said = with_compiler(done, compiler)
    assert re.search(f"Try next: .*{labels['Tip']}", said)
    if stage != "down-region-a-row":  # whose time goes to waiting
        assert re.search(f"Hot loop: .*{labels['Loop']}", said)
        assert re.search(r"\n    [0-9a-f]+  j\w+ ", said)
    assert ("not vectorised" in said) == (stage == "down-in-place")


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
@pytest.mark.parametrize("fault, verdict", [
    ("int *line = memory + 1; size_t col = rows - rows; memory[1] = line[col - 1];", "correct."),
    ("free(memory), memory = aligned_alloc(64, 100 + rows - rows);", "multiple of the alignment"),
    ("free(memory);", "freed the same memory twice"),
    ("memory++;", "malloc did not return")])
def test_a_verdict_names_its_cause_under_any_compiler(grade, tmp_path, compiler, fault, verdict):
    (tmp_path / "a.c").write_text(f"""#include <stdlib.h>
        int64_t gold(const uint8_t *cells, size_t rows, size_t cols) {{
            int *volatile memory = calloc(4, sizeof(int));
            {fault}
            free(memory);
            return *cells;
        }}""")
    done = grade("a.c", "--cc", compiler, "--case", "7", status=None)
    assert verdict in with_compiler(done, compiler)


def test_a_quick_check_is_no_grade(grade, submit):
    said = grade(submit("correct.c"), "--quick").stdout
    assert "> submission" in said and "not a grade" in said and "points" not in said
    assert "--case" in grade(submit("wrong_answer.c"), "--quick", status=1).stdout
    assert "no grade" in grade("correct.c", "--quick", "--out", "a.json", status=2).stderr


@pytest.mark.skipif(len(os.sched_getaffinity(0)) < 2, reason="it needs two CPUs")
@pytest.mark.parametrize("rubric, scaling", [
    ("version = 3", 20), ("version = 2", None), ("version = 2\nscaling = 7 at 1.8", 7)])
def test_threads_earn_points_unless_an_old_rubric_is_silent(lode, tmp_path, rubric, scaling):
    (tmp_path / "broken.c").write_text("not C")
    (tmp_path / "r.txt").write_text(rubric)
    done = lode("grade", "gold", "broken.c", "--rubric", "r.txt", "--threads", "1,2", "--out", "-",
                status=1)
    grade = json.loads(done.stdout)["context"]["lode"]["grade"]
    assert {part["name"]: part["most"] for part in grade["parts"]}.get("scaling") == scaling
    assert grade["most"] == (7 if scaling == 7 else 100) or grade["isa"] == "generic"


@pytest.mark.parametrize("problem, options", [("gold", []), ("gold", ["--sweep", "down"]),
                                              ("fishing", []), ("starry", [])])
def test_default_points_rest_on_teaching_rungs(lode, tmp_path, problem, options):
    (tmp_path / "broken.c").write_text("not C")
    done = lode("grade", problem, "broken.c", *options, "--out", "-", status=1)
    grade = json.loads(done.stdout)["context"]["lode"]["grade"]
    goals = [part["name"] for part in grade["parts"] if part["name"].startswith("speed.")]
    assert goals and all(goal.startswith("speed.rung-") for goal in goals)
    assert grade["most"] == 100 or grade["isa"] == "generic"


def test_threads_and_the_result_file(grade, submit, tmp_path):
    done = grade(submit("vector_threads.cpp"), "--threads", "2", "--isa", "generic",
                 "--out", "out.json", rubric="points.edges = 7\nspeed.scalar = 3 at 0.001\n")
    assert re.search(r"Threads: [\d.]+x as fast on 2 as on one", done.stdout)
    record = json.loads((tmp_path / "out.json").read_text())["context"]["lode"]
    rows = [(case["kernel"], case["threads"]) for case in record["cases"]]
    assert rows[0] == ("rung-table", 1)
    assert rows[-2:] == [("submission", 1), ("submission", 2)]
    assert ("scalar", 2) in rows and ("rung-intrinsics", 1) not in rows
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
    (["correct.c", "--case", "grid.txt"], "there is no file 'grid.txt'"),
    (["correct.c", "--case", "slope:99999x99999:1"], "2^28"),
    (["correct.c", "--cc", "no-such-cc"], "cannot find the compiler"),
    (["correct.c", "--flags", "--no-such-flag"], "even a correct submission"),
    (["correct.c", "--out", "absent/out.json"], "cannot write"),
    ([".", "--case", "1"], "not a folder"),
])
def test_the_graders_own_trouble_is_not_a_verdict(grade, submit, arguments, message):
    submit("correct.c")
    done = grade(*arguments, status=2)
    assert message in done.stderr and not done.stdout


def test_a_case_may_be_a_file_in_any_form(grade, lode, submit, tmp_path):
    lode("gen", "gold", "--size", "9x2", "-o", "grid.npy")
    (tmp_path / "row.csv").write_text("0,0,7\n")
    (tmp_path / "wide.csv").write_text("0,0,256\n")
    grade(submit("correct.c"), "--case", "grid.npy")
    said = grade(submit("wrong_answer.c"), "--case", "row.csv", status=1).stdout
    assert "right score is 7" in said
    assert "0 to 255" in grade("correct.c", "--case", "wide.csv", status=2).stderr


def test_headers_are_found_only_within_the_sources_folder(grade, submit, tmp_path):
    submit("correct.c", "work/parts/body.inc")
    (tmp_path / "work/mine.c").write_text('// #include "absent.h"\n# include "parts/body.inc"\n')
    grade("work/mine.c", "--case", "1")

    (tmp_path / "outside.h").write_text("#error private\n")
    (tmp_path / "work/pointer.h").symlink_to("../outside.h")
    for name in "../outside.h", "pointer.h":
        (tmp_path / "work/mine.c").write_text(f'#include "{name}"\n')
        said = grade("work/mine.c", "--case", "1", status=1).stdout
        assert "below the folder of your file" in said and "private" not in said


def test_a_rubric_may_have_any_encoding_but_not_any_size(lode, tmp_path):
    (tmp_path / "broken.c").write_text("not C")
    (tmp_path / "r.txt").write_bytes("version = 2\rpoints.edges = 7\r".encode("utf-16"))
    assert "0 of 7 " in lode("grade", "gold", "broken.c", "--rubric", "r.txt", status=1).stdout
    assert "zero" in lode("grade", "gold", "broken.c", "--rubric", "/dev/zero", status=2).stderr


def test_a_refused_bubblewrap_comes_with_its_remedy(grade, submit, tmp_path):
    with tempfile.TemporaryDirectory() as folder:  # which nobody can reach too
        os.chmod(folder, 0o755)
        refusing = Path(folder, "bwrap")
        refusing.write_text(
            "#!/bin/sh\necho 'bwrap: setting up uid map: Permission denied'\nexit 1")
        refusing.chmod(0o755)
        done = grade(submit("correct.c"), "--case", "1",
                     env={"PATH": f"{folder}:{os.environ['PATH']}"})
    assert "AppArmor" in done.stderr and "bwrap-userns-restrict" in done.stderr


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


def test_a_class_is_graded_past_bad_submissions(grade, submit, sheet, tmp_path):
    submit("compile_error.c", 'class/=1+1,"a".c')
    submit("correct.c", "class/b/gold.c")
    (tmp_path / "class/empty").mkdir()
    (tmp_path / "class/link.c").symlink_to("b/gold.c")
    (tmp_path / "class/notes.txt").touch()
    grade("class", "--no-sandbox", "--check-only", "--out", "grades.csv", "--keep", "class/kept",
          status=1)
    rows = sheet()
    assert {name: (row["verdict"], row["points"]) for name, row in rows.items()} == {
        '\'=1+1,"a".c': ("compile error", "0"),
        "b": ("correct", "60"),
        "empty": ("no usable source file", "0"),
        "link.c": ("no usable source file", "0"),
        "notes.txt": ("no usable source file", "0"),
    }
    assert rows["b"]["cpu"]
    assert "Verdict: correct" in (tmp_path / "class/kept/b/feedback.txt").read_text()


def test_an_interrupted_class_resumes(lode, build_dir, submit, sheet, tmp_path):
    submit("compile_error.c", "class/a.c")
    submit("endless_loop.c", "class/b.c")
    saved = tmp_path / "grades.csv"
    command = ["grade", "gold", "class", "--no-sandbox", "--out", saved.name]
    with subprocess.Popen([build_dir / "lode", *command], cwd=tmp_path, text=True,
                          stderr=subprocess.PIPE) as first:
        while not saved.exists() and first.poll() is None:
            time.sleep(0.01)
        first.send_signal(signal.SIGTERM)
        assert "the same command resumes" in first.communicate()[1]
    assert list(sheet()) == ["a.c"]

    # A row that is kept is not graded again, so an edit to it stays.
    saved.write_text(saved.read_text().replace("compile error", "excused"))
    submit("compile_error.c", "class/b.c")
    assert "1 of 2" in lode(*command, status=1).stderr
    assert [row["verdict"] for row in sheet().values()] == ["excused", "compile error"]

    (tmp_path / "class/a.c").write_text("int changed;\n")
    lode(*command, status=1)
    assert sheet()["a.c"]["verdict"] == "missing function"
    assert "resuming" not in lode(*command, "--flags", "-O2", status=1).stderr


@pytest.mark.parametrize("text, message", [("name,mark\n", "not a sheet of grades"),
                                           ("submission,verdict,fingerprint_v2\n", "newer lode")])
def test_another_file_is_not_overwritten(grade, submit, tmp_path, text, message):
    submit("correct.c", "class/a.c")
    (tmp_path / "grades.csv").write_text(text)
    assert message in grade("class", "--no-sandbox", "--out", "grades.csv", status=2).stderr
    assert (tmp_path / "grades.csv").read_text() == text


def test_a_class_needs_bubblewrap_or_leave_to_do_without(grade, submit, tmp_path):
    submit("correct.c", "class/a.c")
    assert "needs --no-sandbox" in grade("class", env={"PATH": str(tmp_path)}, status=2).stderr
