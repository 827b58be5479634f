"""lode bench --suite score, briefly. tests/measure/test_score.c has its arithmetic."""
import json
import os
import subprocess

import pytest

BRIEF = ["bench", "--suite", "score", "--benchmark_min_time=1x"]


@pytest.fixture(autouse=True)
def optimised(sanitized):
    if sanitized:
        pytest.skip("its inputs are too large for a sanitizer")


def test_a_score_from_the_command_to_the_report(lode, tmp_path):
    table = lode(*BRIEF, "--benchmark_repetitions=4", "--pin", "spread", "-o", "a.json").stdout
    record = json.loads((tmp_path / "a.json").read_text())["context"]["lode"]
    score = record["score"]
    assert score["version"] == 1 and set(score["doubts"]) <= set(record["warnings"])
    for scope in score["one_thread"], score["all_threads"]:
        assert 0 < scope["low"] < scope["value"] < scope["high"]
        assert f" {scope['value']:.0f} ({scope['low']:.0f} to " in table.split("SCORE")[1]
        assert len(scope["parts"]) == 5
    cases = [case for case in record["cases"] if "score" in case["series"]]
    assert len(cases) == 18 and {case["repetitions"] for case in cases} == {4}
    assert "By the score" in lode("report", "a.json", "a.json").stdout


def test_a_wrong_answer_in_a_fresh_process_leaves_no_score(build_dir):
    done = subprocess.run([build_dir / "tests/faulty_bench", *BRIEF, "--benchmark_repetitions=2",
                           "-o", "-"], env={**os.environ, "FAULT": "pass"}, capture_output=True)
    record = json.loads(done.stdout)["context"]["lode"]
    assert done.returncode == 1 and "score" not in record
    assert {case["problem"] for case in record["cases"]} == {"fishing", "starry"}
    assert "wrong answer" in record["left_out"][-1]["reason"]


def test_a_choice_of_cases_has_no_score(lode):
    done = lode(*BRIEF, "--filter", "524288.*:1$", "-o", "-")
    assert "score" not in json.loads(done.stdout)["context"]["lode"]
    assert "There is no score" in done.stderr
