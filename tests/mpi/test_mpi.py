"""lode-mpi on this machine, judged by plain Python versions of the recurrences."""
import itertools
import json
import os
import re
import subprocess
from collections import namedtuple
from decimal import Decimal
from pathlib import Path

import numpy as np
import pytest

Outcome = namedtuple("Outcome", "status out err")

# Open MPI: allow root and more ranks than cores, add no messages, and keep to shared memory.
SETTINGS = {
    "OMPI_ALLOW_RUN_AS_ROOT": "1", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    "OMPI_MCA_rmaps_base_oversubscribe": "1", "OMPI_MCA_orte_execute_quiet": "1",
    "PRTE_MCA_rmaps_default_mapping_policy": ":oversubscribe", "PRTE_MCA_prte_execute_quiet": "1",
    "OMPI_MCA_pml": "ob1", "OMPI_MCA_btl": "self,vader", "OMPI_MCA_mpi_yield_when_idle": "1",
    "OMPI_MCA_btl_vader_single_copy_mechanism": "none", "OMPI_MCA_odls_base_sigkill_timeout": "0",
    "ASAN_OPTIONS": "detect_leaks=0",  # Open MPI's own
}


@pytest.fixture
def launch(build_dir, tmp_path):
    record = build_dir / "tests" / "mpi_launcher.txt"
    if not record.exists() or not Path(record.read_text()).is_file():
        pytest.skip("lode-mpi was not built, or has no launcher")

    def run(*arguments):
        done = subprocess.run([record.read_text(), *map(str, arguments)], cwd=tmp_path, text=True,
                              stdin=subprocess.DEVNULL, capture_output=True, timeout=600,
                              env={**os.environ, **SETTINGS})
        return Outcome(done.returncode, done.stdout, done.stderr)
    return run


@pytest.fixture
def session(launch, build_dir, tmp_path):
    """Runs command lines in one job: see session.c."""
    def run(ranks, lines):
        (tmp_path / "script").write_text("".join(f"{line}\n" for line in lines))
        done = launch("-n", ranks, build_dir / "tests" / "mpi_session", "script")
        assert done.status == 0, done
        outs = re.findall(r"(.*?)^status (\d)\n", done.out, re.S | re.M)
        errs = re.findall(r"(.*?)^status \d\n", done.err, re.S | re.M)
        assert len(outs) == len(errs) == len(lines)
        return [Outcome(int(status), out, err) for (out, status), err in zip(outs, errs)]
    return run


@pytest.fixture
def save(tmp_path):
    numbers = itertools.count()

    def run(array):
        name = f"{next(numbers)}.npy"
        np.save(tmp_path / name, array)
        return name
    return run


def final_line(lines, best):
    scores = [0] * len(lines[0])
    for cells in lines:
        scores = [cell + best(scores[max(i - 1, 0):i + 2]) for i, cell in enumerate(cells)]
    return scores


def fishing_score(fish):
    totals = {None: 0}
    for colour, value in fish:
        caught = value + max(total for last, total in totals.items() if last != colour)
        totals[colour] = max(totals.get(colour, caught), caught)
    return max(totals.values())


def answers(outcome):
    assert (outcome.status, outcome.err) == (0, ""), outcome
    return [json.loads(line, parse_float=Decimal) for line in outcome.out.splitlines()]


def grids(random):
    """Pairs of a grid or batch, laid out for sweeping down, and options."""
    for halo, steps, width in [(1, 5, 5), (1, 9, 2), (2, 7, 11), (4, 13, 21), (5, 20, 25),
                               (8, 25, 43), (8, 1, 40), (12, 40, 61), (0, 70, 170), (0, 9, 1),
                               (0, 3, 3)]:
        yield random.integers(-99, 99, (steps, width)), f"--halo {halo}" * bool(halo)
    # The best path runs across every cut as fast as a path can, and so along each halo's rim.
    for diagonal in np.eye(45), np.eye(45)[::-1]:
        yield (diagonal * 254 + 1).astype(np.uint8), "--halo 8"
        yield ((1 - diagonal) * 254 + 1).astype(np.uint8), "--halo 9"
    yield random.integers(-2**31, 2**31, (30, 50)), "--halo 4 --kernel scalar"
    yield random.integers(0, 256, (300, 700)).astype(np.uint8), "--halo 128 --threads 2"
    # Each rank narrows its own slab, and only the last needs wide cells.
    yield np.hstack([random.integers(0, 9, (12, 39)), np.full((12, 1), -70000)]), "--halo 4"
    for count in 2, 7:
        yield random.integers(0, 99, (count, 11, 30)).astype(">i2"), "--halo 4"


