"""Doing a run for a terminal or a pipe."""

import sys
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from wekalike.cli import progress

if TYPE_CHECKING:
    from wekalike.runs.base import Run


def print_run(run: "Run[Any]") -> int:
    """Print a run's text as it comes, and return its exit status."""
    with progress.shown():
        return int(replace(run, streaming=True).execute(output=_print).status)


def _print(piece: str) -> None:
    sys.stdout.write(piece)
    # A short piece may be the last for a long while, as the model is before its folds.
    if piece.endswith("\n\n") or len(piece) > 200:
        sys.stdout.flush()
