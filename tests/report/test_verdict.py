"""The verdict and its reasons, on model machines whose causes are known."""
import copy
import json
import math
import re

import pytest
from made_up import Page, case, results

PARTS = "gold", "fishing", "starry", "in cache", "from memory"
CACHES = {"l1_bytes": 2**15, "l2_bytes": 2**20, "l3_bytes": 2**25}


def machine(clock=3, work=1, bandwidth=1, cores=2, wide=None, noise=0.01, model=17, **facts):
    """One input is bound by arithmetic and one by memory. `wide` is what AVX-512 gains."""
    cases = []
    for kernel, gain in [("avx2", 1), *[("avx512", wide)] * bool(wide)]:
        for asked, threads in [("1", 1), *[("all", cores)] * (cores > 1)]:
            roof = 1e10 * bandwidth
            for side, rate, read in [(512, 2e9 * clock * work * gain * threads, 1e11 * threads),
                                     (16384, 0.8 * roof, roof)]:
                seconds = side**2 / rate
                row = case("quick", kernel, seconds, side, threads, read_roof=read, repetitions=9,
                           low_seconds=seconds / (1 + noise), high_seconds=seconds * (1 + noise))
                cases.append({**row, "name": f"{row['workload']}/{kernel}/threads:{asked}"})
    return results(cases, placement={"policy": "cores", "all_threads": cores}, machine={
        "cpu": "AMD EPYC", "cpu_id": f"family 25 model {model} stepping 1", "cores": cores,
        "clock_hertz": clock * 1e9, "instruction_sets": "generic avx2" + " avx512" * bool(wide),
        "counters": "none: Linux offers none on this machine", **CACHES, **facts})


def record(document):
    return document["context"]["lode"]


def keep(document, wanted):
    record(document)["cases"] = [row for row in record(document)["cases"] if wanted(row)]
    return document


def scored(document, one, every, version=1, doubts=(), reach=1.02):
    def estimate(value):
        return {"value": value, "low": value / reach, "high": value * reach}

    def score(value):
        return {**estimate(value), "parts": [{"name": name, **estimate(value + place)}
                                             for place, name in enumerate(PARTS)]}

    record(document)["score"] = {"version": version, "threads": 2, "one_thread": score(one),
                                 "all_threads": score(every), "doubts": list(doubts)}
    return document


@pytest.fixture
def report(lode, save):
    """Of files named a, b and so on."""
    def run(*documents, options=()):
        names = [save(f"{name}.json", document) for name, document in zip("abcdefghij", documents)]
        return lode("report", *names, *options).stdout
    return run


@pytest.fixture
def page(report):
    pytest.importorskip("matplotlib")
    return lambda *documents: Page(report(*documents, options=["-o", "-"]))


def test_scores_decide_whichever_file_comes_first(report):
    slow, fast = scored(machine(), 1000, 1800), scored(machine(model=1), 1250, 3600)
    assert report(slow, fast).splitlines()[:2] == [
        "Zen 3 (b) is faster than Zen 4 (a): 1.25× on one thread (95% interval 1.22 to 1.29) and "
        "2.00× on all threads (1.94 to 2.06).", "By the score, version 1. Higher is better."]
    assert report(fast, slow).startswith("Zen 3 (a) is faster than Zen 4 (b): 1.25× on one")


@pytest.mark.parametrize("other, sentence", [
    (scored(machine(), 1010, 1790), r"Zen 4 \(b\) and Zen 4 \(a\) are too close to call: 1.01× on "
     r"one thread .* and 0.99× on all threads"),
    (scored(machine(), 1500, 900), r"On one thread, Zen 4 \(b\) is faster than Zen 4 \(a\): 1.50× "
     r".*; on all threads, Zen 4 \(a\) is faster than Zen 4 \(b\): 2.00×"),
    (scored(machine(), 1200, 2160, doubts=["It was busy."]),
     r"Zen 4 \(b\) looks faster .*, with the doubts below\.\n(?s:.*)Doubt: b: It was busy\."),
    (scored(machine(), 1500, 1818), r"On one .*; on all threads, they are too close .* 1.01×"),
    (scored(machine(), 9000, 18000, doubts=["It was busy."]), r"Zen 4 \(b\) is faster"),
    (scored(machine(), 1200, 2160, reach=0.5), r"Zen 4 \(b\) looks faster .*no confidence"),
])
def test_it_says_how_surely(report, other, sentence):
    assert re.match(sentence, report(scored(machine(), 1000, 1800), other))


@pytest.mark.parametrize("other, doubt", [
    (scored(machine(4.5, bandwidth=1.5), 10, 20, version=2), "version 1 in a; version 2 in b"),
    (machine(4.5, bandwidth=1.5), "no score in b")])
def test_other_versions_of_the_score_are_not_compared(report, other, doubt):
    text = report(scored(machine(), 1000, 1800), other)
    assert text.startswith("Zen 4 (b) is faster than Zen 4 (a): 1.50× on one thread")
    assert doubt in text and "cases in common (2 on one thread and 2 on all threads)" in text


