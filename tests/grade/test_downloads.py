"""A class's folder as Moodle and Canvas leave it: nobody drops out."""
import io
import tarfile
import zipfile

import pytest

# It is quickly found wrong, which shows that this file was the one graded.
KERNEL = '''#include "wrong.h"
int64_t gold(const uint8_t *cells, size_t rows, size_t cols) { return WRONG }
'''
HEADER = "#define WRONG chosen_file;\n"
TEST = '''#include <stdint.h>
int64_t gold(const uint8_t *cells, size_t rows, size_t cols);
int main(void) { if (gold(0, 0, 0)) { return 1; } /* int64_t gold() { */ }
'''
FILES = {"gold.c": KERNEL, "wrong.h": HEADER, "test.c": TEST}


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


def under(folder, files):
    return {f"{folder}{name}": text for name, text in files.items()}


@pytest.fixture
def graded(grade, sheet, tmp_path):
    """Gives each row's verdict and feedback, and the warnings."""
    def run(entries):
        for name, data in entries.items():
            path = tmp_path / "class" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data if isinstance(data, bytes) else data.encode())
        done = grade("class", "--no-sandbox", "--check-only", "--out", "class/grades.csv", "--keep",
                     "kept", status=1, env={"TMPDIR": str(tmp_path)})
        assert not list(tmp_path.glob("lode-grade-*"))
        return {name: (row["verdict"], (tmp_path / "kept" / name / "feedback.txt").read_text())
                for name, row in sheet("class/grades.csv").items()}, done.stderr
    return run


def test_the_kernel_is_found_wherever_it_lies(graded):
    rows, warnings = graded({
        **under("Ann_1_assignsubmission_file_/", FILES),
        **under("Bo_2_assignsubmission_file_/hw1/src/", FILES),
        "Cy_3_assignsubmission_file_/hw.zip": zipped({
            **under("hw/", FILES), **under("hw/copy/", FILES), "__MACOSX/hw/._gold.c": "\0"}),
        "di_4_99_Übung.ZIP": zipped({"inner.zip": zipped(under("Übung\\", FILES))}),
        "ed_5_99_gold.c.txt": KERNEL, "wrong.h": HEADER})
    assert len(rows) == 5 and "warning" not in warnings
    for verdict, feedback in rows.values():
        assert verdict == "compile error" and "chosen_file" in feedback
    assert rows["Bo_2_assignsubmission_file_"][1].startswith("hw1/src/gold.c: ")


def test_every_other_entry_gets_a_row_and_its_cause(graded, tmp_path):
    links = io.BytesIO()
    with tarfile.open(fileobj=links, mode="w:gz") as archive:
        link = tarfile.TarInfo("gold.c")
        link.type, link.linkname = tarfile.SYMTYPE, str(tmp_path / "rubric.txt")
        archive.addfile(link)
    causes = {
        "report.pdf": ("%PDF", "no C or C++ file"),
        "lonely.h": (HEADER, "no C or C++ file"),
        "cut.zip": (zipped(FILES)[:90], "cannot unpack cut.zip"),
        "two.zip": (zipped({"a.c": KERNEL, "b.c": KERNEL + "\n"}), "several files define gold()"),
        "none.zip": (zipped({"a.c": TEST, "b.c": ""}), "none of its files defines gold()"),
        "huge.zip": (zipped({"data.bin": bytes(257 << 20)}), "limit of 256 MiB"),
        "many.zip": (zipped({f"{i}.o": "" for i in range(10001)}), "limit of 10000 files"),
        "links.tgz": (links.getvalue(), "no C or C++ file"),
        "outside.zip": (zipped({"../../escaped.c": KERNEL, "..\\..\\escaped.c": KERNEL}), "no C")}
    rows, warnings = graded({name: data for name, (data, _) in causes.items()})
    for name, (_, cause) in causes.items():
        assert rows[name][0] == "no usable source file" and cause in rows[name][1]
        assert f"{name} gets no points" in warnings
    assert not list(tmp_path.rglob("escaped.c"))


def test_a_header_that_canvas_renamed_is_its_owners_alone(graded):
    rows, _ = graded({"bo_LATE_102_9004_gold-1.c": KERNEL, "bo_LATE_102_9005_wrong-1.h": HEADER,
                      "cy_103_9006_gold.c": KERNEL})
    assert set(rows) == {"bo_LATE_102_9004_gold-1.c", "cy_103_9006_gold.c"}
    assert "chosen_file" in rows["bo_LATE_102_9004_gold-1.c"][1]
    assert "chosen_file" not in rows["cy_103_9006_gold.c"][1]


def test_a_file_in_utf16_is_chosen_over_lodes_starter(graded, source_dir):
    rows, _ = graded(under("ann/", {
        **FILES, "gold.c": KERNEL.encode("utf-16"),
        "gold_down.c": (source_dir / "examples/starters/gold_down.c").read_text()}))
    assert "chosen_file" in rows["ann"][1]


def test_one_archive_is_graded_on_its_own(grade, tmp_path):
    (tmp_path / "bo.zip").write_bytes(zipped(under("hw/", FILES)))
    assert "chosen_file" in grade("bo.zip", "--no-sandbox", status=1).stdout
    (tmp_path / "bo.zip").write_bytes(zipped({"notes.txt": ""}))
    assert "no C or C++ file" in grade("bo.zip", "--no-sandbox", status=2).stderr