@pytest.mark.parametrize("ranks", [1, 2, 3, 5])
def test_gold_scores_final_lines_and_paths(session, save, ranks):
    cases, lines = [], []
    for grid, options in grids(np.random.default_rng(ranks)):
        for sweep, best in itertools.product(("down", "right"), (max, min)):
            name = save(grid if sweep == "down" else grid.swapaxes(-1, -2))
            cases.append((grid.reshape(-1, *grid.shape[-2:]).tolist(), best))
            lines.append(f"none solve gold {name} --sweep {sweep} {'--min' * (best is min)} "
                         f"--json --final --path {options}")
    for (batch, best), line, outcome in zip(cases, lines, session(ranks, lines)):
        assert len(answers(outcome)) == len(batch), line
        for grid, answer in zip(batch, answers(outcome)):
            final, path = final_line(grid, best), answer["path"]
            assert (answer["final"], answer["score"]) == (final, best(final)), line
            assert len(path) == len(grid) and all(abs(np.diff(path)) <= 1), line
            assert sum(cells[place] for cells, place in zip(grid, path)) == best(final), line
            assert answer["ranks"] == ranks


def test_rounds_of_whole_bands_agree_with_one_process(session, save, lode):
    cells = np.random.default_rng(3).integers(0, 256, (12300, 2300), np.uint8)
    solve = f"solve gold {save(cells)} --json --final --path"
    expected = json.loads(lode(*solve.split(), "--kernel", "scalar").stdout)
    lines = [f"none {solve} {halo}" for halo in ("", "--halo 700", "--halo 1024", "--halo 2100")]
    for line, outcome in zip(lines, session(3, lines)):
        (answer,) = answers(outcome)
        assert answer["final"] == expected["final"], line
        assert all(abs(np.diff(answer["path"])) <= 1), line
        assert cells[answer["path"], np.arange(2300)].sum() == expected["score"], line


def rows_of_fish(random):
    for count in 0, 1, 2, 4, 7, 12, 12, 12, 40, 3000, 11000:
        for colours, low, high in ((2, -3, 4), (3, -9, 3), (2, 0, 3), (3, 0, 256),
                                   (256, -2**31, 2**31)):
            yield np.stack([random.integers(0, colours, count),
                            random.integers(low, high, count)], axis=1)
    yield np.array([(0, 9)] + [(1, -5)] * 9 + [(1, -1)] + [(0, -1)] * 9 + [(0, 9)])
    yield np.array([(7, value) for value in (3, 9, 4, 1, 8, 2)])
    yield np.array([(0, 1), (1, -9)] * 10)


@pytest.mark.parametrize("ranks", [1, 2, 3, 5])
def test_fishing_starry_and_decimals(session, save, lode, ranks):
    random = np.random.default_rng(ranks)
    rows = list(rows_of_fish(random))
    stars = np.where(random.random((7, 12, 9)) < 0.2, 255, random.integers(0, 10, (7, 12, 9)))
    floats = random.integers(0, 9, (6, 90)).astype(float)
    floats[3, -1] = 99.125  # only the last rank sees that three decimals are needed
    thirds = floats / 3
    thirds[3, -1] = 5000.1  # and that the finest scale is 10^5
    walled = np.where(random.random((50, 30)) < 0.2, np.inf, random.normal(size=(50, 30)))
    late_float = floats.astype(np.float32)
    late_float[5, -1] = np.pi * 1e-7  # only the last rank sees that the cells are floats
    like_lode = [f"solve starry {save(stars.astype(np.uint8))}",
                 f"solve starry {save(stars[:2].astype(np.uint8))} --path",
                 f"solve starry {save(stars[0].astype(np.uint8))}",
                 f"solve gold {save(floats)} --sweep down --final",
                 f"solve gold {save(floats)} --sweep down --scale 10",
                 f"solve gold {save(thirds)} --sweep down --scale auto",
                 f"solve gold {save(thirds)} --sweep down --final",
                 f"solve gold {save(walled)} --min --final --path",
                 f"solve gold {save(late_float)} --sweep down --final",
                 f"solve gold {save(random.random((6, 4, 4), np.float32))}",
                 f"solve gold {save(random.integers(0, 9, (6, 4, 4)))}"]
    outcomes = session(ranks, [f"none solve fishing {save(fish)} --json --path" for fish in rows] +
                       [f"none {line}" for line in like_lode])

    for fish, outcome in zip(rows, outcomes):
        (answer,) = answers(outcome)
        caught = fish[answer["path"]]
        assert answer["score"] == fishing_score(fish.tolist()) == caught[:, 1].sum(), fish
        assert all(np.diff(answer["path"]) > 0) and all(np.diff(caught[:, 0]) != 0), fish
    for line, outcome in zip(like_lode, outcomes[len(rows):]):
        alone = lode(*line.split())
        assert outcome[:2] == (0, alone.stdout)
        assert outcome[2].partition(": ")[2] == alone.stderr.partition(": ")[2]


