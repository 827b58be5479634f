"""The tarball and the Debian packages that CPack makes."""
import shutil

import pytest


@pytest.fixture
def cpack(run, build_dir, tmp_path):
    return lambda kind: run("cpack", "--config", build_dir / "CPackConfig.cmake", "-G", kind,
                            "-B", tmp_path)


def test_tarball_runs_where_it_is_unpacked(run, cpack, tmp_path):
    cpack("TGZ")
    (tarball,) = tmp_path.glob("lode-*.tar.gz")
    run("tar", "-xf", tarball, cwd=tmp_path)
    (program,) = tmp_path.glob("lode-*/bin/lode")
    assert run(program, "solve", "gold", "-", input="1 3 3\n2 1 4\n0 6 4\n") == "12\n"


def test_deb_depends_on_its_libraries_but_not_on_mpi(run, cpack, cache, tmp_path):
    if not shutil.which("dpkg-shlibdeps") or not cache["HWLOC_LIBDIR"].startswith("/usr/lib"):
        pytest.skip("needs dpkg-dev, and a build against Debian's libraries")
    cpack("DEB")
    (deb,) = tmp_path.glob("lode_*.deb")
    depends = run("dpkg-deb", "--field", deb, "Depends")
    for library in ("libc6", "libhwloc", "libjansson", "libbenchmark", "omp"):
        assert library in depends
    assert "mpi" not in depends
    assert "python3-matplotlib" in run("dpkg-deb", "--field", deb, "Recommends")
    contents = run("dpkg-deb", "--contents", deb)
    for path in ("bin/lode", "include/lode.h", "share/man/man1/lode.1"):
        assert f"./usr/{path}\n" in contents
