"""Fixtures for the tests that use lode as a stranger would: installed, or from another project."""
import subprocess

import pytest


@pytest.fixture(scope="session")
def run():
    """Runs a command that must succeed, and returns its standard output."""
    def run(*command, **options):
        done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
        assert done.returncode == 0, f"{command}\n{done.stdout}\n{done.stderr}"
        return done.stdout
    return run


@pytest.fixture(scope="session")
def cache(build_dir):
    """The CMake settings of the build under test."""
    lines = (build_dir / "CMakeCache.txt").read_text().splitlines()
    pairs = (line.split("=", 1) for line in lines if line[:1].isalpha() and "=" in line)
    return {key.split(":")[0]: value for key, value in pairs}


@pytest.fixture(scope="session", autouse=True)
def release_only(sanitized):
    if sanitized:
        pytest.skip("a sanitized library links only to sanitized programs")
