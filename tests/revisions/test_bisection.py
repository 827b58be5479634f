"""lode compare --bisect."""
import os
import select
import signal
import time

import pytest


@pytest.fixture
def bisect(revisions):
    """Returns the lines of a search that finds a commit."""
    def run(repository, good, *options):
        return revisions(repository, good, "--bisect", *options, status=1).stdout.splitlines()
    return run


def commit_all(repository, times):
    return [repository.commit(time) for time in times]


@pytest.mark.parametrize("slow, broken", [(1, 16), (7, 8), (20, 15), (31, 23), (16, 3)])
def test_the_first_slower_commit_of_32(bisect, repository, tmp_path, slow, broken):
    commits = commit_all(repository, [None if i == broken else 1.1 if i >= slow else 1
                                      for i in range(32)])
    lines = bisect(repository, commits[0], "--build",
                   f"git rev-parse HEAD >>{tmp_path}/built; cp times.json bench")
    assert lines[-1] == commits[slow] and "sort: slower, +10%" in lines[-2]
    built = (tmp_path / "built").read_text().split()
    assert len(built) == len(set(built)) <= 9


def test_real_programs_with_arguments(bisect, repository, build_program):
    commits = commit_all(repository, [1, 1, 1.1, 1.1])
    lines = bisect(repository, commits[0], "--build", build_program, "--budget=200", "--",
                   "two words", "$x")
    lines = [line for line in lines if not line.startswith("    ")]
    assert lines[-1] == commits[2] and "#2: slower" in lines[-2] and "Against" in lines[-3]


def test_nothing_is_slower(revisions, project):
    project.commit(0.5)
    assert "not slower" in revisions(project, "quick", "--bisect", status=0).stdout


def test_only_the_slower_cases_are_measured(bisect, repository):
    """The steady cases that the odd names would match as patterns are slow in between."""
    odd = ["a.c", "f<[1]>(x+y|z)*{2}^$\\?", "-é \"'\n"]
    commits = commit_all(repository, [
        {**dict.fromkeys(odd, 2 if i >= 5 else 1),
         **dict.fromkeys(["abc", "a.c/2", "xa.c"], 2 if 0 < i < 7 else 1)} for i in range(8)])
    lines = bisect(repository, commits[0])
    assert lines[-1] == commits[5] and all("slower, +100%" in line for line in lines[-4:-1])


def test_cases_that_slow_down_at_different_commits(bisect, repository):
    commits = commit_all(repository, [{"a": 1 + (i >= 5), "b": 1 + (i >= 2) / 10}
                                      for i in range(8)])
    lines = bisect(repository, commits[0])
    assert lines[-1] == commits[2] and "search again" in lines[-2]
    assert bisect(repository, commits[2])[-1] == commits[5]


@pytest.mark.parametrize("unusable, why", [(None, "not built"), ({"other": 1}, "not run")])
def test_a_slowdown_that_a_skipped_commit_may_hold(bisect, repository, unusable, why):
    commits = commit_all(repository, [1, 1, 1, unusable, 2, 2, 2])
    lines = bisect(repository, commits[0])
    assert lines[-1] == commits[4] and "one of 2 commits" in "".join(lines)
    assert f"  {commits[3][:12]} change 3 ({why})" in lines


def test_a_slowdown_that_builds_up(bisect, repository):
    commits = commit_all(repository, [1.012 ** i for i in range(8)])
    lines = bisect(repository, commits[0])
    assert lines[-1] == commits[3] and "add up" in lines[-2]


@pytest.mark.parametrize("slow, lie", [(6, 2), (2, 1)])
def test_a_wrong_verdict_is_measured_again(bisect, repository, tmp_path, slow, lie):
    """The middle commit gives a false time until the next build corrects it."""
    commits = commit_all(repository, [1 + (i >= slow) for i in range(9)])
    repository.write({"sort": lie}, tmp_path / "lie")
    build = f"""for tree in ../*/; do cp "$tree"times.json "$tree"bench; done
        test $(git rev-parse HEAD) != {commits[4]} || cp {tmp_path}/lie bench"""
    assert bisect(repository, commits[0], "--build", build)[-1] == commits[slow]


def test_ends_that_are_too_noisy(revisions, project):
    done = revisions(project, "quick", "slow", "--bisect", "--build",
                     "jq '.benchmarks |= [.[0] | .real_time = 1]' times.json >bench", status=3)
    assert done.stderr.count("measuring again") == 2


# ---- Merges. A commit's time is the product of its files' times. ----

MULTIPLY = """jq -s '(map(.benchmarks[0].real_time) | reduce .[] as $t (1; . * $t)) as $time
    | .[0] | .benchmarks[].real_time = $time' *.json >bench"""


