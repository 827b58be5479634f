"""Grades rest on the rungs' speed, so their code stays as it is. Only comments may change."""
import hashlib
import re

DIGESTS = {
    "autovec.c": "5036d8240fadaaa0",
    "branchless.c": "39910b4cec950d92",
    "column.c": "32364ae83b733054",
    "gap.h": "7d862f07c5b9d9cb",
    "intrinsics.c": "2680e0907b3e6a7a",
    "leaders.c": "a64609e7547fc2c0",
    "narrow.c": "57e6fe6970348ad0",
    "planes.c": "57aecba149c0a27c",
    "planes.h": "68f9ea9591095409",
    "pruned.c": "a98709e75f3dff21",
    "rolling.c": "d8b66afc1e83da7b",
    "shuffle.c": "3fd77d422cd5b83b",
    "slab.c": "9589a4a549e7bb72",
    "slab_tmpl.h": "182c1df7eb5cfd8e",
    "streams.c": "a5edc623820b23a3",
    "table.c": "5313420defac5b87",
    "threads.c": "795b6a3c9db62db6",
    "tiles.c": "91fc3bab714d9c7d",
    "tiles.h": "61456064b50fa707",
}


def digest(path):
    code = re.sub(r"/\*.*?\*/|\s+", "", path.read_text(), flags=re.DOTALL)
    return hashlib.sha256(code.encode()).hexdigest()[:16]


def test_no_rung_has_changed(source_dir):
    assert {name: digest(source_dir / "kernels/ladder" / name) for name in DIGESTS} == DIGESTS
