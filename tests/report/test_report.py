"""lode report, on made-up results whose plots can be foretold, and on a real run."""
import base64
import copy
import json
import os
import re
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from made_up import Page, case, results

pytest.importorskip("matplotlib")

AWKWARD = '<script>document.title="ran"</script><b> & $\\frac{ --> 中'

FULL = results(
    [case("ladder", "scalar", 1e-3), case("ladder cache strong weak patterns", "avx2", 1e-4),
     case("ladder strong", "avx2", 6.25e-5, threads=2), case("cache", "avx2", 2e-6, side=100),
     case("weak", "avx2", 1.25e-4, side=2000, threads=4),
     case("patterns", "avx2", 4e-4, pattern="stripe")],
    roofs={"read": [{"level": "memory", "threads": 1, "bytes_per_second": 2e10}],
           "compute": [{"instruction_set": "avx2", "lane_bits": 16, "threads": 1,
                        "operations_per_second": 9e10}]})
TABLE_ONLY = results([case("", "avx2", 1e-4)])


def test_every_plot_shows_the_right_figures(lode, save, tmp_path):
    done = lode("report", save("full.json", FULL), "-o", "page.html", "--figures", "new/plots")
    assert done.stdout == done.stderr == ""
    page = Page((tmp_path / "page.html").read_text())
    described = "\n".join(page.values("img", "alt"))
    assert "scalar: 1.00 Gcell/s; avx2: 10.0 Gcell/s; avx2, 2 threads: 16.0 Gcell/s" in described
    assert re.search("Strong scaling.*: 1.60 at 2", described)
    assert re.search("Weak scaling.*: 80.0 at 4", described)
    assert "stripe, avx2: 2.50 Gcell/s" in described
    assert {"62.5 µs", "20.0 GB/s", "32 KiB", "Made-up CPU"} <= set(page.texts)

    plots = tmp_path / "new/plots"
    names = {"headline", "ladder-gold-down-1000x1000", "cache-gold-down-u8", "scaling-strong",
             "scaling-weak", "roofline", "patterns-gold-down"}
    assert set(os.listdir(plots)) == {f"{name}.{kind}" for name in names for kind in ("svg", "png")}
    assert (plots / "roofline.png").read_bytes().startswith(b"\x89PNG")
    assert "L1 32 KiB" in (plots / "cache-gold-down-u8.svg").read_text()
    embedded = {base64.b64decode(source.removeprefix("data:image/svg+xml;base64,"))
                for source in page.values("img", "src")}
    assert embedded == {(plots / f"{name}.svg").read_bytes() for name in names}


def test_runs_share_their_plots_and_keep_their_own_figures(lode, save, tmp_path):
    def ranks(slowdown):
        return results([case("strong", "auto", slowdown * 1e-3, ranks=1, name="one"),
                        case("strong", "auto", slowdown * 5e-4, ranks=4, name="four",
                             communication_seconds=1e-4)], partial=slowdown > 1)

    done = lode("report", save("a/run.json", ranks(1)), save("b/run.json", ranks(4)), "-o", "-",
                "--figures", "plots")
    page = Page(done.stdout)
    assert {"Made-up CPU (a/run)", "0.500 Gcell/s (0.25×)", "20%"} <= set(page.texts)
    assert done.stdout.count("ended early") == 1
    _, _, strong, communication = page.values("img", "alt")
    assert re.search("a/run.*: 2.00 at 4; b/run.*: 2.00 at 4", strong)
    assert re.search("a/run.*: 20.0 at 4; b/run.*: 5.00 at 4", communication)
    assert {path.stem for path in tmp_path.glob("plots/*.svg")} == {"ratios", "headline", *(
        name + run for name in ("communication", "scaling-strong-ranks")
        for run in ("", "-a-run", "-b-run"))}


