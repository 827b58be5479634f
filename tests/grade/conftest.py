"""Fixtures for the tests of lode grade."""
import csv
import shutil
from pathlib import Path

import pytest

SUBMISSIONS = Path(__file__).parent / "submissions"


@pytest.fixture
def submit(tmp_path):
    """Copies one of submissions/ into the test's folder, with the headers that lie beside it."""
    def copy(name, to=None):
        source = SUBMISSIONS / name
        target = tmp_path / (to or source.name)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(source, target)
        for header in source.parent.glob("*.h"):
            shutil.copy(header, target.parent)
        return to or source.name
    return copy


@pytest.fixture
def sheet(tmp_path):
    """Reads a class's CSV as its rows by submission."""
    def read(name="grades.csv"):
        with open(tmp_path / name, newline="") as file:
            return {row["submission"]: row for row in csv.DictReader(file)}
    return read


@pytest.fixture
def grade(lode, tmp_path):
    """Runs lode grade on Gold Mine swept down, at a small size; `rubric` adds lines."""
    def run(source, *arguments, rubric="", **options):
        (tmp_path / "rubric.txt").write_text(
            f"version = 1\nsweep = down\nsizes = 200x300\nmemory = 128\n{rubric}")
        return lode("grade", "gold", source, "--rubric", "rubric.txt", *arguments, **options)
    return run
