"""lode solve: its answers, its output, and how it fails."""
import contextlib
import json
import os
import pty
import re
import resource
import subprocess
from decimal import Decimal
from xml.etree import ElementTree

import numpy as np
import pytest

MINE = "1 3 1 5\n2 2 4 1\n5 0 2 3\n0 6 1 2\n"
SVG = "{http://www.w3.org/2000/svg}"


def final_line(lines, best):
    line = list(lines[0])
    for cells in lines[1:]:
        line = [cell + best(line[max(i - 1, 0):i + 2]) for i, cell in enumerate(cells)]
    return line


def limit(kind, value):
    return lambda: resource.setrlimit(kind, (value, value))


@pytest.fixture
def capped(sanitized):
    """Options that run a program in 256 MiB of address space."""
    if sanitized:
        pytest.skip("sanitizers reserve terabytes of address space")
    return {"preexec_fn": limit(resource.RLIMIT_AS, 256 << 20)}


@pytest.fixture
def on_terminal(build_dir, tmp_path):
    """What lode shows when both of its outputs are a terminal."""
    def run(*arguments):
        ours, theirs = pty.openpty()
        with subprocess.Popen([build_dir / "lode", *arguments], stdout=theirs, stderr=theirs,
                              cwd=tmp_path, env={**os.environ, "NO_COLOR": "1"}):
            os.close(theirs)
            shown = b""
            with contextlib.suppress(OSError):  # how a terminal ends
                while chunk := os.read(ours, 4096):
                    shown += chunk
        os.close(ours)
        return shown.decode().replace("\r\n", "\n")
    return run


@pytest.mark.parametrize("problem, text, score", [
    ("gold", MINE, "16"), ("gold", "-1 -9\n-5 -7\n", "-8"), ("gold", "0,25;-1,5;0,1", "-1.15"),
    ("fishing", "red 9\nblue -1\nred 9\n", "17"), ("fishing", "red 0.5\nblue 1.5\n", "2"),
    ("fishing", "[]", "0"), ("starry", "9*\n9*\n99\n99\n", "54")])
def test_prints_the_score_alone(lode, problem, text, score):
    done = lode("solve", problem, "-", input=text)
    assert (done.stdout, done.stderr) == (score + "\n", "")


@pytest.mark.parametrize("sweep", ["right", "down"])
@pytest.mark.parametrize("best", [max, min])
def test_scores_final_lines_and_paths_of_a_batch(lode, tmp_path, sweep, best):
    grids = np.random.default_rng(1).integers(-99, 99, (5, 23, 41))
    np.save(tmp_path / "batch.npy", grids)
    cases = (grids if sweep == "down" else grids.transpose(0, 2, 1)).tolist()
    finals = [final_line(lines, best) for lines in cases]

    def solve(*options):
        goal = ["--min"] if best is min else []
        return lode("solve", "--sweep", sweep, "gold", "batch.npy", *goal,
                    *options).stdout.splitlines()

    assert solve() == solve("--threads", 3) == [str(best(line)) for line in finals]
    assert solve("--final") == [" ".join(map(str, line)) for line in finals]
    answers = list(map(json.loads, solve("--json", "--path", "--final")))
    assert [answer["final"] for answer in answers] == finals
    assert solve("--path")[1::2] == [" ".join(map(str, answer["path"])) for answer in answers]
    for lines, final, answer in zip(cases, finals, answers):
        path = answer["path"]
        assert len(path) == len(lines) and np.abs(np.diff(path)).max() <= 1
        assert sum(line[at] for line, at in zip(lines, path)) == answer["score"] == best(final)


def test_json(lode):
    done = lode("solve", "fishing", "-", "--json", "--path", "--kernel", "scalar",
                input="red 0.1\nred 0.7\nblue 0.2\n")
    answer = json.loads(done.stdout, parse_float=Decimal)
    assert answer.pop("seconds") >= 0
    assert answer == {"score": Decimal("0.9"), "kernel": "scalar", "threads": 1, "path": [1, 2]}


def test_a_small_board_is_drawn_only_on_a_terminal(lode, on_terminal, tmp_path):
    (tmp_path / "small").write_text("1*2\n913\n181\n")
    (tmp_path / "large").write_text(("1" * 100 + "\n") * 3)
    assert lode("solve", "starry", "small", "--path").stdout == "34\n1 0 1\n"
    assert on_terminal("solve", "starry", "small", "--path") == (
        "34\n1 0 1\n 1 [*] 2 \n[9] 1  3 \n 1 [8] 1 \n")
    assert on_terminal("solve", "starry", "small") == "34\n"
    assert on_terminal("solve", "starry", "large", "--path").count("\n") == 2


