import json
from types import SimpleNamespace

import pytest

from netdim.cli.app import run


@pytest.fixture
def netdim(capsys, monkeypatch, tmp_path):
    """Run a command line in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("POLARS_MAX_THREADS", "2")

    def call(line):
        status = run(line.split())
        out, err = capsys.readouterr()
        document = json.loads(out, parse_constant=pytest.fail) if "--json" in line and status == 0 else None
        return SimpleNamespace(status=status, out=out, err=err, json=document)

    return call