def test_the_fastest_must_be_clear_of_every_other_run(report):
    runs = [scored(machine(), value, value) for value in (1000, 1200)]
    assert "(b) is the fastest of 3" in report(*runs, scored(machine(), 900, 900))
    assert "(b) looks the fastest of 3" in report(*runs, scored(machine(), 900, 900, reach=1.5))


def test_rows_alone_never_show_a_small_difference(report):
    assert "too close to call: 1.04×" in report(machine(noise=0),
                                                machine(3.12, bandwidth=1.04, noise=0))


def test_one_design_should_do_the_same_work_per_cycle(report):
    assert "yet differ 1.41× in work per cycle" in report(machine(), machine(work=2))
    assert "Doubt" not in report(machine(), machine(work=2, model=1))


@pytest.mark.parametrize("fact, title", [("version", "version of lode"), ("commit", "revision"),
                                         ("compiler", "compiler"), ("flags", "compiler flags")])
@pytest.mark.parametrize("version", [None, 1])
def test_other_code_is_said_first_and_never_put_down_to_the_machine(report, fact, title, version):
    runs = machine(**{fact: "old"}), machine(4, work=7, **{fact: "new"})
    text = report(*(scored(run, speed, speed) if version else run
                    for run, speed in zip(runs, (1000, 3055))))
    assert f"their code differs, in {title}" in text.split(". ")[0]
    assert "Zen 4 (b) is faster" in text and "Why" not in text and "per cycle" not in text


def test_frozen_work_is_the_same_under_any_code(report):
    text = report(scored(machine(commit="old", compiler="GNU"), 1000, 1000, version=2),
                  scored(machine(3 * 1.2**2, commit="new"), 1200, 1200, version=2))
    assert text.startswith("Zen 4 (b) is faster") and "Causes on one thread: clock 1.20×." in text


def test_submissions_are_not_put_down_to_the_machine(report):
    runs = machine(), machine(work=9)
    for run in runs:
        record(run)["grade"] = {"submission": "gold.c", "verdict": "correct"}
    assert report(*runs).startswith("These runs time submitted code") and "Why" not in report(*runs)


def test_the_page_of_other_code_has_no_causes(page):
    assert "Together" in page(machine(), machine(work=4, model=1)).texts
    assert "Together" not in page(machine(commit="old"), machine(work=4, commit="new")).texts


def test_a_soak_is_plotted(page):
    document = machine()
    record(document)["soak"] = {
        "threads": 2, "findings": ["All were right.", "It grew hot."],
        "points": [{"seconds": 60 * step, "score": 2000 - 100 * step, "clock_hertz": 4e9}
                   for step in range(1, 6)],
        "cpus": [{"cpu": 0, "relative": 1.25}, {"cpu": 7, "relative": 0.8, "slow": True}]}
    shown = page(document)
    assert {"Zen 4 (a): All were right.", "It grew hot."} <= set(shown.texts)
    curve, cpus, *_ = shown.values("img", "alt")
    assert "Score: from 1,900 to 1,500" in curve and "CPU 7, at 80%" in cpus


def causes(text, scope):
    (line,) = re.findall(f"^Causes on {scope}: (.*)\\.$", text, re.M)
    return {cause: float(factor) for cause, factor in re.findall(r" ?(.+?) ([0-9.]+)×,?", line)}


# Each cause acts on one of the two inputs, so its square is what the machine is given.
@pytest.mark.parametrize("change, alone, together", [
    ({"clock": 3 * 1.2**2}, {"clock": 1.2}, {}),
    ({"work": 1.3**2}, {"work per cycle": 1.3}, {}),
    ({"wide": 1.4**2}, {"vector width": 1.4}, {}),
    ({"bandwidth": 1.5**2}, {"bandwidth": 1.5}, {}),
    ({"clock": 3 * 0.9**2, "work": 1.1**2, "wide": 1.3**2, "bandwidth": 1.2**2, "cores": 8},
     {"clock": 0.9, "work per cycle": 1.1, "vector width": 1.3, "bandwidth": 1.2}, {"cores": 2}),
])
def test_the_split_finds_each_cause(report, change, alone, together):
    text = report(machine(model=1), machine(**change))
    assert causes(text, "one thread") == alone
    assert causes(text, "all threads") == {**alone, **together}
    assert f"{math.prod(alone.values()):.2f}× on one thread" in text


def test_one_core_stands_for_all_its_threads(report):
    limited = machine(cores=1, isa_limit="avx2")
    record(limited)["machine"]["cores"] = 4
    text = report(limited, machine(cores=4, wide=4))
    assert causes(text, "all threads") == {"vector width": 2, "cores": 2}
    assert "Zen 4 (a), limited to avx2 and 1 of 4 cores" in text


