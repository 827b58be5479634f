"""Every test here runs once for each recorded release."""
import shutil

import pytest

from releases import RELEASES, Build, write_timings

assert RELEASES, "no release is recorded"


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def today(build_dir, tmp_path, release):
    """The build under test, in a folder with the files that the release's commands name."""
    shutil.copytree(release / "files", tmp_path, dirs_exist_ok=True)
    write_timings(tmp_path)
    return Build(build_dir, tmp_path)


@pytest.fixture(params=["lode", "lode-mpi"])
def program(request, today):
    if request.param == "lode-mpi" and not today.has_mpi():
        pytest.skip("lode-mpi was not built, or has no launcher")
    return request.param
