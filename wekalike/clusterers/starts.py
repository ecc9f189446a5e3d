"""Ways to choose the rows that k-means starts from."""

from collections.abc import Iterable

import numpy as np

from wekalike.clusterers.nearest import centre_search
from wekalike.data import Floats, Instances, Ints, SparseCells
from wekalike.javacompat import Random, ordered_sum
from wekalike.monitor import checkpoint
from wekalike.neighbours import RangeMetric


def random_rows(
    data: Instances, count: int, random: Random, taken: Iterable[Floats] = ()
) -> tuple[list[int], Ints]:
    """Up to `count` unequal rows, and the order in which drawing them leaves all rows.

    Centres that are already `taken` count among them, and are not returned.
    """
    order, chosen = np.arange(len(data)), list[int]()
    keys = list(map(_key, taken))
    seen = set(keys)
    for j in reversed(range(len(order))):
        i = random.next_int(j + 1)
        row = order.item(i)
        if (key := _key(_row(data, row))) not in seen:
            seen.add(key)
            chosen.append(row)
        order[i], order[j] = order[j], row
        if len(keys) + len(chosen) == count:
            break
    return chosen, order


def spread_rows(data: Instances, count: int, random: Random, metric: RangeMetric) -> list[int]:
    """k-means++ as Weka has it: a row's chance follows its distance, not the square of that."""
    row = random.next_int(len(data))
    chosen, nearest = {_key(_row(data, row)): row}, np.full(len(data), np.inf)
    search, everyone = centre_search(metric, data), np.arange(len(data))
    for _ in range(min(count, len(data)) - 1):
        checkpoint()
        nearest = np.minimum(nearest, search.distances(_row(data, row), everyone))
        if not 0 < (total := ordered_sum(nearest)) < np.inf:
            break
        row = int(np.searchsorted((nearest / total).cumsum()[:-1], random.next_double(), "right"))
        chosen.setdefault(_key(_row(data, row)), row)
    return list(chosen.values())


def farthest_rows(data: Instances, count: int, random: Random, metric: RangeMetric) -> list[int]:
    """A random row, and then always the first row that is farthest from those chosen."""
    chosen, nearest = [random.next_int(len(data))], np.full(len(data), np.inf)
    search, everyone = centre_search(metric, data), np.arange(len(data))
    for _ in range(min(count, len(data)) - 1):
        checkpoint()
        nearest = np.minimum(nearest, search.distances(_row(data, chosen[-1]), everyone))
        nearest[chosen[-1]] = -1
        chosen.append(int(nearest.argmax()))
    return chosen


def _row(data: Instances, index: int) -> Floats:
    sparse = isinstance(data.cells, SparseCells)
    return np.asarray(data.take([index]).values[0] if sparse else data.values[index])


def _key(row: Floats) -> bytes:
    key = row + 0.0
    key[np.isnan(key)] = np.nan
    return key.tobytes()
