"""Fixtures for the tests that compare programs."""
import json
import os
import subprocess
import time
from pathlib import Path

import pytest


@pytest.fixture
def script(tmp_path):
    """Writes a shell script in the test's folder, and returns its name."""
    def write(name, body):
        (tmp_path / name).write_text(f"#!/bin/sh\n{body}\n")
        (tmp_path / name).chmod(0o755)
        return name
    return write


@pytest.fixture
def assert_gone():
    """Checks that the processes listed in a file have ended. Dying can take a moment."""
    def is_alive(pid):
        try:
            return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
        except OSError:
            return False

    def check(listing):
        pids = listing.read_text().split()
        assert pids
        deadline = time.monotonic() + 60
        while any(map(is_alive, pids)):
            assert time.monotonic() < deadline
            time.sleep(0.01)
    return check


@pytest.fixture
def compile_c(tmp_path):
    """Builds a C text in the test's folder, and returns the name of what it made."""
    def build(name, text, *flags):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        subprocess.run([os.environ.get("CC", "cc"), "-O1", "-x", "c", "-", "-x", "none", *flags,
                        "-o", name], input=text, text=True, check=True, cwd=tmp_path)
        return name
    return build


@pytest.fixture
def gate_json(lode):
    """Runs the gate, and returns its JSON with the cases by name."""
    def run(*arguments, status, **options):
        result = json.loads(lode("compare", "--json", *arguments, status=status, **options).stdout)
        return {**result, "cases": {case["name"]: case for case in result["cases"]}}
    return run