def test_a_slowdown_on_a_merged_branch_that_left_before_a_speed_up(bisect, repository):
    repository.shell(f"git branch side {repository.commit(2)}")
    good = repository.commit(1)
    repository.shell("git checkout -q side")
    side = [repository.commit(time, "side.json") for time in [1, 1, 1.5, 1.5]]
    repository.shell("git checkout -q main && git merge -q --no-edit side")
    repository.commit(1)
    assert bisect(repository, good, "--build", MULTIPLY)[-1] == side[2]


def test_a_merge_that_is_slower_by_itself(bisect, repository):
    good = repository.commit(1)
    repository.shell("git checkout -qb side")
    repository.commit(1, "side.json")
    repository.shell("git checkout -q main && git merge -q --no-ff --no-commit side")
    merge = repository.commit(2)
    repository.commit(2)
    assert bisect(repository, good)[-1] == merge
    assert bisect(repository, "side")[-1] == merge


def test_a_base_that_has_moved_on(revisions, repository):
    commits = commit_all(repository, [1, 1, 2, 2])
    repository.shell(f"git checkout -qb other {commits[0]}")
    repository.commit(0.5)
    done = revisions(repository, "other", "main", "--bisect", status=1)
    assert "their merge base" in done.stderr and done.stdout.split()[-1] == commits[2]


def test_a_shallow_clone_gets_the_commits_between(bisect, repository):
    commits = commit_all(repository, [1, 1, 2, 2, 2])
    repository.shell(f"git branch old {commits[0]}")
    assert bisect(repository.clone("--depth 1"), "old")[-1] == commits[2]


# ---- The user's own state ----

@pytest.fixture
def busy_repository(repository):
    """In the middle of the user's own bisection, with staged and unstaged work."""
    commits = commit_all(repository, [1, 1, 1, 1, 1, 2, 2, 2])
    repository.shell(f"git bisect start {commits[3]} {commits[1]} && echo 1 >staged && "
                     "git add staged && echo 2 >staged && touch new")
    return repository, commits


def test_the_users_bisection_is_neither_read_nor_touched(bisect, busy_repository):
    repository, commits = busy_repository
    before = repository.state()
    assert bisect(repository, commits[0], "main")[-1] == commits[5]
    assert repository.state() == before


@pytest.mark.parametrize("during", ["build", "comparison"])
@pytest.mark.parametrize("number, send", [(signal.SIGINT, os.killpg), (signal.SIGTERM, os.kill),
                                          (signal.SIGHUP, os.kill)])
def test_an_interruption(start_script, usual_options, busy_repository, scratch, tmp_path, during,
                         number, send):
    repository, commits = busy_repository
    before, reached = repository.state(), tmp_path / "reached"
    # The sleeper holds a pipe open, which ends only when it does.
    os.mkfifo(tmp_path / "alive")
    ended = os.open(tmp_path / "alive", os.O_RDONLY | os.O_NONBLOCK)
    hang = f"exec 9>{tmp_path}/alive; touch {reached}; sleep 600 & wait"
    third = {"build": hang, "comparison": f"printf '#!/bin/sh\\n{hang}' >bench; chmod +x bench"}
    build = f"cp times.json bench; test $(ls -d ../*/ | wc -l) -lt 3 || {{ {third[during]}; }}"
    process = start_script("scripts/compare-revisions.sh", repository, *usual_options, commits[0],
                           "main", "--bisect", "--build", build, start_new_session=True,
                           preexec_fn=lambda: signal.signal(number, signal.SIG_DFL))
    while not reached.exists():
        assert process.poll() is None, process.communicate()
        time.sleep(0.01)
    send(process.pid, number)
    process.communicate(timeout=120)
    assert select.select([ended], [], [], 120)[0]
    os.close(ended)
    assert process.returncode == 128 + number
    assert repository.state() == before and not list(scratch.iterdir())


HOARDER = """#include <stdlib.h>
#include <string.h>
int main(void) { char *volatile table = malloc(%d << 20); memset(table, 1, %d << 20); }
"""


def test_a_command_is_bisected_on_its_memory(bisect, repository, tmp_path):
    commits = []
    for size in 1, 1, 1, 300, 300:
        (repository.folder / "tool.c").write_text(HOARDER % (size, size))
        commits.append(repository.commit(1))
    (tmp_path / "cases").write_text("[fill]\ninput = cases\n")
    lines = bisect(repository, commits[0], "--build=${CC:-cc} tool.c -o tool", "--benchmark=tool",
                   "--cases", tmp_path / "cases", "--threshold=10000", "--memory-threshold=20",
                   "--budget=1", "--profile=0")
    assert lines[-1] == commits[3] and "which is over --memory-threshold" in lines[-2]
