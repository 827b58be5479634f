"""Fixtures for the tests that compare programs."""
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
