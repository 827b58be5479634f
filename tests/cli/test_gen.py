"""lode gen."""
import contextlib
import re
import signal
import subprocess

import numpy as np
import pytest


@pytest.fixture
def gen(lode, tmp_path):
    def run(*arguments):
        assert lode("gen", *arguments, "-o", "made.npy").stdout == ""
        return np.load(tmp_path / "made.npy")
    return run


@pytest.mark.parametrize("cells, dtype", [("u8", "uint8"), ("i16", "int16"), ("i32", "int32")])
def test_cells_choose_the_type_and_not_the_digits(gen, cells, dtype):
    grid = gen("gold", "--size", "30x50", "--cells", cells)
    assert grid.shape == (30, 50) and grid.dtype == dtype and set(grid.flat) == set(range(10))
    assert (grid == gen("gold", "--size", "30x50")).all()


def test_the_seed_decides_the_cells(gen):
    default, one, two = (gen("gold", "--size", "9x9", *seed)
                         for seed in ([], ["--seed", 1], ["--seed", 2]))
    assert (default == one).all() and (one != two).any()


def test_rodinia_has_its_published_result(lode):
    lode("gen", "gold", "--size", "1000x1000", "--pattern", "rodinia", "-o", "grid.npy")
    assert lode("solve", "gold", "grid.npy", "--sweep", "down", "--min").stdout == "1329\n"


def test_penalties_are_signed_without_being_asked(gen):
    fish = gen("fishing", "--size", 4, "--pattern", "red-blue")
    assert fish.tolist() == [[0, 1], [1, -9], [0, 1], [1, -9]]


@pytest.mark.parametrize("problem, size", [("gold", "7x9"), ("fishing", 50), ("starry", "9x7")])
def test_help_lists_the_patterns_and_each_reads_back_from_both_forms(lode, problem, size):
    listed = re.findall(rf"^  (?:every problem|{problem})  +(.*)$", lode("gen", "--help").stdout,
                        re.MULTILINE)
    patterns = " ".join(listed).split()
    refusal = lode("gen", problem, "--size", size, "--pattern", "?", "-o", "x", status=2).stderr
    assert f"must be {', '.join(patterns[:-1])} or {patterns[-1]}, not" in refusal
    for pattern in patterns:
        scores = set()
        for name in "made.npy", "made.txt":
            lode("gen", problem, "--size", size, "--pattern", pattern, "-o", name)
            scores.add(int(lode("solve", problem, name).stdout))
        assert len(scores) == 1, pattern


@pytest.mark.parametrize("arguments, message", [
    ("gold -o x.npy", "needs --size"),
    ("gold --size 3x3", "needs -o"),
    ("gold --size 9 -o x.npy", "ROWSxCOLS"),
    ("gold --size 0x3 -o x.npy", "ROWSxCOLS"),
    ("fishing --size 3x3 -o x.npy", "whole number"),
    ("gold --size 3x3 --cells f16 -o x.npy", "--cells must be"),
    ("fishing --size 3 --cells f32 -o x.npy", "u8 or i32"),
    ("starry --size 3x3 --cells i16 -o x.npy", "u8 cells"),
    ("fishing --size 3 --cells i16 -o x.npy", "u8 or i32"),
    ("fishing --size 3 --cells u8 --pattern penalties -o x.npy", "need i32"),
    ("gold --size 3x3 --pattern rodinia --seed 2 -o x.npy", "no --seed"),
    ("gold --size 3x3 -o absent/x.npy", "absent/x.npy"),
    ("gold --size 1000000000x1000000000 -o x.npy", "not enough memory"),
])
def test_bad_requests_get_one_message_and_no_file(lode, tmp_path, arguments, message):
    done = lode("gen", *arguments.split(), status=2)
    assert message in done.stderr and done.stderr.count("\n") == 1
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("problem, size", [("gold", "7x9"), ("gold", "9x2"), ("fishing", 50)])
def test_a_csv_has_commas_and_reads_back(gen, lode, tmp_path, problem, size):
    cells = gen(problem, "--size", size, "--seed", 2)
    lode("gen", problem, "--size", size, "--seed", 2, "-o", "made.csv")
    assert (np.loadtxt(tmp_path / "made.csv", delimiter=",") == cells).all()
    assert lode("solve", problem, "made.csv").stdout == lode("solve", problem, "made.npy").stdout


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_leaves_the_old_file_and_no_other(build_dir, tmp_path, number):
    (tmp_path / "a.txt").write_text("1 2 3")
    with subprocess.Popen([build_dir / "lode", "gen", "gold", "--size", "6000x6000", "-o", "a.txt"],
                          cwd=tmp_path,
                          preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)) as process:
        written = 0
        while not written and process.poll() is None:
            with contextlib.suppress(FileNotFoundError):
                written = (tmp_path / f"a.txt.{process.pid}.part").stat().st_size
        process.send_signal(number)
    assert process.returncode == -number
    assert [path.read_text() for path in tmp_path.iterdir()] == ["1 2 3"]
