"""Fixtures for the tests of revisions and the actions: small repositories with known slowdowns."""
import json
import os
import shlex
import subprocess

import pytest

# Nothing else is inherited: not a runner's token or server, a proxy, or the user's git settings.
INHERITED = ("PATH", "LD_LIBRARY_PATH", "CMAKE_PREFIX_PATH", "PKG_CONFIG_PATH", "CC", "CXX",
             "ASAN_OPTIONS", "UBSAN_OPTIONS")
ENVIRONMENT = {**{name: os.environ[name] for name in INHERITED if name in os.environ},
               "GIT_CONFIG_GLOBAL": "/dev/null", "GIT_CONFIG_NOSYSTEM": "1"}

# Two benchmarks of one name report 1 ms, so that no test reads a clock. With the arguments
# 'two words' and '$x', the second reports $TIME ms.
PROGRAM = r"""
#include <benchmark/benchmark.h>
#include <cstdlib>

static double seconds = 1e-3;

static void steady(benchmark::State &state) {
    for (auto _ : state) state.SetIterationTime(1e-3);
}
static void sort(benchmark::State &state) {
    for (auto _ : state) state.SetIterationTime(seconds);
}
BENCHMARK(steady)->Name("sort<int[2]>(a+b|c)")->UseManualTime();
BENCHMARK(sort)->Name("sort<int[2]>(a+b|c)")->UseManualTime();

int main(int argc, char **argv) {
    benchmark::Initialize(&argc, argv);
    if (argc > 2 && argv[1] == std::string("two words") && argv[2] == std::string("$x"))
        seconds *= std::atof(std::getenv("TIME"));
    benchmark::RunSpecifiedBenchmarks();
}
"""


class Repository:
    """Its benchmark is a result file, so that a build is a copy and a verdict is certain."""

    def __init__(self, folder):
        self.folder = folder

    def shell(self, command):
        return subprocess.check_output(command, shell=True, cwd=self.folder, text=True,
                                       env=ENVIRONMENT).strip()

    def write(self, times, name="times.json"):
        rows = [{"name": case, "run_type": "iteration", "real_time": time * (1 + i / 1e4),
                 "cpu_time": 1 + i / 1e4, "time_unit": "ms"}
                for case, time in times.items() for i in range(9)]
        (self.folder / name).write_text(json.dumps({"context": {}, "benchmarks": rows}))

    def commit(self, times, name="times.json"):
        """Without times, the commit does not build. Returns its hash."""
        if times is None:
            (self.folder / name).unlink(missing_ok=True)
        else:
            self.write(times if isinstance(times, dict) else {"sort": times}, name)
        return self.shell("git add -A && git commit -q --allow-empty -m \"change $(git rev-list "
                          "--all --count)\" && git rev-parse HEAD")

    def clone(self, options):
        self.shell(f"git clone -q {options} file://$PWD ../clone")
        return Repository(self.folder.parent / "clone")

    def state(self):
        """Every file but git's objects, with its bytes."""
        return {path: path.read_bytes() for path in self.folder.rglob("*")
                if path.is_file() and self.folder / ".git/objects" not in path.parents}


@pytest.fixture
def repository(tmp_path):
    made = Repository(tmp_path / "project")
    made.folder.mkdir()
    made.shell("git init -q -b main && git config user.name t && git config user.email t@t")
    return made


@pytest.fixture
def project(repository):
    """Its branches `quick`, `slow` and `broken` follow one another, and it is on `slow`."""
    for branch, time in [("quick", 1), ("slow", 2), ("broken", None)]:
        repository.shell(f"git branch {branch} {repository.commit(time)}")
    repository.shell("git checkout -q slow")
    return repository


@pytest.fixture(scope="session")
def program(tmp_path_factory):
    folder = tmp_path_factory.mktemp("program")
    (folder / "main.cc").write_text(PROGRAM)
    prefixes = os.environ.get("CMAKE_PREFIX_PATH", "").split(":")
    search = [os.environ.get("PKG_CONFIG_PATH", ""), *(f"{p}/lib/pkgconfig" for p in prefixes if p)]
    subprocess.run("${CXX:-c++} -std=c++17 main.cc $(pkg-config --cflags --libs benchmark) "
                   "-Wl,-rpath,$(pkg-config --variable=libdir benchmark) -o program",
                   shell=True, check=True, cwd=folder,
                   env={**os.environ, "PKG_CONFIG_PATH": ":".join(search)})
    return folder / "program"


@pytest.fixture
def build_program(program):
    """A build whose `bench` is that program, with the first time of the revision's file."""
    return (f"printf '#!/bin/sh\\nTIME=%s exec \"%s\" \"$@\"\\n' "
            f"$(jq .benchmarks[0].real_time times.json) {shlex.quote(str(program))} >bench; "
            "test -f times.json; chmod +x bench")


@pytest.fixture
def scratch(tmp_path):
    (tmp_path / "scratch space").mkdir()
    return tmp_path / "scratch space"


@pytest.fixture
def start_script(source_dir, scratch):
    def start(name, repository, *arguments, env=None, **options):
        return subprocess.Popen([source_dir / name, *arguments], cwd=repository.folder, text=True,
                                stdout=subprocess.PIPE, stderr=subprocess.PIPE, **options,
                                env={**ENVIRONMENT, "TMPDIR": str(scratch), **(env or {})})
    return start


@pytest.fixture
def run_script(start_script, scratch):
    """Runs one of lode's scripts, and checks that it leaves no worktree or temporary file."""
    def run(name, repository, *arguments, status, env=None):
        process = start_script(name, repository, *arguments, env=env)
        done = subprocess.CompletedProcess(name, status, *process.communicate(timeout=300))
        assert status in (None, process.returncode), (done.stdout, done.stderr)
        assert not (repository.folder / ".git/worktrees").exists()
        assert not list(scratch.iterdir())
        return done
    return run


@pytest.fixture
def usual_options(build_dir):
    return ["--build", "cp times.json bench", "--benchmark=bench", "--lode", build_dir / "lode"]


@pytest.fixture
def revisions(run_script, usual_options):
    return lambda repository, *arguments, **more: run_script(
        "scripts/compare-revisions.sh", repository, *usual_options, *arguments, **more)


@pytest.fixture
def noting_lode(build_dir, tmp_path):
    """A lode that only notes its arguments in `calls`, unless it is asked for help."""
    wrapper = tmp_path / "wrapper"
    wrapper.write_text(f'#!/bin/sh\ntest "$2" != --help || exec "{build_dir}/lode" "$@"\n'
                       f'echo "$*" >{tmp_path}/calls\n')
    wrapper.chmod(0o755)
    return wrapper


@pytest.fixture
def give_away():
    """Hands a folder to another user, as a runner does to the checkout of a container job."""
    if os.geteuid() != 0:
        pytest.skip("it takes root")
    return lambda folder: subprocess.run(["chown", "-R", "1001:1001", folder], check=True)
