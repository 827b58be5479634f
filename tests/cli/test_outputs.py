"""What an output may replace, and what users' text may do in a log."""
import json
import os
import resource
import signal
import subprocess

import pytest

BENCH = "bench gold --input grid.csv --kernel scalar --threads 1 --benchmark_repetitions=2" \
        " --benchmark_min_time=1x"
GRADE = "grade gold mine.c --rubric rubric.txt"

# A command, the name of its output, and its inputs.
WRITERS = [
    ("gen gold --size 3x3 -o", "out.csv", []),
    ("gen fishing --size 3 -o", "out.npy", []),
    ("solve gold grid.csv --draw", "out.svg", ["grid.csv"]),
    (f"{BENCH} --out", "out.json", ["grid.csv"]),
    *((f"{BENCH} --export", f"out.{ending}", ["grid.csv"]) for ending in ("csv", "md", "json")),
    ("compare a.json b.json --markdown", "out.md", ["a.json", "b.json"]),
    ("compare a.json b.json --junit", "out.xml", ["a.json"]),
    ("history a.json b.json -o", "out.html", ["b.json"]),
    ("report run.json -o", "out.html", ["run.json"]),
    (f"{GRADE} --out", "out.json", ["mine.c", "mine.h", "rubric.txt"]),
    (f"{GRADE} --gradescope", "out.json", ["mine.c", "mine.h", "rubric.txt"]),
]


def write_timings(path, name="a", count=9):
    rows = [{"name": name, "run_type": "iteration", "real_time": 100 + i % 3, "time_unit": "ns"}
            for i in range(count)]
    path.write_text(json.dumps({"context": {}, "benchmarks": rows}))


@pytest.fixture
def inputs(lode, tmp_path):
    (tmp_path / "grid.csv").write_text("7,2\n9,5\n1,1\n")
    (tmp_path / "mine.c").write_text('#include "mine.h"\n')
    (tmp_path / "mine.h").write_text("#error unfinished\n")
    (tmp_path / "rubric.txt").write_text("version = 2\n")
    write_timings(tmp_path / "a.json")
    write_timings(tmp_path / "b.json")


@pytest.mark.parametrize("line, name, read", WRITERS, ids=lambda value: str(value)[-24:])
def test_only_an_earlier_output_is_replaced(lode, tmp_path, inputs, line, name, read):
    if line.startswith("report"):
        pytest.importorskip("matplotlib")
        lode(*BENCH.split(), "--out", "run.json")
    command, out = [*line.split(), name], tmp_path / name
    status = int(line.startswith("grade"))
    out.write_text("name,mark\nAda,1\n")
    assert "--force" in lode(*command, status=2).stderr
    assert out.read_text() == "name,mark\nAda,1\n"
    lode(*command, "--force", status=status)
    os.utime(out, (0, 0))
    lode(*command, status=status)
    assert out.stat().st_mtime > 0

    for source in map(tmp_path.joinpath, read):
        before = source.read_bytes()
        for link in os.link, os.symlink:
            out.unlink()
            link(source, out)
            done = lode(*command, "--force", status=2)
            assert "would replace the input" in done.stderr and not done.stdout
            assert source.read_bytes() == before


def test_standard_input_and_other_outputs_are_kept_too(lode, tmp_path, inputs):
    with open(tmp_path / "grid.csv") as grid:
        lode("solve", "gold", "-", "--draw", "grid.csv", "--force", stdin=grid, status=2)
    done = lode("compare", "a.json", "b.json", "--markdown", "x", "--junit", "./x", status=2)
    assert "the other output" in done.stderr


def test_medians_do_not_replace_repetitions(lode, inputs):
    lode(*BENCH.split(), "--out", "run.json")
    assert "--force" in lode(*BENCH.split(), "--export", "run.json", status=2).stderr


def test_a_folder_of_outputs_keeps_other_files(lode, tmp_path, inputs):
    (tmp_path / "gold").write_text("#!/bin/sh\n")
    assert "gold exists" in lode(*GRADE.split(), "--keep", ".", status=2).stderr
    (tmp_path / "mine.h").write_text(
        "#include <stddef.h>\nlong gold(const unsigned char *c, size_t r, size_t n) {return -1;}")
    for _ in range(2):
        lode(*GRADE.split(), "--case", "1", "--keep", "kept", status=1)
    assert sorted(os.listdir(tmp_path / "kept"))[0] == "failed-case.txt"


def test_a_partial_run_leaves_a_whole_one(lode, build_dir, tmp_path, inputs):
    outputs = ["--out", "run.json", "--export", "run.csv"]
    lode(*BENCH.split(), *outputs)
    whole = [(tmp_path / name).read_bytes() for name in outputs[1::2]]
    for _ in range(2):
        with subprocess.Popen([build_dir / "lode", "bench", *outputs], cwd=tmp_path, text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
            child.stdout.readline()
            child.send_signal(signal.SIGINT)
            assert "run.json.partial" in child.communicate()[1] and child.returncode == 2
    assert [(tmp_path / name).read_bytes() for name in outputs[1::2]] == whole
    assert json.loads((tmp_path / "run.json.partial").read_text())["context"]["lode"]["partial"]


@pytest.mark.parametrize("name", ["::error::x", " \u00a0::error::x", "a\n::error::", "a##[error]"])
def test_a_name_gives_the_log_no_command(lode, tmp_path, name):
    for index in range(12):
        write_timings(tmp_path / f"{index:02}.json", name)
    for line in ["compare", "00.json", "01.json"], ["history", *sorted(os.listdir(tmp_path))], [
            "solve", "gold", name]:
        done = lode(*line, status=None)
        said = done.stdout + done.stderr
        assert "##[" not in said
        assert not any(text.lstrip().startswith("::") for text in said.splitlines())


@pytest.mark.parametrize("line", ["solve gold", "bench gold --list --input", "report", "history",
                                  "compare a.json", "check gold --kernel scalar --input",
                                  "grade gold", "gen gold --size 2x2 -o"])
@pytest.mark.parametrize("content", [None, "title\n1 2 3\n", "x"])
def test_a_file_name_brings_no_escapes(lode, tmp_path, inputs, line, content):
    name = "\x1b[2Jname.c"
    if content:
        (tmp_path / name).write_text(content)
    done = lode(*line.split(), name, status=None)
    assert "\x1b" not in done.stdout + done.stderr


@pytest.mark.parametrize("command", ["history --skip-damaged a.json", "compare a.json", "report"])
def test_a_lack_of_memory_is_not_damage(lode, tmp_path, inputs, sanitized, command):
    if sanitized:
        pytest.skip("sanitizers cannot start under a limit on address space")
    write_timings(tmp_path / "large.json", count=300000)
    for mib in 60, 100, 140, 180:
        done = lode(*command.split(), "large.json", status=2, env={"OMP_NUM_THREADS": "1"},
                    preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (mib << 20,) * 2))
        assert "not enough memory to read large.json" in done.stderr
