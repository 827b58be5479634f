"""Each process gets its own copy of a program's code, and the program does not notice."""
import os
import signal
import subprocess
import tempfile
import time
from pathlib import Path

import pytest

HEADERS = "#define _GNU_SOURCE\n" + "".join(f"#include <{name}.h>\n" for name in [
    "dlfcn", "libgen", "stdio", "stdlib", "string", "sys/stat", "unistd"])

# Notes which files its code comes from, and the lengths of its path and its environment.
SPY = r"""
static void note(FILE *log, const char *path) {
    struct stat file;
    stat(path, &file);
    fprintf(log, "%lu:%ld ", file.st_ino, file.st_ctim.tv_nsec);
}
double milliseconds(char **argv) {
    Dl_info library;
    size_t bytes = 0;
    dladdr(note, &library);
    for (char **variable = environ; *variable; variable++)
        bytes += strlen(*variable) * (strncmp(*variable, "LD_", 3) != 0);
    if (strstr(argv[1], "list"))
        return 1;
    FILE *log = fopen(strstr(argv[0], "/old/") ? "old.log" : "new.log", "a");
    note(log, "/proc/self/exe");
    note(log, library.dli_fname);
    fprintf(log, "%zu %zu\n", strlen(argv[0]), bytes);
    fclose(log);
    return 1;
}
"""


@pytest.fixture
def build(source_dir, tmp_path):
    """Makes old/bin/bench and a-newer-one/bin/bench, with the code in a library of their own."""
    def run(code, rpath="'$ORIGIN/../lib'", root=tmp_path):
        for side in root / "old", root / "a-newer-one":
            side.mkdir()
            (side / "time.c").write_text(HEADERS + code)
            subprocess.run(f"""set -e; mkdir bin lib; cc=${{CC:-cc}}
                $cc -shared -fPIC time.c -ldl -Wl,-soname,libtime.so.1 -o lib/libtime.so.1.0
                ln -s libtime.so.1.0 lib/libtime.so.1
                $cc '{source_dir}/tests/compare/stand_in.c' lib/libtime.so.1 -Wl,-rpath,{rpath} \
                    -Wl,--enable-new-dtags -o bin/bench""", shell=True, check=True, cwd=side)
        return [root / side / "bin/bench" for side in ("old", "a-newer-one")]
    return run


@pytest.fixture
def compare(lode, tmp_path):
    def run(*arguments, **more):
        (tmp_path / "temp").mkdir()
        done = lode("compare", *arguments, "--budget", 200, env={"TMPDIR": "temp"}, **more)
        assert not list((tmp_path / "temp").iterdir())
        return done
    return run


@pytest.mark.parametrize("rpath", ["'$ORIGIN/../lib'", '"$PWD/lib"'], ids=["origin", "absolute"])
def test_no_two_processes_share_a_file_and_the_lengths_vary(compare, build, tmp_path, rpath):
    compare(*build(SPY, rpath))
    old, new = ([line.split() for line in (tmp_path / name).read_text().splitlines()]
                for name in ("old.log", "new.log"))
    programs, libraries, paths, environments = zip(*old, *new)
    assert len(set(programs)) == len(set(libraries)) == len(programs) > 12
    assert len(set(paths)) > 3 and len(set(environments)) > 3
    assert [row[2:] for row in old] == [row[2:] for row in new]


def test_a_program_behind_a_script_and_with_much_debugging_information(compare, build, script,
                                                                       tmp_path):
    for program in build(SPY.replace('strstr(argv[0], "/old/") ? "old.log" : "new.log"',
                                     f'"{tmp_path}/log"')):
        script(program.with_name("run"), 'cd "${0%/*}" && exec ./bench "$@"')
        (tmp_path / "filler").write_bytes(bytes(20 << 20))
        subprocess.run(["objcopy", f"--add-section=.debug_info={tmp_path}/filler", program],
                       check=True)
    compare("old/bin/run", "a-newer-one/bin/run")
    programs = [line.split()[0] for line in (tmp_path / "log").read_text().splitlines()]
    assert len(set(programs)) == len(programs) > 12


def test_a_program_finds_its_name_its_files_and_itself(compare, build):
    programs = build(r"""double milliseconds(char **argv) {
        if (!getenv("AGAIN") && setenv("AGAIN", "1", 1) == 0)
            execv(argv[0], argv);
        char path[5000];
        double time = -1;
        sprintf(path, "%s/../time.txt", dirname(realpath("/proc/self/exe", NULL)));
        fscanf(fopen(path, "r"), "%lf", &time);
        return strcmp(basename(argv[0]), "alias") == 0 ? time : -1;
    }""")
    for program, milliseconds in zip(programs, ["1", "2"]):
        (program.parent.parent / "time.txt").write_text(milliseconds)
        (program.parent.parent / "alias").symlink_to(program)
    assert "+100.0%" in compare("old/alias", "a-newer-one/alias", status=1).stdout


def test_a_program_that_will_not_run_from_a_copy(compare, build):
    assert "1 unchanged" in compare(*build("""double milliseconds(char **argv) {
        if (strstr(argv[0], "/temp/"))
            exit(1);
        return 1;
    }""")).stdout


def test_code_that_can_get_no_fresh_pages_draws_a_warning(compare, build, script):
    kind = subprocess.run(["stat", "-f", "-c%T", "/dev/shm"], capture_output=True, text=True).stdout
    if kind != "tmpfs\n" or os.statvfs("/dev/shm").f_flag & os.ST_NOEXEC:
        pytest.skip("needs a tmpfs that can hold programs")
    with tempfile.TemporaryDirectory(dir="/dev/shm") as folder:
        old, new = build("double milliseconds(char **argv) { return 1; }", root=Path(folder))
        done = compare(script("base", f'exec {old} "$@"'), script("new", f'exec {new} "$@"'))
    assert f"{new} cannot be run from a copy" in done.stderr


def test_an_interrupt_leaves_no_copy(build, build_dir, tmp_path):
    programs = build("""double milliseconds(char **argv) {
        if (!strstr(argv[1], "list") && fopen("reached", "w"))
            pause();
        return 1;
    }""")
    (tmp_path / "temp").mkdir()
    with subprocess.Popen([build_dir / "lode", "compare", *programs], cwd=tmp_path,
                          env={**os.environ, "TMPDIR": "temp"}) as gate:
        while not (tmp_path / "reached").exists():
            assert gate.poll() is None
            time.sleep(0.01)
        gate.terminate()
    assert gate.returncode == -signal.SIGTERM and not list((tmp_path / "temp").iterdir())
