"""Grades rest on the rungs' speed, so their code stays as it is. Only comments may change."""
import hashlib
import re

DIGESTS = {
@@
}


def digest(path):
    code = re.sub(r"/\*.*?\*/|\s+", "", path.read_text(), flags=re.DOTALL)
    return hashlib.sha256(code.encode()).hexdigest()[:16]


def test_no_rung_has_changed(source_dir):
    assert {name: digest(source_dir / "kernels/ladder" / name) for name in DIGESTS} == DIGESTS