def test_what_was_not_measured_is_not_split_out(report):
    wide = keep(machine(3 * 1.2**2, wide=4), lambda row: row["kernel"] == "avx512")
    assert causes(report(machine(), wide), "one thread") == {"clock": 1.2, "vector width": 2}
    assert causes(report(machine(model=1, clock_hertz=None), wide), "one thread") == {
        "clock, vector width and work per cycle": 2.4}


def test_a_wide_cpu_that_ran_only_a_narrow_kernel_meets_that_kernel(report):
    narrow = keep(machine(wide=4), lambda row: row["kernel"] == "avx2")
    assert "too close to call: 1.00×" in report(machine(wide=4), narrow)


def test_an_old_file_gets_a_design_and_intervals(report):
    old = machine(6, bandwidth=2, clock_hertz=None, cpu_id="family 26 model 2 stepping 1")
    for row in record(old)["cases"]:
        row.update(low_seconds=None, high_seconds=None, spread=0.1)
    # 2.306 x 0.1 x sqrt(pi / 18) = 0.0963, and with 0.00995 and 0.05 in quadrature 0.1090.
    assert report(machine(), old).startswith(
        "Zen 5 (b) is faster than Zen 4 (a): 2.00× on one thread (95% interval 1.79 to 2.23)")


def test_an_old_file_may_claim_any_number_of_repetitions(report):
    old = results([case("", "avx2", 1e-4, repetitions=2**50, spread=0.1)])
    assert "1.00× on one thread (95% interval 0.95 to 1.05)" in report(old, old)


def test_runs_with_nothing_in_common(report):
    stranger = results([case("", "avx2", 1e-4, side=7)])
    assert report(machine(), stranger).startswith("These runs cannot be compared")
    text = report(stranger, machine(), machine(6, bandwidth=2))
    assert text.startswith("Zen 4 (c) is faster than Zen 4 (b)") and "others have: a." in text


def test_the_published_results_against_themselves(lode, source_dir):
    path = min(source_dir.glob("results/*/score.json"))
    assert "too close to call: 1.00× on one thread" in lode("report", path, path).stdout


def test_the_page_of_six_opens_with_the_verdict_and_the_ratios(page):
    runs = [scored(machine(3 * speed, bandwidth=speed), 100 * speed, 200 * speed)
            for speed in (2, 1, 6, 3, 5, 4)]
    shown = page(*runs)
    assert [text for text in shown.texts if "×" in text][0].startswith(
        "Zen 4 (c) is the fastest of 6 runs, ahead of Zen 4 (e): 1.20× on one thread")
    ratios, overview = shown.values("img", "alt")
    assert "Score, one thread: 0.50× (0.49–0.51), 3.00× (2.92–3.09), 1.50×" in ratios
    assert "Score: from memory, all threads: 0.50×" in ratios
    assert "512 × 512 (256 KiB), one thread: 0.50× (0.49–0.51), 3.00× (2.96–3.04)" in ratios
    assert "c, avx2: 48.0 Gcell/s" in overview


def test_one_run_shows_its_score_and_what_binds(page):
    document = scored(machine(), 1000, 1800, doubts=["It was busy."])
    rows = record(document)["cases"]
    rows[2].update(cycles=512**2 / 5, instructions=512**2 * 0.7, cache_misses=1234)
    rows += [case("", "avx2", side**2 / 1.5e10, side) for side in (100, 800, 4000)]
    rows += [case("", "reference", 1, 4000, scratch_bytes=2**27)]
    texts = page(document).texts
    assert ("Zen 4 (a) scores 1,000 on one thread (95% interval 980 to 1,020) and 1,800 on all "
            "threads (1,765 to 1,836).") in texts
    assert {"It was busy.", "3.00 GHz", "1,004", "3.50", "1,234"} <= set(texts)
    table = "|".join(texts[texts.index("Measured clock"):])
    assert re.findall(r"\|([0-9.]+) \|(\w+)", table) == [
        ("2.00", "arithmetic"), ("2.67", "memory"), ("5.00", "L1"), ("5.00", "L2"), ("5.00", "L3"),
        ("5.00", "arithmetic"), ("1.33", "memory")]
    assert "|reference|1|1.00 s|0.0160 Gcell/s|0.00533|Machine" in table  # bound by nothing known


def test_absent_counters_take_one_line(page):
    assert [text for text in page(machine(), machine()).texts if "No hardware" in text] == [
        "No hardware counters in a and b (Linux offers none on this machine); cycles are time × "
        "the measured clock."]


def test_a_real_run_against_a_slowed_copy(lode, report):
    real = json.loads(lode("bench", "gold", "--size", "64x64", "--threads", "1", "--kernel", "auto",
                           "--benchmark_min_time=0.001", "-o", "-").stdout)
    slowed = copy.deepcopy(real)
    for key in "seconds", "low_seconds", "high_seconds":
        record(slowed)["cases"][0][key] *= 1.5
    assert re.search(r"\(b\) .* \(a\).*: 1.50× on one thread \(95%", report(slowed, real))
