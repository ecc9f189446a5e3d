"""Pooling adjacent violators, which gives both the ROC convex hull and isotonic regression."""

import numpy as np

from wekalike.data import Floats, Ints


def rising_blocks(positives: Floats, negatives: Floats) -> Ints:
    """Pool neighbouring groups until their shares of positives rise; return where each starts.

    Every group must have some weight.
    """
    shares = positives / (positives + negatives)
    # A run that never rises ends up in one block, so the loop need only see whole runs.
    runs = np.flatnonzero(np.diff(shares, prepend=-1.0) > 0)
    totals = (np.add.reduceat(side, runs).tolist() for side in (positives, negatives))
    blocks: list[tuple[int, float, float]] = []
    for start, positive, negative in zip(runs.tolist(), *totals, strict=True):
        while blocks and blocks[-1][1] * negative >= positive * blocks[-1][2]:
            start, more_positive, more_negative = blocks.pop()
            positive, negative = positive + more_positive, negative + more_negative
        blocks.append((start, positive, negative))
    return np.array([start for start, _, _ in blocks], dtype=np.intp)
