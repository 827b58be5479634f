"""The gate on a small unrelated project: its Google Benchmark program, revisions and the action."""
import os
import shlex
import subprocess

import pytest

# It reports the times that it is told to, so that no test depends on a clock.
PROGRAM = r"""
#include <benchmark/benchmark.h>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <unistd.h>

extern "C" const char *setting(const char *name);

static void run(benchmark::State &state, std::string deed) {
    std::puts("chatter");
    if (deed == "error") state.SkipWithError("no network");
    if (deed == "crash") std::fputs("last words\n", stderr), std::abort();
    if (deed == "hang") pause();
    for (auto _ : state) state.SetIterationTime(std::atof(deed.c_str()) * 1e-3);
    state.counters["zero"] = 0;
}

int main(int argc, char **argv) {
    const char *names[][2] = {{"sort<int[2]>(a+b|c)", "SORT"}, {"sort", "PLAIN"}, {"x", "EXTRA"}};
    for (auto &name : names)
        if (const char *deed = setting(name[1]))
            benchmark::RegisterBenchmark(name[0], run, deed)->UseManualTime();
    benchmark::Initialize(&argc, argv);
    benchmark::RunSpecifiedBenchmarks();
}
"""
SORT = "sort<int[2]>(a+b|c)/manual_time"
FROM_ENVIRONMENT = "#include <stdlib.h>\nconst char *setting(const char *n) { return getenv(n); }\n"
PATIENT = ["--budget", "200", "--timeout", "200"]


def shell(command, folder, **options):
    prefixes = os.environ.get("CMAKE_PREFIX_PATH", "").split(":")
    search = [os.environ.get("PKG_CONFIG_PATH", ""), *(f"{p}/lib/pkgconfig" for p in prefixes if p)]
    return subprocess.check_output(command, shell=True, cwd=folder, text=True, env={
        **os.environ, "PKG_CONFIG_PATH": ":".join(search), "GIT_CONFIG_GLOBAL": "/dev/null"},
        **options).strip()


@pytest.fixture(scope="module")
def build_command(tmp_path_factory):
    """Builds `bench` from the setting.c of the current folder. The slow part is compiled once."""
    folder = tmp_path_factory.mktemp("program")
    (folder / "main.cc").write_text(PROGRAM)
    shell("${CXX:-c++} -std=c++17 -c main.cc $(pkg-config --cflags benchmark)", folder)
    libraries = shell("echo $(pkg-config --libs benchmark) "
                      "-Wl,-rpath,$(pkg-config --variable=libdir benchmark)", folder)
    return (f"${{CC:-cc}} -c setting.c && "
            f"${{CXX:-c++}} {shlex.quote(str(folder))}/main.o setting.o {libraries} -o bench")


@pytest.fixture
def project(tmp_path):
    """A repository whose branches `quick`, `slow` and `broken` follow one another."""
    folder = tmp_path / "project"
    folder.mkdir()
    shell("git init -q -b main && git config user.name t && git config user.email t@t", folder)
    for branch, time in [("quick", '"1"'), ("slow", '"2"'), ("broken", "oops")]:
        (folder / "setting.c").write_text(
            f"const char *setting(const char *n) {{ return *n == 'S' ? {time} : 0; }}\n")
        shell(f"git add . && git commit -qm {branch} && git branch {branch}", folder)
    shell("git checkout -q slow", folder)
    return folder


@pytest.fixture
def run_script(source_dir, tmp_path):
    """Runs one of lode's scripts, and checks that it leaves no worktree or temporary file."""
    def run(name, folder, *arguments, status, env=None):
        scratch = tmp_path / "scratch space"
        scratch.mkdir(exist_ok=True)
        done = subprocess.run([source_dir / name, *arguments], cwd=folder, text=True, timeout=300,
                              capture_output=True,
                              env={**os.environ, "TMPDIR": str(scratch), **(env or {})})
        assert done.returncode == status, (done.stdout, done.stderr)
        assert len(shell("git worktree list", folder).splitlines()) == 1
        assert not list(scratch.iterdir())
        return done
    return run


@pytest.fixture
def revisions(run_script, build_command, build_dir):
    return lambda folder, *arguments, status: run_script(
        "scripts/compare-revisions.sh", folder, "--build", build_command, "--benchmark=bench",
        "--lode", build_dir / "lode", *PATIENT, *arguments, status=status)


def test_revisions_are_gated_without_touching_the_tree(revisions, project):
    (project / "setting.c").write_text("work in progress")
    state = "git status --porcelain --branch --ignored; git for-each-ref; cat setting.c"
    before = shell(state, project)
    done = revisions(project, "quick", "--markdown", "../gate.md", status=1)
    assert "not committed" in done.stderr and "+100.0%" in (project / "../gate.md").read_text()
    assert "1 faster" in revisions(project, "slow", "quick", status=0).stdout
    assert shell(state, project) == before


@pytest.mark.parametrize("base", ["origin/quick", "HEAD~1"])
def test_a_shallow_clone_fetches_what_it_lacks(revisions, project, tmp_path, base):
    shell(f"git clone -q --depth 1 file://{project} shallow", tmp_path)
    done = revisions(tmp_path / "shallow", base, status=1)
    assert "fetching" in done.stderr and "1 slower" in done.stdout


@pytest.mark.parametrize("arguments, cause", [
    (["broken"], "the build of broken failed"), (["nowhere"], "no revision 'nowhere'"),
    (["quick", "--build", "true"], "made no bench"), (["quick", "--fast"], "unknown option")])
def test_revisions_that_cannot_be_compared(revisions, project, arguments, cause):
    assert cause in revisions(project, *arguments, status=2).stderr.splitlines()[-1]


@pytest.mark.parametrize("base, budget, outcome, status, annotation", [
    ("slow", "200", "pass", 0, "PASS"), ("quick", "200", "fail", 1, "::error"),
    ("quick", "0.001", "inconclusive", 0, "::warning"), ("000", "200", "error", 2, "::error")])
def test_the_action(run_script, project, build_command, build_dir, tmp_path, base, budget, outcome,
                    status, annotation):
    done = run_script(".github/actions/gate/gate.sh", project, status=status, env={
        "GATE_BASE": base, "GATE_BUILD": build_command, "GATE_BENCHMARK": "bench",
        "GATE_LODE": str(build_dir / "lode"), "GATE_BUDGET": budget, "GATE_FILTER": "",
        "GITHUB_OUTPUT": str(tmp_path / "output"), "GITHUB_STEP_SUMMARY": str(tmp_path / "page")})
    assert done.stdout.splitlines()[-1].startswith(annotation)
    assert (tmp_path / "output").read_text() == f"outcome={outcome}\n"
    assert outcome == "error" or f"gate {outcome.upper()}" in (tmp_path / "page").read_text()
