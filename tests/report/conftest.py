import json

import pytest


@pytest.fixture
def save(tmp_path):
    def run(name, document):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(json.dumps(document))
        return name
    return run
