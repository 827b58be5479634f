"""The scripts behind the published figures, on made-up times for the suite's real cases."""
import json
import subprocess

import pytest

DOWN = "gold/down/max/u8/uniform/16384x16384"


@pytest.fixture
def script(source_dir, tmp_path):
    def run(name, *arguments):
        return subprocess.run([source_dir / "scripts/results" / name, *arguments], cwd=tmp_path,
                              capture_output=True, text=True)
    return run


def write_results(path, names, **changes):
    cases = [{"name": name, "workload": name.rsplit("/", 2)[0], "kernel": name.split("/")[-2],
              "kernel_used": "avx2", "sweep": name.split("/")[1], "task": "score", "seconds": 1,
              "items_per_second": 1e9, "bytes_per_second": 1e9, "read_share": 0.8,
              "scratch_bytes": 1, **changes.get(name, {})} for name in names]
    record = {"format": 1, "cases": cases, "placement": {"all_threads": 2}}
    path.write_text(json.dumps({"context": {"lode": record}}))


@pytest.fixture
def whole_suite(lode):
    listing = lode("bench", "--suite", "targets", "--list")
    if listing.stderr or "avx2/threads:2" not in listing.stdout:
        pytest.skip("this machine cannot run the whole suite")
    return listing.stdout.split()


def test_splicing_replaces_only_the_marked_block(script, tmp_path):
    write_results(tmp_path / "t.json", [])
    page = tmp_path / "page.md"
    opening = "before\n<!-- table: starry-speeds from t.json -->\n"
    page.write_text(opening + "stale\n<!-- end of table -->\nafter\n")
    assert script("splice.sh", "page.md", ".").returncode == 0
    table = script("table.sh", "starry-speeds", "t.json").stdout
    assert page.read_text() == f"{opening}\n{table}\n<!-- end of table -->\nafter\n"

    page.write_text(opening + "prose\n")
    assert script("splice.sh", "page.md", ".").returncode == 2
    assert page.read_text() == opening + "prose\n"


def test_speeds_are_ratios_of_the_rows(script, tmp_path):
    ours, rival, shared = (f"{DOWN}/{end}" for end in
                           ("avx2/threads:1", "autovec-avx2/threads:1", "avx2/threads:all"))
    write_results(tmp_path / "t.json", [ours, rival, shared],
                  **{rival: {"seconds": 3}, shared: {"seconds": 0.5}})
    table = script("table.sh", "gold-speeds", "t.json").stdout
    assert "| down, digits | 1.00 | 0.80 | 3.00x | 2.00x |" in table
    assert "| right, digits |  |  |  |  |" in table


def test_the_suite_has_a_case_for_every_speed(script, tmp_path, whole_suite):
    write_results(tmp_path / "t.json", whole_suite)
    for problem in "gold", "fishing", "starry":
        rows = script("table.sh", f"{problem}-speeds", "t.json").stdout.splitlines()[2:]
        assert len(rows) > 5 and {row.split("|")[2] for row in rows} == {" 1.00 "}


def test_each_family_of_shapes_has_its_mean_and_its_worst(script, tmp_path):
    def case(rows, cols, speed, **more):
        return {"workload": f"gold/{rows}x{cols}", "problem": "gold", "sweep": "down", "count": 1,
                "task": "score", "rows": rows, "cols": cols, "bytes": rows * cols,
                "bytes_per_second": speed, "read_share": 0.5, "series": ["shapes"], **more}
    cases = [case(99, 48, 4e9), case(99, 47, 1e9), case(99, 99, 1e9),
             case(99, 64, 1, series=["common"])]
    roofs = {"read": [{"level": "memory", "threads": 1, "bytes_per_second": 2e9}]}
    (tmp_path / "t.json").write_text(
        json.dumps({"context": {"lode": {"format": 1, "cases": cases, "roofs": roofs}}}))
    assert sorted(script("table.sh", "shapes", "t.json").stdout.splitlines()[2:]) == [
        "| Gold Mine, 2 to 47 cells across | 1 | 0.50 | 0.50 | 0.50 | `99x47` |",
        "| Gold Mine, swept down | 2 | 1.00 | 0.50 | 0.50 | `99x99` |"]


def test_the_shapes_follow_their_seed(lode):
    first, again, other = (lode("bench", "--suite", "shapes", "--list", *seed).stdout.split()
                           for seed in ([], ["--seed", "1"], ["--seed", "2"]))
    assert first == again and len(first) > 200
    assert len(set(first) & set(other)) < 10
    assert "--seed goes with --suite shapes" in lode("bench", "--seed", "2", status=2).stderr
