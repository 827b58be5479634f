"""The code runs one way: no floor uses a higher one, and neither layers nor files form a cycle."""
import json
import re
import shlex
import subprocess
from collections import defaultdict
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

FLOORS = ["kernels", "src", "bench"]


def symbols(compiled):
    """The global names that an object file defines, and those that it needs."""
    lines = subprocess.run(["nm", "-gP", compiled], capture_output=True, text=True, check=True)
    rows = [line.split() for line in lines.stdout.splitlines()]
    return ({row[0] for row in rows if row[1] in "TDRB"}, {row[0] for row in rows if row[1] == "U"})


def included(path, folders):
    for name in re.findall(r'^\s*#\s*include "(.+)"', path.read_text(), re.MULTILINE):
        found = [folder / name for folder in [path.parent, *folders] if (folder / name).exists()]
        yield from (file.resolve() for file in found[:1])


@pytest.fixture(scope="module")
def uses(source_dir, build_dir):
    """For each file, from the root, the files that it includes or calls."""
    def is_ours(path):
        return any(path.is_relative_to(source_dir / floor) for floor in FLOORS)

    edges, definers, needs = defaultdict(set), defaultdict(set), defaultdict(set)
    for entry in json.loads((build_dir / "compile_commands.json").read_text()):
        source, words = Path(entry["file"]).resolve(), shlex.split(entry["command"])
        compiled = Path(entry["directory"], words[words.index("-o") + 1])
        if not is_ours(source) or not compiled.exists():
            continue
        defined, needed = symbols(compiled)
        needs[source] |= needed
        for name in defined:
            definers[name].add(source)
        folders = [Path(word[2:]) for word in words if word.startswith("-I")]
        waiting, seen = [source], {source}
        while waiting:
            file = waiting.pop()
            headers = set(filter(is_ours, included(file, folders)))
            edges[file] |= headers
            waiting += headers - seen
            seen |= headers
    for source, needed in needs.items():
        edges[source] |= {definer for name in needed for definer in definers[name]}
    return {file.relative_to(source_dir): {other.relative_to(source_dir) for other in others}
            for file, others in edges.items()}


def cycle_among(uses, group_of):
    graph = defaultdict(set)
    for file, others in uses.items():
        graph[group_of(file)] |= {group_of(other) for other in others} - {group_of(file)}
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        return [str(group) for group in reversed(error.args[1])]
    return []


def test_includes_and_calls_are_both_seen(uses):
    assert Path("src/solve/drivers.h") in uses[Path("src/solve/api.c")]
    assert Path("src/solve/api.c") in uses[Path("src/model/gold.c")]


def test_no_floor_uses_a_higher_one(uses):
    assert not [(file, other) for file, others in uses.items() for other in others
                if FLOORS.index(other.parts[0]) > FLOORS.index(file.parts[0])]


def test_layers_form_no_cycle(uses):
    assert not cycle_among(uses, lambda file: Path(*file.parent.parts[:2]))


def test_files_form_no_cycle(uses):
    assert not cycle_among(uses, lambda file: file)
