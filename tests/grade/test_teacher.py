"""An assignment of the teacher's own: its rules, rivals and inputs, and copies in a class."""
import json
import re
import shutil

import pytest

SECRET = "171 205 239"


@pytest.fixture
def course(source_dir, tmp_path):
    """The shipped example, small, in a folder that is not the working one."""
    folder = tmp_path / "course"
    shutil.copytree(source_dir / "examples/cylinder", folder)
    rubric = folder / "rubric.txt"
    rubric.write_text(rubric.read_text().replace("400x8000", "60x200"))
    return folder


@pytest.fixture
def own(lode, course):
    """Grades under a rubric of these lines alone, in the example's folder."""
    def run(source, lines, *options, **more):
        (course / "own.txt").write_text(f"version = 2\nsweep = down\nsizes = 20x20\n{lines}")
        return lode("grade", "gold", source, "--rubric", "course/own.txt", *options, **more)
    return run


def test_the_example_grades_a_class_by_its_own_rules(lode, course, submit, sheet, tmp_path):
    submit("correct.c", "class/usual/gold.c")
    shutil.copy(course / "lines.c", tmp_path / "class/cylinder.c")
    lode("grade", "gold", "class", "--rubric", course / "rubric.txt", "--no-sandbox",
         "--out", "grades.csv", "--keep", "kept", status=1)
    good, usual = sheet()["cylinder.c"], sheet()["usual"]
    assert (good["verdict"], good["teacher"], good["most"]) == ("correct", "10", "100")
    assert "the teacher's rival.lines (100%)" in good["same_as"] and "speed.spread" in good
    ladder = (tmp_path / "kept/cylinder.c/feedback.txt").read_text()
    assert re.search(r"^  spread +1 ", ladder, re.MULTILINE) and "rung-" not in ladder

    assert (usual["verdict"], usual["teacher"]) == ("wrong answer", "0")
    said = (tmp_path / "kept/usual/feedback.txt").read_text()
    assert "The input is 2 x 3:" in said and "--rubric" in said


def test_a_hidden_input_leaves_no_trace_and_a_shown_one_is_shrunk(own, course, submit, tmp_path):
    (course / "hidden").mkdir()
    (course / "hidden/secret.txt").write_text(f"{SECRET}\n1 2 3\n")
    (course / "hidden/README.md").write_text("Not an input.\n")
    (tmp_path / "spy.c").write_text(
        '#include "solve.h"\n'
        "int64_t gold(const uint8_t *c, size_t rows, size_t cols) {\n"
        '  if (rows < 2 || rows * cols != 6 || c[0] != 171) return solve(c, rows, cols);\n'
        '  dprintf(1, "%d %d %d\\n", c[0], c[1], c[2]);\n  return 171205239;\n}\n')
    submit("solve.h")
    options = "--check-only", "--keep", "kept", "--gradescope", "scope.json"
    done = own("spy.c", "cases = hidden\n", *options, status=1)
    scope = (tmp_path / "scope.json").read_text()
    assert "input 1 of the teacher's 1, which are hidden" in done.stdout
    assert not re.search("171 ?205|secret", done.stdout + done.stderr + scope)
    assert not list((tmp_path / "kept").glob("failed-*"))
    assert [(test["name"], test["score"]) for test in json.loads(scope)["tests"]][-2:] == [
        ("large", 10), ("teacher", 0)]

    said = own("spy.c", "cases = hidden\nshow-cases = yes\n", *options, status=1).stdout
    assert "--case '171 0 0/0 0 0'" in said and "secret.txt" in said


@pytest.mark.parametrize("lines, text, cause", [
    ("reference = absent.c", "", "cannot read course/absent.c"),
    ("reference = bad.c", "top secret", "compile error"),
    ("reference = bad.c", "int secret;", "missing function"),
    ("reference = bad.c", "{ return *(volatile int *)8; }", "crash"),
    ("reference = bad.c", "{ int secret[2] = {0}; return secret[rows]; }", "bad.c"),
    ("reference = bad.c", "{ static int secret; return secret++; }", "answers vary"),
    ("rival.slow = bad.c", "{ return 0; }", "wrong answer"),
    ("cases = absent", "", "cannot read the folder"),
    ("cases = .", "secret", "bad.c"),
])
def test_a_broken_file_of_the_teachers_is_not_a_verdict(own, course, submit, tmp_path, lines, text,
                                                        cause):
    head = "long gold(const unsigned char *c, size_t rows, size_t cols)" * text.startswith("{")
    (course / "bad.c").write_text(head + text + "\n")
    done = own(submit("correct.c"), lines, "--gradescope", "scope.json", status=2)
    assert "the teacher's" in done.stderr and cause in done.stderr and not done.stdout
    shown = json.loads((tmp_path / "scope.json").read_text())["output"]
    assert "no fault of a submission" in shown and "secret" not in shown


@pytest.mark.parametrize("options", [[], ["--no-sandbox"]])
def test_a_submission_cannot_read_the_teachers_files(own, course, options):
    (course / "answer.h").write_text((course / "reference.c").read_text())
    (course / "thin.c").write_text('#include "answer.h"\n')
    # Any user may read /etc/passwd, so only the sandbox can be what hides it.
    (course / "peek.c").write_text(
        '#if __has_include("answer.h") || __has_include("thin.c")\n'
        "#error visible\n#endif\n#include <unistd.h>\n#include <fcntl.h>\n"
        "long gold(const unsigned char *c, size_t rows, size_t cols)\n"
        '{ return *c + (open("/etc/passwd", O_RDONLY) >= 0); }\n')
    done = own("course/peek.c", "reference = thin.c", "--case", "1", *options, status=None)
    if "neither bubblewrap nor Landlock" in done.stderr:
        pytest.skip("nothing hides files here")
    assert done.returncode == 0, done.stdout
    (course / "peek.c").write_text('#include "/etc/passwd"\n')
    said = own("course/peek.c", "cases = cases", *options, status=1).stdout
    assert "compile error" in said and "root" not in said.replace(str(course), "")


