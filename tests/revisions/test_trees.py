"""What a revision's tree holds, and what its program sees there."""
import json
import os

import pytest

# The time is in the file that the first argument names, or else in a file of its own.
READER = r"""
#include <stdio.h>
#include <string.h>
double milliseconds(char **argv) {
    char *equals = strchr(argv[1], '=');
    FILE *file = fopen(strncmp(argv[1], "--benchmark", 11) ? equals ? equals + 1 : argv[1] : "%s",
                       "r");
    double time = -1;
    return file && fscanf(file, "%%lf", &time) ? time : -1;
}
"""


@pytest.fixture
def reading(repository, revisions, source_dir):
    def commit(name, time):
        repository.shell(f"rm -f *.txt; echo {time} >{name}")
        (repository.folder / "time.c").write_text(READER % name)
        repository.commit(1)

    def compare(*arguments, status):
        build = f"${{CC:-cc}} '{source_dir}/tests/compare/stand_in.c' time.c -o bench"
        done = revisions(repository, "HEAD~1", "--build", build, "--json", "--budget=200",
                         *arguments, status=status)
        return json.loads(done.stdout)["cases"][0]
    commit("old.txt", 1)
    commit("renamed.txt", 2)
    return compare


def test_each_revision_reads_its_own_files(reading):
    assert reading(status=1)["change_percent"] == pytest.approx(100)


@pytest.mark.parametrize("argument, milliseconds", [
    ("mine", 7), ("--corpus=mine", 7), ("../outside", 9), ("renamed.txt", 2)])
def test_arguments_name_the_callers_files(reading, repository, argument, milliseconds):
    repository.shell("echo 7 >mine; echo 9 >../outside")
    case = reading("--", argument, status=0)
    assert case["base_seconds"] == case["new_seconds"] == pytest.approx(milliseconds / 1000)


def test_a_folder_with_files_that_are_not_committed_is_the_callers(revisions, project):
    project.shell("mkdir data && touch data/kept && git add data && git commit -qm data")
    options = ["HEAD", "--", "data"]
    assert "the programs get" not in revisions(project, *options, status=2).stderr
    project.shell("touch data/corpus")
    assert f"get {project.folder}/data for data" in revisions(project, *options, status=2).stderr


def test_the_callers_folder_and_keywords(revisions, project, tmp_path):
    project.shell("git checkout -q main && mkdir -p deep/test && touch deep/test/a")
    project.commit(1), project.commit(1)
    project.folder /= "deep"
    build = f"printf '#!/bin/sh\\necho $PWD $1 >>{tmp_path}/seen' >bench; chmod +x bench"
    revisions(project, "HEAD~1", "--build", build, "--", "test", status=2)
    assert (tmp_path / "seen").read_text().splitlines()[0].endswith("/deep test")


def test_a_sparse_checkout_gives_whole_trees(revisions, project):
    project.shell("git sparse-checkout set --no-cone nothing")
    assert "1 slower" in revisions(project, "quick", status=1).stdout


def test_each_run_keeps_its_builds_apart(revisions, project):
    for _ in range(2):
        revisions(project, "quick", "--uncommitted", "--keep", "kept", status=1)
    assert len(list(project.folder.glob("kept/[12]/*/bench"))) == 4
    assert not list(project.folder.glob("kept/*/*/kept")) and not project.shell("git status -s")


def test_lode_alone_bisects(run_script, usual_options, project, build_dir, tmp_path):
    (tmp_path / "jq").write_text("#!/bin/sh\nexit 9\n")
    (tmp_path / "jq").chmod(0o755)
    done = run_script(build_dir / "lode", project, "compare", "--revisions", "quick", "--bisect",
                      *usual_options, status=1, env={"PATH": f"{tmp_path}:{os.environ['PATH']}"})
    assert done.stdout.split()[-1] == project.shell("git rev-parse slow")


def test_a_builds_output_is_no_command_to_a_ci_log(revisions, project):
    done = revisions(project, "quick", "--build", "echo ::error::x; false", status=2)
    assert "error::x" in done.stderr and "\n::" not in done.stderr


# ---- Submodules ----

LOCAL = "git -c protocol.file.allow=always -c user.name=t -c user.email=t@t"


@pytest.fixture
def nested(project):
    """The times are in outer/inner, and its last commit is only in the project's own clone."""
    project.shell(f"""cd .. && git clone -q project inner && git init -q outer && cd outer &&
        {LOCAL} submodule -q add ../inner && {LOCAL} commit -qm inner && cd ../project &&
        {LOCAL} submodule -q add ../outer && {LOCAL} submodule -q update --init --recursive &&
        git commit -qm outer""")
    project.write({"sort": 3}, "outer/inner/times.json")
    project.shell("for folder in outer/inner outer .; do "
                  f"{LOCAL} -C $folder commit -qam slower; done")
    return project


BUILD_NESTED = ["--build", "cp outer/inner/times.json bench"]


def test_submodules_come_from_the_clone(revisions, nested):
    nested.shell("rm -rf ../inner ../outer")
    before = nested.state()
    done = revisions(nested, "HEAD~1", *BUILD_NESTED, status=1)
    assert "+50.0%" in done.stdout and "fetching" not in done.stderr and nested.state() == before


def test_a_clone_without_its_submodules_fetches_them_if_it_can(revisions, nested):
    nested.shell("git reset -q --hard HEAD~1")
    clone = nested.clone("")
    before = clone.state()
    revisions(clone, "HEAD", *BUILD_NESTED, status=0, env={"GIT_ALLOW_PROTOCOL": "file"})
    assert "stays empty" in revisions(clone, "HEAD", status=0).stderr
    assert clone.state() == before


def test_a_submodule_that_the_user_left_out_is_not_fetched(revisions, nested):
    nested.shell(f"{LOCAL} submodule -q add ../inner extra && git commit -qm extra && "
                 "git submodule -q deinit extra && rm -rf .git/modules/extra")
    assert "fetching" not in revisions(nested, "HEAD", *BUILD_NESTED, status=0).stderr