def test_draw_puts_the_path_on_its_cells(lode, tmp_path):
    assert lode("solve", "gold", "-", "--draw", "a.svg", input="9 0 0\n0 8 7\n").stdout == "24\n"
    picture = ElementTree.parse(tmp_path / "a.svg")
    points = [tuple(map(float, point.split(",")))
              for point in picture.find(f".//{SVG}polyline").get("points").split()]
    half = points[0][0]
    assert points == [(half, half), (3 * half, 3 * half), (5 * half, 3 * half)]
    red = [int(cell.get("fill")[1:3], 16) for cell in picture.findall(f".//{SVG}rect[@x]")]
    assert red[0] > red[4] > red[5] > red[1] == red[2] == red[3]


@pytest.mark.parametrize("problem, shape", [
    ("gold", (900, 1300)), ("gold", (2, 50000)), ("gold", (1, 1)), ("starry", (300, 200))])
def test_draw_reduces_a_large_grid(lode, tmp_path, problem, shape):
    np.save(tmp_path / "a.npy", np.random.default_rng(2).integers(0, 256, shape, np.uint8))
    score = lode("solve", problem, "a.npy", "--draw", "a.svg").stdout.strip()
    picture = ElementTree.parse(tmp_path / "a.svg")
    assert picture.find(f"{SVG}title").text.endswith("score " + score)
    blocks = picture.findall(f".//{SVG}rect[@x]")
    assert sum(int(b.get("width")) * int(b.get("height")) for b in blocks) == np.prod(shape)
    assert (tmp_path / "a.svg").stat().st_size < 2 << 20


@pytest.mark.parametrize("arguments, message", [
    ("coal -", "PROBLEM must be"), ("gold absent", "cannot read absent: No such file"),
    ("gold .", "cannot read .: Is a directory"), ("gold - --kernel fast", "unknown kernel 'fast'"),
    ("gold - --threads 0", "--threads must be"), ("gold - --sweep up", "--sweep must be"),
    ("gold - --scale 3", "power of ten"), ("gold - --header maybe", "--header must be"),
    ("starry - --min", "--min is for gold"), ("fishing - --final", "--final is for gold"),
    ("fishing - --draw a.svg", "--draw is for"), ("gold - --draw a.svg", "takes one grid"),
    ("gold - --draw a.PNG", "--draw writes SVG"),
    ("gold - --draw absent/a.svg", "cannot write absent/a.svg")])
def test_usage(lode, tmp_path, arguments, message):
    done = lode("solve", *arguments.split(), status=2, input="[[[1]], [[2]]]")
    assert message in done.stderr and done.stderr.count("\n") == 1
    assert not done.stdout and not os.listdir(tmp_path)


@pytest.mark.parametrize("command", [
    "solve gold mine --draw old.svg", "gen gold --size 99x99 -o old.npy",
    "gen gold --size 99x99 -o old.txt", "gen fishing --size 9999 -o old.npy"])
def test_a_write_that_runs_out_of_room_keeps_the_old_file(lode, tmp_path, command):
    old = tmp_path / command.split()[-1]
    old.write_text("precious")
    (tmp_path / "mine").write_text(MINE)
    done = lode(*command.split(), "--force", status=2,
                preexec_fn=limit(resource.RLIMIT_FSIZE, 1000))
    assert f"cannot write {old.name}: File too large" in done.stderr
    assert old.read_text() == "precious" and sorted(os.listdir(tmp_path)) == ["mine", old.name]


@pytest.mark.parametrize("cases", [1, 20000])
def test_a_full_disk_or_closed_pipe_on_standard_output(build_dir, cases):
    reader, writer = os.pipe()
    os.close(reader)
    with open("/dev/full", "w") as full, open(writer, "w") as closed:
        for output, cause in (full, "No space left on device"), (closed, "Broken pipe"):
            done = subprocess.run([build_dir / "lode", "solve", "gold", "-"], stdout=output,
                                  stderr=subprocess.PIPE, text=True, input=str([[[7]]] * cases))
            assert done.returncode == 2
            assert done.stderr == f"lode: cannot write standard output: {cause}\n"


def npy_header(shape):
    text = f"{{'descr': '|u1', 'fortran_order': False, 'shape': {shape}}}"
    return b"\x93NUMPY\1\0" + len(text).to_bytes(2, "little") + text.encode()


@pytest.mark.parametrize("problem, content", [
    ("gold", b"1000000 1000000\n1 2 3\n"), ("gold", b"9999999\n1 3\n1 2 3\n"),
    ("fishing", b"1000000000000\nred 1\n"), ("gold", npy_header((10 ** 6, 10 ** 6)) + b"\1"),
    ("gold", b"P5 1000000 1000000 255\n\1"), ("gold", b"[" * 10 ** 6)], ids=range(6))
def test_empty_promises_cost_no_memory(lode, capped, tmp_path, problem, content):
    (tmp_path / "big").write_bytes(content)
    from_file = lode("solve", problem, "big", status=2, **capped).stderr
    assert from_file.startswith("lode: big:") and "memory" not in from_file
    lode("solve", problem, "-", status=2, input=content, text=False, **capped)


