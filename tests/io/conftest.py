"""Fixtures that run the readers on some bytes."""
import json
import subprocess
from fractions import Fraction
from types import SimpleNamespace

import pytest


@pytest.fixture
def dump(build_dir, tmp_path):
    def run(problem, content, options, pipe):
        content = content.encode() if isinstance(content, str) else content
        (tmp_path / "FILE").write_bytes(content)
        return subprocess.run(
            [build_dir / "tests/dump_input", "read", problem, "-" if pipe else "FILE", *options],
            input=content if pipe else None, capture_output=True, cwd=tmp_path, timeout=120)
    return run


@pytest.fixture
def read(dump):
    """The cases in some bytes, as nested lists of exact values, and their cell type."""
    def run(problem, content, *options, pipe=False):
        done = dump(problem, content, options, pipe)
        assert done.returncode == 0, (done.stderr, content[:400])
        found = json.loads(done.stdout)
        unit = 10 ** found["decimals"]
        if unit > 1:
            for row in (row for case in found["cases"] for row in case):
                first = problem == "fishing"
                row[first:] = [Fraction(cell, unit) for cell in row[first:]]
        notes = [line.split(": note: ")[1] for line in done.stderr.decode("ascii").splitlines()]
        return SimpleNamespace(**found, notes=notes)
    return run


@pytest.fixture
def refusal(dump):
    """The one line with which some bytes are refused."""
    def run(problem, content, *options, pipe=False):
        done = dump(problem, content, options, pipe)
        assert (done.returncode, done.stdout) == (2, b""), (done.stdout[:400], done.stderr)
        message, = done.stderr.decode("ascii").splitlines()
        return message
    return run
