# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
"""The walk along the kernels of a density estimate."""

from typing import TYPE_CHECKING

from wekalike.javacompat import _arithmetic

try:
    import cython
except ImportError:
    from wekalike.javacompat import uncompiled as cython

if TYPE_CHECKING:
    from wekalike.data import Floats, Ints


def add_kernels(
    values: "Floats",
    starts: "Ints",
    centres: "Floats",
    weights: "Floats",
    total: float,
    precision: float,
    deviation: float,
    sums: "Floats",
) -> None:
    """Add kernels upward from each value's start and then downward, into `sums`.

    As in Weka, each walk ends once the rest of the `total` weight can add under 1%.
    """
    half, count = precision / 2, min(centres.shape[0], weights.shape[0])
    with cython.nogil:
        for i in range(values.shape[0]):
            visited = 0.0
            for downward in range(2):
                place = starts[i] - downward
                while 0 <= place < count:
                    offset = centres[place] - values[i]
                    mass = _arithmetic.normal_cdf((offset + half) / deviation)
                    mass -= _arithmetic.normal_cdf((offset - half) / deviation)
                    sums[i] += mass * weights[place]
                    visited += weights[place]
                    if not mass * (total - visited) >= 0.01 * sums[i]:
                        break
                    place += -1 if downward else 1