def test_every_curve_is_overlaid_unless_one_run_alone_has_it(lode, save):
    slower = copy.deepcopy(FULL)
    for row in slower["context"]["lode"]["cases"]:
        row.update(seconds=2 * row["seconds"], series=sorted(set(row["series"]) - {"weak"}))
    done = lode("report", save("a.json", FULL), save("b.json", slower), "-o", "-")
    _, _, ladder, cache, strong, weak, *rooflines, patterns = Page(done.stdout).values("img", "alt")
    assert "of Made-up CPU (a), Made-up CPU (b) against" in cache
    assert strong.count("1.60 at 2") == 2 and weak.count("80.0 at 4") == 1 and len(rooflines) == 2
    assert "a, scalar: 1.00 Gcell/s" in ladder and "b, scalar: 0.500 Gcell/s" in ladder
    assert "a, stripe, u8: 2.50 Gcell/s" in patterns and "b, stripe, u8: 1.25 Gcell/s" in patterns


def test_many_inputs_share_rows_of_the_ratios(lode, save):
    def run(slowdown):
        return results([case("", "avx2", slowdown * 1e-3, side) for side in range(1, 3001)])

    done = lode("report", save("a.json", run(1)), save("b.json", run(3)), "-o", "-")
    assert Page(done.stdout).values("img", "alt")[0].endswith(
        "u8, uniform (3000 inputs), one thread: 3.00×")


def test_the_machine_table_has_the_files_own_facts(lode, save):
    machine = {"cores": "many", "fan_speed": 7, "later": {"nested": 1}}
    document = results([case("later", "avx2", 1e-4)], machine=machine)
    texts = set(Page(lode("report", save("run.json", document), "-o", "-").stdout).texts)
    assert {"many", "Fan speed"} <= texts and not {"Sockets", "Later"} & texts


LOOK_AT_FRAME = """<iframe src="page.html" width="400" onload="
    const page = this.contentDocument, root = page.documentElement;
    document.title = JSON.stringify({
        pictures: [...page.images].map(image => image.naturalWidth > 0),
        overflows: root.scrollWidth > root.clientWidth,
        title: page.title, scripts: page.scripts.length,
        cpu: page.querySelector('.card p').textContent,
        anchors: [...page.links].every(link => page.querySelector(link.hash))})"></iframe>"""


def test_text_stays_text_and_the_page_loads_in_chromium(lode, save, tmp_path):
    document = results([case("ladder", AWKWARD, 1e-3, workload="../" + AWKWARD, sweep="../x"),
                        case("ladder", "a\0\ud800", 1e-4, workload="../" + AWKWARD)],
                       warnings=[AWKWARD], left_out=[{"name": AWKWARD, "reason": AWKWARD}],
                       machine={"cpu": AWKWARD, AWKWARD: AWKWARD, "isa_limit": AWKWARD},
                       score={"version": 1, "doubts": [AWKWARD], "one_thread": {
                           "value": 1, "parts": [{"name": AWKWARD, "value": 1}]}})
    assert lode("report", save("run.json", document), save("$<b>$.json", document), "-o",
                "page.html", "--figures", "plots").stderr == ""
    page = Page((tmp_path / "page.html").read_text())
    assert not {"script", "b", "link"} & {tag for tag, _ in page.tags}
    assert page.texts.count(AWKWARD) >= 5
    for picture in tmp_path.rglob("*.svg"):
        assert picture.parent.name == "plots"
        assert not any("script" in node.tag for node in ElementTree.parse(picture).iter())

    chromium = shutil.which("chromium")
    if not chromium:
        pytest.skip("chromium is not installed")
    (tmp_path / "frame.html").write_text(LOOK_AT_FRAME)
    shown = subprocess.run(
        [chromium, "--headless", "--disable-gpu", "--disable-background-networking",
         *["--no-sandbox"] * (os.geteuid() == 0), "--allow-file-access-from-files",
         f"--user-data-dir={tmp_path / 'profile'}", "--dump-dom",
         (tmp_path / "frame.html").as_uri()], capture_output=True, text=True, timeout=300,
        env={**os.environ, "HOME": str(tmp_path)})
    if "No usable sandbox" in shown.stderr:
        pytest.skip("chromium cannot make its sandbox here")
    (seen,) = [text for text in Page(shown.stdout).texts if text.startswith("{")]
    assert json.loads(seen) == {"pictures": [True] * 3, "overflows": False, "scripts": 0,
                                "title": "lode report: run, $<b>$", "cpu": AWKWARD,
                                "anchors": True}


