"""Ways to choose the rows that k-means starts from."""

from collections.abc import Iterable

import numpy as np

from wekalike.data import Floats, Ints
from wekalike.javacompat import Random, ordered_sum
from wekalike.neighbours import Metric


def random_rows(
    values: Floats, count: int, random: Random, taken: Iterable[Floats] = ()
) -> tuple[list[int], Ints]:
    """Up to `count` unequal rows, and the order in which drawing them leaves all rows.

    Centres that are already `taken` count among them, and are not returned.
    """
    order, chosen = np.arange(len(values)), list[int]()
    keys = list(map(_key, taken))
    seen = set(keys)
    for j in reversed(range(len(values))):
        i = random.next_int(j + 1)
        if (key := _key(values[order[i]])) not in seen:
            seen.add(key)
            chosen.append(int(order[i]))
        order[i], order[j] = order[j], order[i]
        if len(keys) + len(chosen) == count:
            break
    return chosen, order


def spread_rows(values: Floats, count: int, random: Random, metric: Metric) -> list[int]:
    """k-means++ as Weka has it: a row's chance follows its distance, not the square of that."""
    row = random.next_int(len(values))
    chosen, nearest = {_key(values[row]): row}, np.full(len(values), np.inf)
    for _ in range(min(count, len(values)) - 1):
        nearest = np.minimum(nearest, metric.between(values[[row]], values)[:, 0])
        if not 0 < (total := ordered_sum(nearest)) < np.inf:
            break
        row = int(np.searchsorted((nearest / total).cumsum()[:-1], random.next_double(), "right"))
        chosen.setdefault(_key(values[row]), row)
    return list(chosen.values())


def farthest_rows(values: Floats, count: int, random: Random, metric: Metric) -> list[int]:
    """A random row, and then always the first row that is farthest from those chosen."""
    chosen, nearest = [random.next_int(len(values))], np.full(len(values), np.inf)
    for _ in range(min(count, len(values)) - 1):
        nearest = np.minimum(nearest, metric.between(values[chosen[-1:]], values)[:, 0])
        nearest[chosen[-1]] = -1
        chosen.append(int(nearest.argmax()))
    return chosen


def _key(row: Floats) -> bytes:
    return np.where(np.isnan(row), np.nan, row + 0.0).tobytes()
