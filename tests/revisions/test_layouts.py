"""A slowdown that layout could explain is confirmed in other layouts."""
import json

import pytest

# Its time depends on where `hot` lies in a cache line, and on nothing else but the work.
CODE = r"""
__asm__(".text\n.p2align 4\n.skip %d\nhot: .skip 16");
extern char hot[] __attribute__((visibility("hidden")));
double milliseconds(char **argv) { return %f * ((unsigned long)hot %% 64 == 16 ? 1.2 : 1); }
"""

LINK = "${CC:-cc} stand_in.c time.c"
BUILDS = {
    "make": f"printf 'bench: time.c\\n\\t%s -Wl,--gc-sections -o $@' \"{LINK}\" | make -f -",
    "once only": f"mkdir out; {LINK} -o out/bench; cp out/bench .",
    "library": "${CC:-cc} -shared -fPIC time.c -o libtime.so; "
               "${CC:-cc} stand_in.c -L. -ltime -Wl,-rpath,\"$PWD\" -o bench"}


@pytest.fixture
def commit(repository, source_dir):
    (repository.folder / "stand_in.c").write_bytes(
        (source_dir / "tests/compare/stand_in.c").read_bytes())

    def run(unused_bytes, work=1):
        (repository.folder / "time.c").write_text(CODE % (unused_bytes, work))
        return repository.commit(1)
    return run


@pytest.fixture
def compare(revisions, repository):
    def run(base, new, *options, status, build=BUILDS["make"]):
        return json.loads(revisions(repository, base, new, "--build", build, "--json",
                                    "--budget=200", *options, status=status).stdout)
    return run


@pytest.mark.parametrize("build", BUILDS)
def test_code_that_only_moves_does_not_fail(compare, commit, build):
    commits = [commit(16 * i) for i in range(1, 6)]
    cases = [compare(*pair, build=BUILDS[build], status=0)["cases"][0]
             for pair in zip(commits, commits[1:])]
    [moved] = [case for case in cases if case["note"]]
    assert "+20.0% as built" in moved["note"]
    assert (moved["verdict"], moved["change_percent"]) == ("unchanged", pytest.approx(0, abs=0.1))


def test_more_work_fails_though_some_layouts_hide_it(compare, commit):
    commits = [commit(16), commit(32, 1.1), commit(48, 1.21), commit(64, 1.331), commit(80, 1.4641)]
    # In one pair of the four, the layout as built hides it.
    cases = [compare(*pair, status=None)["cases"][0] for pair in zip(commits, commits[1:])]
    assert [case["note"] for case in cases if case["verdict"] == "slower"] == [
        "confirmed over 8 layouts of the code: +10.0%"] * 3


@pytest.mark.parametrize("options, layouts", [([], 4), (["--layouts=2"], 2)])
def test_a_case_that_is_slower_in_each_layout(compare, commit, options, layouts):
    found = compare(commit(16), commit(16, 1.1), *options, status=1)
    assert f"over {layouts} layouts" in found["cases"][0]["note"] and not found["warnings"]


@pytest.mark.parametrize("options, build, cause", [
    (["--layouts=1"], BUILDS["make"], "--layouts"),
    ([], "unset COMPILER_PATH; " + BUILDS["make"], "does not link with")])
def test_layout_that_cannot_be_ruled_out(compare, commit, options, build, cause):
    [warning] = compare(commit(16), commit(16, 1.1), *options, build=build, status=1)["warnings"]
    assert "layout could not be ruled out" in warning and cause in warning


def test_a_doubling_needs_no_other_layout(compare, commit, tmp_path):
    build = f"echo >>{tmp_path}/builds; {BUILDS['make']}"
    assert not compare(commit(16), commit(16, 2), build=build, status=1)["warnings"]
    assert (tmp_path / "builds").read_text() == "\n\n"


def test_the_kept_programs_are_those_that_were_built(compare, commit, tmp_path):
    compare(commit(16), commit(16, 1.1), "--keep", tmp_path / "kept", status=1)
    programs = list(tmp_path.glob("kept/1/*/bench"))
    assert len(programs) == 2 and not any(b"lode layout" in path.read_bytes() for path in programs)
