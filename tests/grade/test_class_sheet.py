"""A run changes only its own cells of a class's sheet."""
import csv

import pytest


@pytest.fixture
def run(lode, tmp_path):
    def grade(folder, *names, problem="gold", status=1, options=()):
        (tmp_path / folder).mkdir(exist_ok=True)
        for name in names:
            (tmp_path / folder / name).write_text(f"#error {folder}\n")
        return lode("grade", problem, folder, "--no-sandbox", "--out", "grades.csv", *options,
                    status=status)
    return grade


@pytest.mark.parametrize("separator, encoding", [(",", "utf-8"), (";", "utf-8-sig"),
                                                 ("\t", "utf-16")])
def test_other_rows_and_columns_stay(run, lode, tmp_path, separator, encoding):
    path = tmp_path / "grades.csv"
    run("class", "a.c", "=c.c", "d.c")
    header, *rows = csv.reader(path.read_text().splitlines())
    assert f'"{rows[0][header.index("cpu")]}"' in lode("info", "--json").stdout
    comment = 'late, "ill";\nexcused'
    edited = [["Term 1"], ["Comment", *map(str.title, header)],
              *([comment, row[0].lstrip("'"), *row[1:]] for row in rows), ["", "z.c", "by hand"]]
    with open(path, "w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=separator).writerows(edited)

    def saved():
        with open(path, encoding="utf-8-sig", newline="") as file:
            return list(csv.reader(file, delimiter=separator))

    assert "3 of 3" in run("class").stderr
    assert saved() == edited
    run("late", "b.c", "d.c")
    now = saved()
    assert now[:4] + now[6:] == edited[:4] + edited[5:]
    assert now[4][:3] == ["", "b.c", "compile error"]
    assert now[5][:-2] == edited[4][:-2] and now[5][-2] != edited[4][-2]


def test_a_sheet_is_replaced_by_nothing_else(run, lode, tmp_path):
    run("class", "a.c")
    before = (tmp_path / "grades.csv").read_text()
    assert "--force" in lode("grade", "gold", "class/a.c", "--out", "grades.csv", status=2).stderr
    assert "--force" in run("class", problem="fishing", status=2).stderr
    run("class", status=2, options=["--cc", "absent"])
    assert (tmp_path / "grades.csv").read_text() == before
    run("class", problem="fishing", options=["--force"])
    assert "overflow" in before and "random" not in (tmp_path / "grades.csv").read_text()


def test_spaces_and_letter_case_in_cells_are_ignored(run, tmp_path):
    path = tmp_path / "grades.csv"
    run("class", "a, b.c")
    header, row = csv.reader(path.read_text().splitlines())
    row[0], row[1] = '"a, b.c"', "Correct"
    path.write_text("".join(f" {' , '.join(cells)} \n" for cells in (header, row)))
    assert "1 of 1" in run("class", status=0).stderr
    run("late", "a, b.c")
    _, regraded = path.read_text().splitlines()
    assert regraded.startswith('"a, b.c",compile error,')
