"""Another project takes liblode by FetchContent, with none of what only the programs need."""
import os
import shutil

PROJECT = """
cmake_minimum_required(VERSION 3.21)
project(user LANGUAGES C)
include(FetchContent)
FetchContent_Declare(lode GIT_REPOSITORY {url} GIT_TAG main)
FetchContent_MakeAvailable(lode)
add_executable(seam ${{lode_SOURCE_DIR}}/examples/library/seam.c)
target_link_libraries(seam PRIVATE lode::lode)
"""


def commit_a_copy(run, source_dir, repository):
    """A repository of the files as they stand, since the checkout may be edited, or not git's."""
    for folder in ("bench", "examples", "kernels", "scripts", "src"):
        shutil.copytree(source_dir / folder, repository / folder)
    shutil.copy(source_dir / "CMakeLists.txt", repository)
    git = ["git", "-C", repository, "-c", "user.name=test", "-c", "user.email=test@localhost",
           "-c", "commit.gpgsign=false"]
    run(*git, "init", "--initial-branch=main")
    run(*git, "add", ".")
    run(*git, "commit", "--message=copy")


def test_only_the_library_is_built(run, source_dir, cache, tmp_path):
    repository, build = tmp_path / "lode", tmp_path / "build"
    commit_a_copy(run, source_dir, repository)
    (tmp_path / "CMakeLists.txt").write_text(PROJECT.format(url=repository.as_uri()))

    # Without the x86 kernels it compiles far faster, and is the library of other architectures.
    run("cmake", "-S", tmp_path, "-B", build, f"-DCMAKE_C_COMPILER={cache['CMAKE_C_COMPILER']}",
        "-DCMAKE_CXX_COMPILER=/no/such/compiler", "-DCMAKE_DISABLE_FIND_PACKAGE_benchmark=ON",
        "-DLODE_X86_KERNELS=OFF")
    run("cmake", "--build", build, "--parallel", os.cpu_count())
    assert run(build / "seam") == "energy 6 at columns 2 3 4 3\n"

    settings = (build / "CMakeCache.txt").read_text()
    assert "CMAKE_BUILD_TYPE:STRING=\n" in settings
    assert "JANSSON" not in settings and "CMOCKA" not in settings
    assert [path.name for path in build.glob("_deps/lode-build/liblode.*")] == ["liblode.a"]
