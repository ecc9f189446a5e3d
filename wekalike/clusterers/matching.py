"""Giving classes to clusters one to one, with the fewest errors: an assignment problem."""

from wekalike.data import Ints


def match_classes(counts: Ints) -> list[int | None]:
    """The class of each cluster, or None, from a (clusters, classes) table of rows.

    Weka tries every matching and keeps the first of the best: cluster 0 varies slowest, and "no
    class" comes before the classes in order. Written as the digits of one number, that order is a
    small cost for each pair, and Python's unbounded integers let it break ties exactly.
    """
    clusters, classes = counts.shape
    base = classes + 1
    places = [base**power for power in range(clusters, -1, -1)]
    gains = [
        [count and count * places[0] - (c + 1) * places[k + 1] for c, count in enumerate(row)]
        for k, row in enumerate(counts.tolist())
    ]
    if clusters <= classes:
        pairs = _best_pairs(gains)
    else:
        pairs = [(k, c) for c, k in _best_pairs([list(each) for each in zip(*gains, strict=True)])]
    matched = {k: c for k, c in pairs if counts[k, c]}
    return [matched.get(k) for k in range(clusters)]


def _best_pairs(gains: list[list[int]]) -> list[tuple[int, int]]:
    """A different column for every row, with the greatest total gain: the Hungarian method."""
    width = len(gains[0]) if gains else 0
    row_prices, column_prices = [0] * len(gains), [0] * width
    owners: dict[int, int] = {}
    for row in range(len(gains)):
        for column, owner in _cheapest_path(gains, row, owners, row_prices, column_prices):
            owners[column] = owner
    return [(row, column) for column, row in owners.items()]


def _cheapest_path(
    gains: list[list[int]],
    start: int,
    owners: dict[int, int],
    row_prices: list[int],
    column_prices: list[int],
) -> list[tuple[int, int]]:
    """The columns that change hands, with their new rows, to seat `start`. Updates the prices."""
    waiting: dict[int, tuple[int, int | None]] = {}
    reached: dict[int, tuple[int, int | None]] = {}
    row, via, cost = start, None, 0
    while True:
        for column, gain in enumerate(gains[row]):
            if column not in reached:
                offer = cost + row_prices[row] + column_prices[column] - gain
                if column not in waiting or offer < waiting[column][0]:
                    waiting[column] = offer, via
        via = min(waiting, key=lambda column: waiting[column][0])
        cost, _ = reached[via] = waiting.pop(via)
        if via not in owners:
            break
        row = owners[via]
    row_prices[start] -= cost
    for column, (paid, _) in reached.items():
        column_prices[column] += cost - paid
        if column in owners:
            row_prices[owners[column]] -= cost - paid
    path = []
    while via is not None:
        before = reached[via][1]
        path.append((via, start if before is None else owners[before]))
        via = before
    return path
