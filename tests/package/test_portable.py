"""The portable archive, in a root folder that holds nothing else."""
import json
import platform
import shutil
import subprocess

import pytest


def test_it_scores_soaks_and_reports_in_an_empty_root(run, source_dir, build_dir, tmp_path):
    sandbox = ["bwrap", "--unshare-all", "--uid", "1000", "--clearenv", "--bind"]
    if platform.machine() != "x86_64" or not shutil.which("bwrap") or subprocess.run(
            [*sandbox, "/", "/", "/bin/true"], capture_output=True).returncode:
        pytest.skip("needs x86-64 and a bubblewrap that works")
    root = tmp_path / "root"
    root.mkdir()
    run(source_dir / "scripts/portable.sh", tmp_path / "a.tar.gz", build_dir)
    run("tar", "-C", root, "-xf", tmp_path / "a.tar.gz")

    def lode(*words):
        return run(*sandbox, root, "/", "--chdir", "/lode-portable", "./lode", *words)

    assert "SCORE" in lode("bench", "--suite", "score", "--benchmark_repetitions=4", "-o", "a.json")
    assert "answers were right" in lode("bench", "--suite", "soak", "--duration", "0.1")
    folder = root / "lode-portable"
    mine = (folder / "a.json").read_text()
    machine = json.loads(mine)["context"]["lode"]["machine"]
    assert machine["other_cpu_seconds"] == 0 and machine["l2_bytes"] and "cpu_id" in machine
    (folder / "wide.json").write_text(mine, "utf-16")
    references = [path.relative_to(folder) for path in folder.glob("results/*/score.json")]
    assert references and "By the score, version 2" in lode("report", "wide.json", *references)