def test_a_real_run_from_standard_input(lode, tmp_path):
    lode("bench", "gold", "--size", "64x64", "--kernel", "reference,scalar", "--threads", "1",
         "--benchmark_min_time=0.001", "--out", "real.json")
    text = (tmp_path / "real.json").read_text()
    # As a Windows shell would have saved it.
    done = lode("report", "-", "-o", "-", input=text.encode("utf-16"), text=False)
    page = Page(done.stdout.decode())
    record = json.loads(text)["context"]["lode"]
    assert {record["machine"]["cpu"], "reference", "scalar"} <= set(page.texts)
    assert len(page.values("img", "src")) == 1


def changed(**fields):
    document = copy.deepcopy(TABLE_ONLY)
    document["context"]["lode"]["cases"][0].update(fields)
    return json.dumps(document).encode()


@pytest.mark.parametrize("content, cause", [
    (b" \n", "empty"),
    (b"name,seconds\n", "not JSON"),
    (b"\x93NUMPY\x01\x00", "not UTF-8"),
    (json.dumps(FULL).encode()[:500], "cut short"),
    (b'{"context": {,}}', "line 1, column 14"),
    (b"[" * 100000, "depth"),
    (b"[1, 2]", "not a lode result file"),
    (b'{"context": {}, "benchmarks": [{"cv": NaN}]}', "Google Benchmark"),
    (json.dumps(results([])).encode(), "no cases"),
    (json.dumps(results([], grade={"verdict": "crash"})).encode(), "not timed.*crash"),
    (json.dumps(results([], format=2)).encode(), "newer lode"),
    (json.dumps(results([7])).encode(), r"cases\[0\] is not an object"),
    (changed(seconds=0), r"cases\[0\].seconds"),
    (changed(seconds=float("nan")), r"cases\[0\].seconds"),
    (changed(items=10**400), r"cases\[0\].items"),
    (changed(spread=float("nan")), r"cases\[0\].spread"),
    (changed(kernel=None), r"cases\[0\].kernel is missing"),
    (changed(threads=1.5), r"cases\[0\].threads"),
    (changed(series="ladder"), r"cases\[0\].series"),
], ids=lambda value: value if isinstance(value, str) else "")
def test_a_bad_file_is_named_and_the_old_page_kept(lode, save, tmp_path, content, cause):
    (tmp_path / "bad.json").write_bytes(content)
    (tmp_path / "page.html").write_text("old")
    done = lode("report", save("good.json", TABLE_ONLY), "bad.json", "-o", "page.html", "--force",
                status=2)
    assert re.fullmatch(f"lode: bad.json: .*{cause}.*\n", done.stderr)
    assert (tmp_path / "page.html").read_text() == "old"


@pytest.mark.parametrize("arguments, cause", [
    ("/dev/zero -o page.html", "larger than 256 MiB"),
    ("absent.json -o page.html", "cannot read absent.json"),
    ("good.json -o no/page.html", "cannot write no/page.html"),
    ("good.json -o ./good.json", "would replace"),
    ("good.json --figures plots", "nothing to draw"),
])
def test_bad_requests(lode, save, tmp_path, arguments, cause):
    save("good.json", TABLE_ONLY)
    assert cause in lode("report", *arguments.split(), status=2).stderr
    assert os.listdir(tmp_path) == ["good.json"]


def test_without_matplotlib_it_says_what_to_install(lode, save, tmp_path):
    bare = tmp_path / "bare-python"
    bare.write_text(f'#!/bin/sh\nexec "{sys.executable}" -S -E "$@"\n')
    bare.chmod(0o755)
    for python in bare, tmp_path / "absent":
        done = lode("report", save("good.json", TABLE_ONLY), "-o", "page.html", status=2,
                    env={"LODE_PYTHON": str(python)})
        assert "python3-matplotlib" in done.stderr and str(python) in done.stderr
    assert "10.0 Gcell/s" in lode("report", "good.json", env={"LODE_PYTHON": "absent"}).stdout
