"""lode compare --revisions, through its script, on two revisions or on the working tree."""
import os

import pytest


def test_revisions_are_gated_without_touching_the_tree(revisions, project, tmp_path):
    (project.folder / "times.json").write_text("work in progress")
    before = project.state()
    done = revisions(project, "quick", "--markdown", "../gate.md", status=1)
    assert "not committed" in done.stderr and "+100.0%" in (tmp_path / "gate.md").read_text()
    assert "1 faster" in revisions(project, "--", "slow", "quick", status=0).stdout
    assert project.state() == before


@pytest.mark.parametrize("base", ["origin/quick", "HEAD~1"])
def test_a_shallow_clone_fetches_what_it_lacks(revisions, project, base):
    done = revisions(project.clone("--depth 1"), base, status=1)
    assert "fetching" in done.stderr and "1 slower" in done.stdout


@pytest.mark.parametrize("arguments, cause", [
    (["broken"], "the build of broken failed"), (["nowhere"], "no revision 'nowhere'"),
    (["quick", "--build", "true"], "made no bench"), (["quick", "--fast"], "unknown option"),
    (["quick", "--filter"], "needs a value"), ([], "needs BASE [NEW]"),
    (["quick", "slow", "--uncommitted"], "only BASE"),
    (["quick", "--filter", "(", "--build", "false"], "--filter"),
    (["quick", "--markdown", "times.json", "--build", "false"], "times.json"),
    (["quick", "--uncommitted", "--bisect"], "cannot take --uncommitted"),
    (["quick", "--json", "--bisect"], "cannot take --json"),
    (["slow", "quick", "--bisect"], "GOOD comes first"),
    (["quick", "broken", "--bisect"], "the build of broken failed"),
    (["quick", "--bisect", "--filter", "nothing"], "could not be compared")])
def test_revisions_that_cannot_be_compared(revisions, project, arguments, cause):
    assert cause in revisions(project, *arguments, status=2).stderr.splitlines()[-1]


def test_the_script_passes_everything_on(run_script, project, noting_lode, tmp_path):
    run_script("scripts/compare-revisions.sh", project, "a", "--lode", noting_lode, "--new=b", "--",
               "--lode", status=0)
    assert (tmp_path / "calls").read_text() == "compare --revisions a --new=b -- --lode\n"


def test_lode_is_built_when_none_is_named(run_script, project, build_dir, source_dir, tmp_path):
    """By a stand-in for CMake, which copies the lode under test to where it is told to build."""
    (tmp_path / "cmake").write_text(
        f'#!/bin/sh\ntest "$1" = --build || exit 0\npwd >{tmp_path}/source\n'
        f'mkdir "$2" && ln -s "{build_dir}/lode" "$2/lode"\n')
    (tmp_path / "cmake").chmod(0o755)
    run_script("scripts/compare-revisions.sh", project, "quick", "--build=cp times.json bench",
               "--benchmark=bench", status=1, env={"PATH": f"{tmp_path}:{os.environ['PATH']}"})
    assert (tmp_path / "source").read_text() == f"{source_dir}\n"


def test_the_programs_get_their_arguments(revisions, project, build_program):
    done = revisions(project, "quick", "--build", build_program, "--budget=200", "--",
                     "two words", "$x", status=1)
    assert "+100.0%" in done.stdout


# ---- Uncommitted work ----

def test_uncommitted_work_is_judged_and_left_alone(revisions, project):
    project.write({"sort": 3})
    project.shell("git add times.json")
    project.write({"sort": 4})
    before = project.state()
    assert "+100.0%" in revisions(project, "--uncommitted", status=1).stdout
    done = revisions(project, "quick", "--uncommitted", status=1)
    assert "+300.0%" in done.stdout and "not committed" not in done.stderr
    assert project.state() == before


def test_the_copy_has_the_working_trees_sources_and_no_stale_build(revisions, project, tmp_path):
    project.shell("""mkdir deep was-folder && touch deep/kept gone moved was-file was-folder/a run
        echo ignored >.gitignore && git add -A && git commit -qm more
        rm -r gone was-file was-folder && git mv moved renamed && chmod +x run
        mkdir was-file && touch was-file/a was-folder ./'-new file' ignored stale.o bench
        ln -s deep link""")
    project.folder /= "deep"
    listing = f"find . ! -type d ! -name .git -printf '%y %P\\n' >{tmp_path}/files; test -f bench"
    revisions(project, "--uncommitted", "--build",
              f"{listing} || cp times.json bench; test -f gone || test -x run", status=0)
    assert set((tmp_path / "files").read_text().splitlines()) == {
        "f .gitignore", "f times.json", "f deep/kept", "f renamed", "f run", "f was-file/a",
        "f was-folder", "f -new file", "l link"}


def test_uncommitted_work_in_a_submodule(revisions, project):
    inner = project.clone("")
    inner.folder = inner.folder.rename(inner.folder.with_name("inner"))
    project.shell("git -c protocol.file.allow=always submodule -q add ../inner inner && "
                  "git commit -qm inner")
    project.write({"sort": 3}, "inner/times.json")
    (project.folder / "inner/stale.o").touch()
    before = project.state()
    done = revisions(project, "--uncommitted", "--build",
                     "test ! -e inner/stale.o; cp inner/times.json bench", status=1)
    assert "+50.0%" in done.stdout and project.state() == before


# ---- Containers ----

@pytest.mark.parametrize("arguments", [["HEAD~1"], ["quick", "--uncommitted"],
                                       ["quick", "--bisect"]])
def test_root_in_another_users_checkout(revisions, project, give_away, arguments):
    clone = project.clone("--depth 1")
    (clone.folder / "deep").mkdir()
    give_away(project.folder)
    give_away(clone.folder)
    top, clone.folder = clone.folder, clone.folder / "deep"
    revisions(clone, "--build", "git rev-parse HEAD; cp times.json bench", *arguments, status=1)
    assert {path.lstat().st_uid for path in top.rglob("*")} == {1001}
    assert not (top / ".git/worktrees").exists()


def test_a_strangers_repository_above_roots_folder_is_not_trusted(revisions, project, give_away):
    give_away(project.folder / ".git")
    assert "dubious ownership" in revisions(project, "quick", status=2).stderr
