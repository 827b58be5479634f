"""`cmake --install`, then the programs and the library used from outside the checkout."""
import json
import os
import re
import shlex

import pytest

EXAMPLES = {
    "three_problems": "gold 12\nfishing 17\nstarry 16\n",
    "seam": "energy 6 at columns 2 3 4 3\n",
    "progress": "score 24576 by ",
}


@pytest.fixture(scope="module")
def prefix(run, build_dir, tmp_path_factory):
    """An installed tree, moved afterwards so that no path to its first place can help."""
    folder = tmp_path_factory.mktemp("install")
    run("cmake", "--install", build_dir, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved")


@pytest.fixture(scope="module")
def libdir(prefix, cache):
    return prefix / cache["CMAKE_INSTALL_LIBDIR"]


@pytest.fixture(scope="module")
def examples(prefix):
    return prefix / "share/doc/lode/examples"


@pytest.fixture
def installed(run, prefix, tmp_path):
    return lambda *arguments: run(prefix / "bin/lode", *arguments, cwd=tmp_path)


@pytest.fixture
def pkg_config(run, libdir):
    env = {**os.environ, "PKG_CONFIG_PATH": str(libdir / "pkgconfig")}
    return lambda *options: shlex.split(run("pkg-config", *options, "lode", env=env))


def test_solve_bench_and_report(installed, prefix, tmp_path):
    (tmp_path / "mine.txt").write_text("1 3 3\n2 1 4\n0 6 4\n")
    assert installed("solve", "gold", "mine.txt") == "12\n"
    installed("bench", "gold", "--input", "mine.txt", "--kernel", "scalar", "--threads", "1",
              "--out", "results.json")
    assert json.loads((tmp_path / "results.json").read_text())["benchmarks"]

    # The page must come from the installed script, though the checkout's is within reach.
    with open(prefix / "share/lode/lode_report/style.css", "a") as style:
        style.write(".installed-copy{color:red}\n")
    installed("report", "results.json", "-o", "report.html")
    page = (tmp_path / "report.html").read_text()
    assert "scalar" in page and ".installed-copy" in page


def test_grade(installed, examples):
    installed("grade", "fishing", examples / "starters/fishing.c", "--check-only")


def test_man_page_and_completion_are_in_place(prefix):
    assert ".TH LODE 1" in (prefix / "share/man/man1/lode.1").read_text()
    assert "complete -F" in (prefix / "share/bash-completion/completions/lode").read_text()


def test_versions_agree(run, installed, pkg_config, libdir):
    version = installed("--version").split()[1]
    assert pkg_config("--modversion") == [version]
    assert (libdir / "liblode.so").resolve().name == f"liblode.so.{version}"
    assert f"[liblode.so.{version.split('.')[0]}]" in run("readelf", "-d", libdir / "liblode.so")


@pytest.mark.parametrize("library, table", [("liblode.so", "-D"), ("liblode.a", "-g")])
def test_exports_are_exactly_the_header(run, prefix, libdir, library, table):
    header = (prefix / "include/lode.h").read_text()
    declared = set(re.findall(r"^LODE_API [^(]*?(\w+)\(", header, re.MULTILINE))
    rows = run("nm", table, "--defined-only", libdir / library).splitlines()
    assert {row.split()[2] for row in rows if len(row.split()) == 3} == declared
    assert all(name.startswith("lode_") for name in declared)


def test_examples_build_with_find_package(run, prefix, examples, cache, tmp_path):
    run("cmake", "-S", examples / "library", "-B", tmp_path, f"-DCMAKE_PREFIX_PATH={prefix}",
        f"-DCMAKE_C_COMPILER={cache['CMAKE_C_COMPILER']}")
    run("cmake", "--build", tmp_path)
    for name, expected in EXAMPLES.items():
        assert expected in run(tmp_path / name)


@pytest.mark.parametrize("static", [False, True])
def test_example_builds_with_pkg_config(run, pkg_config, libdir, examples, cache, tmp_path, static):
    flags = pkg_config("--cflags", "--libs", *["--static"] * static)
    if static:
        flags[flags.index("-llode")] = "-l:liblode.a"
    run(cache["CMAKE_C_COMPILER"], examples / "library/seam.c", "-o", tmp_path / "seam", *flags,
        f"-Wl,-rpath,{libdir}")
    assert run(tmp_path / "seam") == EXAMPLES["seam"]
    assert ("liblode" in run("readelf", "-d", tmp_path / "seam")) != static


def test_static_library_serves_cxx_that_reuses_an_internal_name(run, prefix, cache, tmp_path):
    (tmp_path / "CMakeLists.txt").write_text("""
        cmake_minimum_required(VERSION 3.21)
        project(user LANGUAGES CXX)
        find_package(lode 1.0 REQUIRED)
        add_executable(user user.cpp)
        target_link_libraries(user PRIVATE lode::static)""")
    (tmp_path / "user.cpp").write_text("""
        #include <lode.h>
        #include <cstdlib>
        extern "C" unsigned isa_widest() { std::abort(); }
        int main() { return lode_set_kernel(lode_solver_new(), "scalar"); }""")
    run("cmake", "-S", tmp_path, "-B", tmp_path / "build", f"-DCMAKE_PREFIX_PATH={prefix}",
        f"-DCMAKE_CXX_COMPILER={cache['CMAKE_CXX_COMPILER']}")
    run("cmake", "--build", tmp_path / "build")
    run(tmp_path / "build/user")
