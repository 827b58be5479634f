"""Fixtures for the tests of lode grade."""
from pathlib import Path

import pytest

SUBMISSIONS = Path(__file__).parent / "submissions"


@pytest.fixture
def submit(tmp_path):
    """Copies one of submissions/ into the test's folder as a single file, and returns its name."""
    def copy(name, to=None):
        text = (SUBMISSIONS / name).read_text()
        target = tmp_path / (to or name)
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_text(text.replace('#include "solve.h"', (SUBMISSIONS / "solve.h").read_text()))
        return to or name
    return copy


@pytest.fixture
def grade(lode, tmp_path):
    """Runs lode grade on Gold Mine swept down, at a small size; `rubric` adds lines."""
    def run(source, *arguments, rubric="", **options):
        (tmp_path / "rubric.txt").write_text(
            f"version = 1\nsweep = down\nsizes = 200x300\nmemory = 128\n{rubric}")
        return lode("grade", "gold", source, "--rubric", "rubric.txt", *arguments, **options)
    return run
