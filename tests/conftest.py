"""Fixtures shared by the command-line tests."""
import os
import subprocess
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def source_dir():
    return Path(__file__).resolve().parent.parent


@pytest.fixture(scope="session")
def build_dir(source_dir):
    return Path(os.environ.get("LODE_BUILD", source_dir / "build")).resolve()


@pytest.fixture(scope="session")
def sanitized():
    """Whether the programs under test were built with a sanitizer."""
    return bool(os.environ.get("LODE_SANITIZE"))


@pytest.fixture
def lode(build_dir, tmp_path):
    """Runs lode in the test's own folder and checks its exit status (None accepts any)."""
    def run(*arguments, status=0, env=None, **options):
        options = {"text": True, "timeout": 300, "cwd": tmp_path, **options}
        done = subprocess.run([build_dir / "lode", *map(str, arguments)], capture_output=True,
                              env={**os.environ, **(env or {})}, **options)
        assert status is None or done.returncode == status, (done.stdout, done.stderr)
        return done
    return run
