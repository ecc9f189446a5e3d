"""Lower bounds on squared distances, from one product of 32-bit matrices.

Nearly all pairs of rows are far apart, and a bound shows that at a small part of the cost of
the distance. Rounding is allowed for, so the screen never changes a result.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wekalike.data import Bools, Floats

_LABEL_COLUMNS = 16
_LARGEST_NORM = 1e30


class Embedding(NamedTuple):
    """Maps rows to vectors that are no farther apart than the rows are.

    A number becomes (x - centre) * scale, and a missing one 0, with `penalty` added to the
    squared distance. Two labels are 1 apart, unless they share a column. An attribute of
    width 1 has no more than two labels among the points.
    """

    numbers: Bools
    labels: Bools
    centre: Floats
    scale: Floats
    penalty: Floats

    def vectors(self, rows: Floats, widths: list[int]) -> tuple[NDArray[np.float32], Floats]:
        """A column for each row, its vector with two spare items; and each squared norm."""
        numbers = rows.T[self.numbers]
        missing = np.isnan(numbers)
        numbers -= self.centre[:, None]
        numbers *= self.scale[:, None]
        norms = np.full(len(rows), len(widths) / 2 - widths.count(1) / 4)
        if missing.any():
            numbers[missing] = 0
            norms += self.penalty @ missing
        norms += np.einsum("ij,ij->j", numbers, numbers)
        start = len(numbers)
        vectors = np.zeros((start + sum(widths) + 2, len(rows)), np.float32)
        vectors[:start] = numbers
        for codes, width in zip(rows.T[self.labels], widths, strict=True):
            if width == 1:
                # The first label is at -0.5 and any other at 0.5. A missing one joins the first.
                vectors[start] = (codes > 0) - np.float32(0.5)
            else:
                known = np.flatnonzero(~np.isnan(codes))
                vectors[start + codes[known].astype(np.intp) % width, known] = 0.5**0.5
            start += width
        return vectors, norms


class Screen:
    """`bounds(block)` has one row for each query of the block and one column for each point."""

    def __init__(self, embedding: Embedding, points: Floats, queries: Floats) -> None:
        highest = np.fmax.reduce(points[:, embedding.labels], axis=0, initial=0)
        widths = (
            np.where(highest < 2, 1, np.minimum(highest + 1, _LABEL_COLUMNS)).astype(int).tolist()
        )
        with np.errstate(over="ignore", invalid="ignore"):
            self.points, point_norms = embedding.vectors(points, widths)
            self.queries, query_norms = embedding.vectors(queries, widths)
        self.usable = point_norms.max() < _LARGEST_NORM and query_norms.max() < _LARGEST_NORM
        if self.usable:
            # A sum of n products is off by at most n * 2^-24 times the sum of their sizes.
            shrink = 1 - (len(self.points) + 8) * 2.0**-22
            self.queries *= -2
            self.points[-2], self.points[-1] = point_norms * shrink, 1
            self.queries[-2], self.queries[-1] = 1, query_norms * shrink - 1 / _LARGEST_NORM
        self.buffer = np.empty((0, len(points)), np.float32)

    def bounds(self, block: slice) -> NDArray[np.float32]:
        queries = self.queries.T[block]
        if len(self.buffer) < len(queries):
            self.buffer = np.empty((len(queries), self.buffer.shape[1]), np.float32)
        return np.matmul(queries, self.points, out=self.buffer[: len(queries)])
