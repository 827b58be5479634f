"""A quick selection of the corpus. scripts/grade-corpus.sh grades all of it, again and again."""
import os
import re
import shutil

import pytest


@pytest.fixture
def check(lode, submit, tmp_path):
    def run(name, *options, sizes=None, **more):
        course = name.split("-")[0]
        problem = "gold" if course in ("down", "right") else course
        lines = ["version = 2", f"sweep = {course}" * (problem == "gold"),
                 f"sizes = {sizes}" * bool(sizes)]
        (tmp_path / "r.txt").write_text("\n".join(lines))
        return lode("grade", problem, submit(f"corpus/{name}"), "--rubric", "r.txt", "--check-only",
                    *options, status=int("-wrong-" in name), **more).stdout
    return run


@pytest.mark.parametrize("name, sizes", [
    ("down-wrong-clamps.c", "50x50"),
    ("down-wrong-block-bases.c", "50x50"),
    ("down-wrong-halo-short-4096.c", "50x50"),
    ("right-wrong-halo-short.c", "50x50"),
    ("fishing-wrong-skips-penalties.c", "500"),
    ("fishing-wrong-loose-guard.c", "500"),
    ("fishing-wrong-fourth-colour.c", "100000"),
    ("fishing-wrong-negates-lowest.c", "500"),
    ("starry-wrong-beam-ends.c", "30x30"),
    ("starry-wrong-128-rows.c", "30x30"),
])
def test_a_shortcut_fails_on_a_planted_input_that_can_be_tried_again(check, name, sizes):
    said = check(name, sizes=sizes)
    assert "Verdict: wrong answer" in said and "It comes from one in which" in said
    case = re.search(r"--case '?([^'\n]+)", said)[1]
    assert "Verdict on this input: wrong answer" in check(name, "--case", case)


def need_thread_sanitizer(said):
    if re.search("as clang.* is not installed|does not work here|libarcher", said):
        pytest.skip("needs clang with its OpenMP and ThreadSanitizer runtimes")


@pytest.mark.parametrize("name, case, line", [
    ("down-wrong-no-reduction.c", "uniform:3x6000:1", "best = above[at];"),
    ("fishing-wrong-shared-total.c", "uniform:100:1", "total += score;"),
])
def test_a_race_is_traced_to_its_line(check, name, case, line):
    need_thread_sanitizer(check("fishing-correct-atomic.c", "--case", "0 1"))
    said = check(name, "--case", case)
    assert "FAILED: data race" in said and re.search(rf"writes at .*\n +{re.escape(line)}", said)


def test_a_race_between_vectors_is_found_though_no_answer_shows_it(check):
    need_thread_sanitizer(check("down-correct-vectors.c", "--case", "uniform:9x2000:1"))
    assert "FAILED: data race" in check("down-wrong-vector-race.c", "--case", "uniform:3x70:1")


@pytest.mark.parametrize("name, case", [
    ("down-correct-team.c", "uniform:20x500:1"),
    ("down-correct-kept-buffer.c", "uniform:20x500:1"),
    ("down-correct-recursive.c", "bright:67001x17:1"),
    ("fishing-correct-critical.c", "uniform:900:1"),
    ("right-correct-tunes-itself.c", "uniform:30x30:1"),
])
def test_an_unusual_kernel_gets_no_false_report(check, name, case):
    assert "correct" in check(name, "--case", case)


@pytest.mark.parametrize("name, case", [
    ("right-correct-wavefront.c", "uniform:30x30:1"),
    ("down-correct-task-reduction.c", "uniform:3x600:1"),
    ("fishing-correct-c11-mutex.c", "uniform:900:1"),
    ("fishing-correct-asm-lock.c", "uniform:900:1"),
])
def test_what_the_sanitizer_cannot_follow_is_not_blamed(check, name, case):
    assert "ThreadSanitizer was not used, as it cannot follow" in check(name, "--case", case)


@pytest.mark.parametrize("text, is_a_lock", [
    ("lock; orl $0, (%rsp)", True), (r"nop\n\tlock orl $0, (%rsp)", True), ("# next block", False),
])
def test_only_a_lock_in_assembly_spares_a_kernel_the_sanitizer(lode, submit, tmp_path, text,
                                                               is_a_lock):
    source = tmp_path / submit("corpus/fishing-correct-atomic.c")
    source.write_text(f'{source.read_text()}void unused(void) {{ __asm__("{text}"); }}\n')
    said = lode("grade", "fishing", source.name, "--check-only", "--case", "uniform:90:1").stdout
    assert ("a lock that is written in assembly" in said) == is_a_lock


def test_colours_and_values_are_not_aligned_alike(check):
    assert "FAILED" in check("fishing-wrong-shared-alignment.c", "--case", "uniform:101:1")


def test_without_clang_the_feedback_says_so(check, tmp_path):
    (tmp_path / "tools").mkdir()
    said = check("down-correct-team.c", "--case", "uniform:9x99:1", "--cc", shutil.which("gcc"),
                 env={"PATH": os.fspath(tmp_path / "tools")})
    assert "repeated runs on more threads" in said and "clang is not installed" in said
