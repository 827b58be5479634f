"""What users stored with a release opens whole in every later one, which writes no less."""
import html
import json
import re
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from releases import digest, meaning_of_rubric, read_sheet, recorded, stored

# What a machine or a run may have none of.
CIRCUMSTANTIAL = re.compile(r"\.(warnings|doubts|left_out|caches)\[\]|\.machine\.(cpu_id|OMP_\w+)$")
TYPES = {dict: "object", list: "array", str: "string", int: "number", float: "number",
         bool: "boolean", type(None): "null"}


def fields(document):
    """The types found at each path, with "absent" where some object there lacks the key."""
    found = {}

    def visit(path, values):
        found[path] = {TYPES[type(value)] for value in values}
        objects = [value for value in values if isinstance(value, dict)]
        for key in {key for each in objects for key in each}:
            visit(f"{path}.{key}", [each[key] for each in objects if key in each])
            if not all(key in each for each in objects):
                found[f"{path}.{key}"].add("absent")
        items = [item for value in values if isinstance(value, list) for item in value]
        if items:
            visit(f"{path}[]", items)

    visit("", [document])
    return found


def lost_fields(old, new):
    now = fields(new)
    return {path: (types, now.get(path)) for path, types in fields(old).items()
            if (not now[path] <= types if path in now else not CIRCUMSTANTIAL.search(path))}


def cases_of(document):
    return {case["name"]: case for case in document["context"]["lode"]["cases"]}


@pytest.fixture
def results(today, release):
    """The release's result files, unpacked."""
    names = [name for name, entry in recorded(release, "documents.json").items()
             if entry["is_result"]]
    assert names
    for name in names:
        (today.work / name).write_bytes(stored(release, name))
    return {name: json.loads(stored(release, name)) for name in names}


@pytest.fixture(params=["gold", "fishing", "starry"])
def assignment(request, today, release):
    entry = recorded(release, "classes.json")[request.param]
    if entry["settings"]["isa"] not in today.info()["machine"]["instruction_sets"].split():
        pytest.skip("the rubric asks for instructions that this CPU lacks")
    return entry


def test_gen_writes_the_same_bytes(today, release):
    old = recorded(release, "hashes.json")

    def generate(number, line):
        for form in old[line]:
            today.run(f"{line} -o {number}.{form}")
        return {form: digest((today.work / f"{number}.{form}").read_bytes()) for form in old[line]}

    with ThreadPoolExecutor(4) as pool:
        new = dict(zip(old, pool.map(generate, range(len(old)), old)))
    assert old and new == old


def test_json_keeps_every_field_and_its_type(today, release, program):
    entries = {name: entry for name, entry in recorded(release, "documents.json").items()
               if ("lode-mpi" in entry["line"]) == (program == "lode-mpi")}
    assert entries
    lacking = today.lacking_kernels()
    for name, entry in entries.items():
        old = json.loads(stored(release, name))
        new = json.loads(today.json_text(today.run(entry["line"], entry["status"])))
        assert lost_fields(old, new) == {}, entry["line"]
        if entry["is_result"]:
            # For the grader, the names also show the rubric's sizes and thread counts.
            lost = set(cases_of(old)) - set(cases_of(new))
            assert {name for name in lost if name.split("/")[-2] not in lacking} == set(), \
                entry["line"]
            # A reader refuses a format higher than it knows.
            assert new["context"]["lode"]["format"] == old["context"]["lode"]["format"]


def test_compare_reads_every_repetition_of_old_results(today, results):
    for name, document in results.items():
        done = today.run(f"lode compare {name} {name} --json", None)
        assert done.returncode in (0, 3), (name, done.stderr)
        cases = {case["name"]: case for case in json.loads(done.stdout)["cases"]}
        assert set(cases) == set(cases_of(document))
        for case in cases.values():
            times = [row["real_time"] / 1e9 for row in document["benchmarks"]
                     if row["name"] == case["name"]]
            assert case["samples"] >= len(times) and case["change_percent"] == 0, case
            assert 0.99 * min(times) <= case["base_seconds"] <= 1.01 * max(times), case


def test_report_shows_every_case_of_old_results(today, results):
    pytest.importorskip("matplotlib")
    today.run(f"lode report {' '.join(results)} -o page.html")
    page = html.unescape((today.work / "page.html").read_text())
    for document in results.values():
        record = document["context"]["lode"]
        for text in [record["machine"]["cpu"], *record["warnings"], *cases_of(document)]:
            assert text in page


def test_a_rubric_gives_the_same_points(today, assignment):
    problem = assignment["settings"]["problem"]
    assert meaning_of_rubric(today, problem, f"rubrics/{problem}.txt") == assignment["meaning"]


def test_a_sheet_opens_whole(today, release, assignment):
    """Every row stays but that of the one submission which is graded again."""
    problem = assignment["settings"]["problem"]
    sheet = shutil.copy(release / f"classes/{problem}-grades.csv", today.work)
    old = read_sheet(sheet)
    for path in (today.work / "submissions" / problem).iterdir():
        if path.name != "broken.c":
            path.unlink()
    today.run(assignment["line"], 1)
    new = read_sheet(sheet)
    assert len(new) == len(old)
    for before, after in zip(old, new):
        renewed = {"cpu", "fingerprint_v1"} if before["submission"] == "broken.c" else set()
        assert all(after[column] == before[column] for column in before.keys() - renewed)