def test_a_solve_that_cannot_fit_says_so(lode, capped, tmp_path):
    with open(tmp_path / "a.npy", "wb") as file:
        file.truncate(file.write(npy_header((8000, 8000))) + 8000 * 8000)
    arguments = "solve", "gold", "a.npy", "--sweep", "down", "--threads", 1
    done = lode(*arguments, "--kernel", "reference", status=2, **capped)
    assert re.search(r"not enough memory: .* needs \d+ MiB .* \d+ MiB are available", done.stderr)
    assert lode(*arguments, **capped).stdout == "0\n"


def test_a_need_that_depends_on_the_board_is_named(lode, capped):
    lode("gen", "starry", "--size", "1000x1000", "--pattern", "dense", "-o", "a.npy")
    arguments = "solve", "starry", "a.npy", "--path", "--threads", 1
    done = lode(*arguments, "--kernel", "reference", status=2, **capped)
    assert re.search(r"not enough memory: .* needs at least \d{4} MiB more", done.stderr)
    assert lode(*arguments, **capped).stdout == lode(*arguments).stdout


def test_text_is_not_held_in_memory(build_dir, capped):
    """300 MB of text go through a process that may not have as much."""
    with subprocess.Popen([build_dir / "lode", "solve", "gold", "-", "--threads", "1"],
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE, **capped) as process:
        for _ in range(3000):
            process.stdin.write(b"1" + b" " * 99999 + b"2 3\n")
        assert process.communicate()[0] == b"6\n"


def test_threads_that_cannot_start_are_no_verdict(lode, capped):
    lode("gen", "fishing", "--size", 8_000_000, "-o", "fish.npy")
    done = lode("solve", "fishing", "fish.npy", "--threads", 64, status=2,
                env={"OMP_STACKSIZE": "512M"}, **capped)
    assert done.stderr.splitlines()[-1].startswith("lode: a library ended") and not done.stdout


@pytest.mark.parametrize("problem, text, options, bound", [
    ("gold", "0.0004 0.0004 0.0004\n", [], "0.0015"),
    ("gold", "0.0004 0.0004 0.0004\n", ["--sweep", "down"], "0.0005"),
    ("gold", "0.5 0.125 7\n0.1 0.2 0.1234\n", [], "0.0015"),
    ("fishing", "red 0.0014\nblue 0.0014\n", [], "0.001"), ("gold", "0.5 0.125\n", [], None)])
def test_rounding_comes_with_its_bound(lode, problem, text, options, bound):
    exact = lode("solve", problem, "-", *options, input=text)
    done = lode("solve", problem, "-", *options, "--scale", 1000, input=text)
    assert re.findall(r"by up to ([\d.]+)", done.stderr) == [bound] * bool(bound)
    assert abs(Decimal(done.stdout) - Decimal(exact.stdout)) <= Decimal(bound or 0)
    assert not exact.stderr


@pytest.mark.parametrize("cut", [1, 1 << 20])
def test_an_array_that_is_truncated_while_it_is_solved(build_dir, tmp_path, cut):
    """The paths fill the pipe and hold lode back. A lost page faults, and a lost byte does not."""
    path = tmp_path / "a.npy"
    np.save(path, np.ones((200, 2, 5001), np.uint8))
    with subprocess.Popen([build_dir / "lode", "solve", "gold", path, "--path"], text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        os.truncate(path, path.stat().st_size - cut)
        errors = process.communicate()[1]
    assert process.returncode == 2 and re.fullmatch(r"lode: .*a.npy: .*truncated.*\n", errors)


def test_text_that_is_truncated_while_it_is_read(build_dir, tmp_path):
    """lode shares this file's offset, which shows when it has begun."""
    path = tmp_path / "a.txt"
    path.write_bytes(b"+1 +2 +3 +4 +5 \n" * (1 << 21))
    with open(path, "rb") as file, subprocess.Popen(
            [build_dir / "lode", "solve", "gold", "-"], stdin=file, text=True,
            stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        while file.tell() == 0 and process.poll() is None:
            pass
        os.truncate(path, 1 << 22)
        output, errors = process.communicate()
    assert (process.returncode, output) == (2, "") and "truncated" in errors


@pytest.mark.parametrize("start, filler, message", [
    (b"", b"\0", "not a text file"), (b"", b"\n", "32 MiB"), (b"1 2 3\n" * 9, b"# a\n", "32 MiB"),
    (b"[[1, 2]", b" ", "32 MiB"), (b'{"a": [[1]], "b": "', b"x", "32 MiB"),
    (b"1 2\n3 ", b"7", "limit"), (b"P5 1 1 9 \1", b" ", "32 MiB"),
    (npy_header((1, 1)), b"\1", "more than")], ids=range(8))
def test_an_endless_pipe_is_refused(build_dir, start, filler, message):
    with subprocess.Popen([build_dir / "lode", "solve", "gold", "-"], bufsize=0,
                          stdin=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        with pytest.raises(BrokenPipeError):
            process.stdin.write(start)
            for _ in range(64):
                process.stdin.write(filler * (1 << 20))
        assert message in process.stderr.read().decode() and process.wait() == 2
