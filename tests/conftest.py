import os
import shlex
from typing import NamedTuple

import pytest

# Test processes run side by side, so BLAS threads would only fight for the cores.
for variable in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"):
    os.environ.setdefault(variable, "1")


class Result(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Run a command line in this process and in `tmp_path`: `cli("ZeroR -t iris").out`."""
    from wekalike.cli.main import main

    monkeypatch.chdir(tmp_path)

    def run(line, *more):
        status = main([*shlex.split(line), *map(str, more)])
        return Result(status, *capsys.readouterr())

    return run


@pytest.fixture
def refusal(cli):
    """Run a command line that must fail, and return its one message."""

    def run(line, *more):
        result = cli(line, *more)
        assert result.status != 0
        assert result.err.count("wekalike: ") >= 1
        assert "Traceback" not in result.err
        return result.err

    return run
