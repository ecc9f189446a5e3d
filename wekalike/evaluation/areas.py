"""The areas under the threshold curves of more rows than memory holds, by a sort on disk."""

import os
import tempfile
import weakref
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from wekalike.data import Floats
from wekalike.evaluation.counts import ratio
from wekalike.monitor import checkpoint

# How many scores are sorted at once, and how many of a sorted run lie between two of its marks.
_AT_ONCE, _BETWEEN_MARKS = 1 << 19, 1 << 9
_STEP_BYTES = 24


class _Run(NamedTuple):
    """Where some sorted steps are in the file, and a sample of their scores."""

    start: int
    size: int
    marks: Floats


class AreaSums:
    """Takes scores block by block. A step is a score, with its positive and negative weight."""

    def __init__(self, classes: int) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._runs: list[list[_Run]] = [[] for _ in range(classes)]
        self._totals = np.zeros((classes, 2))
        self._held: list[tuple[Floats, Floats, Floats]] = []

    def add(self, distribution: Floats, actual: Floats, weights: Floats) -> None:
        # A view would keep its whole block alive.
        self._held.append((distribution, actual.copy(), weights))
        if sum(shares.size + 2 * len(shares) for shares, _, _ in self._held) > 4 * _AT_ONCE:
            self._spill()

    def areas(self) -> Floats:
        """Each class's area under the ROC curve, and under the precision-recall curve."""
        self._spill()
        return np.array([self._areas(label) for label in range(len(self._runs))])

    def _spill(self) -> None:
        if not self._held:
            return
        shares, actual, weights = map(np.concatenate, zip(*self._held, strict=True))
        self._held = []
        for label, runs in enumerate(self._runs):
            positive = weights * (actual == label)
            steps = _merged(shares[:, label], positive, weights - positive)
            self._totals[label] += steps[:, 1:].sum(axis=0)
            start = self._file.seek(0, os.SEEK_END)
            self._file.write(steps.tobytes())
            runs.append(_Run(start, len(steps), steps[::_BETWEEN_MARKS, 0].copy()))

    def _areas(self, label: int) -> tuple[float, float]:
        positives, negatives = totals = self._totals[label]
        below, roc, prc = np.zeros(2), 0.0, 0.0
        for steps in self._rising(self._runs[label]):
            here = steps[:, 1:]
            before = below + here.cumsum(axis=0) - here
            roc += here[:, 0] @ (before[:, 1] + 0.5 * here[:, 1])
            found = here[:, 0] > 0
            called = np.maximum(totals - before[found], here[found])
            prc += here[found, 0] @ (called[:, 0] / called.sum(axis=1))
            below += here.sum(axis=0)
        return float(ratio(roc, positives * negatives)), float(ratio(prc, positives)) or np.nan

    def _rising(self, runs: list[_Run]) -> Iterator[Floats]:
        """All steps of these runs in order, a range of scores at a time."""
        every = max(1, _AT_ONCE // _BETWEEN_MARKS)
        bounds = np.unique(np.sort(np.concatenate([[], *(r.marks for r in runs)]))[every::every])
        cuts = [
            [0, *np.searchsorted(self._read(run, 0, run.size)[:, 0], bounds), run.size]
            for run in runs
        ]
        for part in range(len(bounds) + 1 if runs else 0):
            checkpoint()
            pieces = (
                self._read(r, *cut[part : part + 2]) for r, cut in zip(runs, cuts, strict=True)
            )
            yield _merged(*np.concatenate(list(pieces)).T)

    def _read(self, run: _Run, first: int, end: int) -> Floats:
        self._file.seek(run.start + int(first) * _STEP_BYTES)
        return np.frombuffer(self._file.read(int(end - first) * _STEP_BYTES)).reshape(-1, 3)


def _merged(scores: Floats, positive: Floats, negative: Floats) -> Floats:
    distinct, group = np.unique(scores, return_inverse=True)
    weights = (np.bincount(group, side, len(distinct)) for side in (positive, negative))
    return np.column_stack([distinct, *weights])