def test_every_failure_ends_all_ranks_with_one_message(session, save, tmp_path):
    grid = save(np.ones((200, 200), np.uint8))
    fish = save(np.ones((50, 2), np.uint8))
    bad_cell = np.ones((200, 200), np.int64)
    bad_cell[199, 150] = 2**40
    (tmp_path / "short.npy").write_bytes((tmp_path / grid).read_bytes()[:-1])
    (tmp_path / "grid.txt").write_text("1 2\n3 4\n")
    causes = {
        f"fail solve gold {grid}": "rank 2: .*memory",
        f"fail solve gold {grid} --path --final": "rank 2: .*memory",
        f"fail solve fishing {fish}": "rank 2: .*memory",
        "fail bench --size 200x200 --ranks 3": "rank 2: .*memory",
        f"none solve gold {save(bad_cell)}": "rank 2: .*199.*150",
        "none solve gold absent.npy": "absent.npy",
        "none solve gold short.npy": "short.npy.*truncated",
        "none solve gold grid.txt": "grid.txt.*npy",
        "none solve gold -": "standard input",
        f"none solve fishing {grid}": "shape",
        f"none solve gold {grid} --draw out.svg": "--draw",
        f"none solve gold {grid} --kernel reference": "cannot share",
        f"none solve gold {grid} --kernel nope": "nope",
        f"none solve gold {grid} --halo 0": "--halo",
        f"none solve fishing {fish} --halo 4": "--halo",
        "none solve gold": "needs PROBLEM",
        "none bench --ranks 4": "--ranks.*started 3",
        "none bench --ranks 2,1": "rising",
        "none bench fishing --min": "--min",
        "none bench --size 9x9 --kernel nope": "nope",
        "none bench --out no/such/folder.json": "folder.json",
        "none bench --size 100000000x100000000": "no case could be run: not enough memory",
    }
    *outcomes, after = session(3, [*causes, f"none solve gold {grid}"])
    for (line, cause), outcome in zip(causes.items(), outcomes):
        assert outcome.status == 2, line
        assert re.fullmatch(f"lode-mpi: .*{cause}.*\n", outcome.err), (line, outcome.err)
        assert "bench" in line or outcome.out == ""
    assert after == (0, "200\n", "")


def test_the_real_program_when_one_rank_sees_another_file(launch, build_dir, tmp_path):
    for folder, rows in ("here", 40), ("there", 41):
        (tmp_path / folder).mkdir()
        np.save(tmp_path / folder / "mine.npy", np.ones((rows, 70), np.uint8))

    def two_ranks(second_folder, *second_options):
        command = [build_dir / "lode-mpi", "solve", "gold", "mine.npy"]
        return launch("-n", 1, "-wdir", tmp_path / "here", *command, ":",
                      "-n", 1, "-wdir", tmp_path / second_folder, *command, *second_options)

    assert two_ranks("here") == (0, "70\n", "")
    for outcome, cause in [(two_ranks("there"), "not the same array"),
                           (two_ranks("."), "rank 1: .*mine.npy"),
                           (two_ranks("here", "--min"), "different arguments")]:
        assert (outcome.status, outcome.out) == (2, "")
        assert len(re.findall("lode-mpi: ", outcome.err)) == 1 and re.search(cause, outcome.err)


def test_bench_verifies_and_records_both_curves(session, tmp_path):
    gold, fishing, starry, large, wrong, usage = session(3, [
        "none bench --size 60x200 --sweep down --min --out gold.json",
        "none bench fishing --size 999 --pattern penalties --ranks 3 --scaling weak --out f.json",
        "none bench starry --size 9x9 --count 4 --ranks 2 --scaling strong",
        "none bench --size 4100x4100 --sweep down --ranks 2 --scaling strong",
        "wrong bench --size 200x200 --ranks 3 --out wrong.json",
        "none bench --help"])
    assert [outcome.status for outcome in (gold, fishing, starry, large, usage)] == [0] * 5
    assert usage.out.count("Usage:") == 1
    assert starry.out.endswith("reference\n") and large.out.endswith("scalar\n")
    assert wrong.status == 1 and "wrong answer" in wrong.err
    assert not (tmp_path / "wrong.json").exists()

    assert "Strong scaling" in gold.out and "Weak scaling" in gold.out
    assert max(map(len, gold.out.splitlines())) <= 100
    record = json.loads((tmp_path / "gold.json").read_text())["context"]["lode"]
    assert not record["partial"] and record["machine"]["nodes"] == 1
    assert [(case["series"], case["ranks"], case["cols"]) for case in record["cases"]] == [
        (["strong", "weak"], 1, 200), (["strong"], 2, 200), (["strong"], 3, 200),
        (["weak"], 2, 400), (["weak"], 3, 600)]
    for case in record["cases"][1:]:
        assert 0 < case["communication_seconds"] < case["seconds"]
        assert case["halo"] > 0 and case["peak_bytes"] > 0 and case["baseline"] == "reference"
    (case,) = json.loads((tmp_path / "f.json").read_text())["context"]["lode"]["cases"]
    assert case["items"] == 3 * 999