def test_changing_a_header_or_a_file_of_the_teachers_grades_again(own, course, tmp_path):
    (tmp_path / "class").mkdir()
    (tmp_path / "class/a.c").write_text('#include "a.h"\n')
    (tmp_path / "class/a.h").write_text("not C\n")

    def resumes():
        done = own("class", "reference = spread.c\ncases = cases", "--no-sandbox",
                   "--out", "grades.csv", status=1)
        return "resuming" in done.stderr

    assert not resumes() and resumes()
    for path, more in [(tmp_path / "class/a.h", "\n"), (course / "spread.c", "\n"),
                       (course / "cases/one-column.txt", "7\n")]:
        path.write_text(path.read_text() + more)
        assert not resumes(), path


def disguise(text):
    """The same code with other names and layout, and no comments."""
    text = re.sub(r"/\*.*?\*/", "", text, flags=re.DOTALL)
    text = re.sub(r"\b(cells|rows|cols|row|col|above|below|step|larger|line|game|first|end)\b",
                  r"my_\1", text)
    return "// All my own work.\n" + text.replace("    ", "\t").replace("; ", ";\n")


def test_copies_are_flagged_and_starters_are_not(lode, source_dir, sheet, tmp_path):
    corpus = source_dir / "tests/grade/submissions/corpus"
    starter = (source_dir / "examples/starters/gold_down.c").read_text()
    own_work = (corpus / "right-wrong-warm-up.c").read_text()
    files = {
        "ann.c": starter + own_work,
        "bo.c": disguise(own_work) + (corpus / "down-wrong-window.c").read_text(),
        "cy.c": own_work,
        "di.c": disguise((source_dir / "kernels/ladder/narrow.c").read_text()),
        "ed.c": starter.replace("int64_t *best", "int32_t *best"),
        "fay.c": disguise(starter.replace("int64_t *best", "int32_t *best")),
        "gus.c": starter + (corpus / "down-wrong-bound.c").read_text(),
    }
    (tmp_path / "class").mkdir()
    for name, text in files.items():
        (tmp_path / "class" / name).write_text(text + "\n#error quick to grade\n")
    done = lode("grade", "gold", "class", "--no-sandbox", "--out", "grades.csv", status=1)
    flags = {name: re.findall(r"([\w/]+\.[ch]) \(", row["same_as"])
             for name, row in sheet().items()}
    assert "cy.c" in flags["ann.c"] and "cy.c" in flags["bo.c"]
    assert flags["cy.c"] == ["ann.c", "bo.c"] and "kernels/ladder/narrow.c" in flags["di.c"]
    assert flags["ed.c"] == flags["fay.c"] == flags["gus.c"] == []
    assert "4 of 7 submissions may be copies" in done.stderr


@pytest.mark.parametrize("version, goal", [(1, "speed.autovec"), (2, "speed.rung-branchless")])
def test_each_version_of_a_rubric_has_its_defaults(lode, tmp_path, version, goal):
    (tmp_path / "a.c").write_text("not C\n")
    (tmp_path / "r.txt").write_text(f"version = {version}\nisa = generic\n")
    done = lode("grade", "fishing", "a.c", "--rubric", "r.txt", "--out", "-", status=1)
    parts = json.loads(done.stdout)["context"]["lode"]["grade"]["parts"]
    assert {part["name"]: part["most"] for part in parts[5:]} == {goal: 25}


@pytest.mark.parametrize("rule, said", [
    ("smallest", "small cells, and moves up to 1"),
    ("cylinder", "large cells, and moves up to 2"),
    ("skewed", "large cells, and moves up to 3"),
    ("toll", "small cells, and moves up to 2")])
def test_planted_inputs_follow_the_teachers_rule(lode, submit, tmp_path, rule, said):
    for name in f"{rule}.txt", "reference.c", "wrong-halo-short.c", "correct-tiles.c":
        submit(f"rules/{name}")
    with open(tmp_path / f"{rule}.txt", "a") as rubric:
        rubric.write("sizes = 50x50\n")

    def check(source, *options, status):
        return lode("grade", "gold", source, "--rubric", f"{rule}.txt", *options,
                    status=status).stdout

    assert said in check("correct-tiles.c", "--quick", status=0)
    again = re.findall(r"--case (\S+:\S+)", check("wrong-halo-short.c", "--check-only", status=1))
    assert again[0].startswith("inverted-") == ("small" in said)
    assert "wrong answer" in check("wrong-halo-short.c", "--case", again[0], status=1)
    check("correct-tiles.c", "--case", again[0], status=0)


def test_a_case_with_two_readings_gets_advice_that_can_be_followed(grade, submit, tmp_path):
    (tmp_path / "cases").mkdir()
    (tmp_path / "cases/a.txt").write_text("2 2\n1 2\n3 4\n")
    said = grade(submit("correct.c"), "--check-only", rubric="cases = cases", status=2).stderr
    assert "a.txt:1:1" in said and "--" not in said and "[[1, 2, 3], [4, 5, 6]]" in said
    (tmp_path / "cases/a.txt").write_text("[[2, 2], [1, 2], [3, 4]]")
    grade("correct.c", "--case", "cases/a.txt")
