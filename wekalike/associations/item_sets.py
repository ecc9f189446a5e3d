"""Finding the sets of items that occur together often, by counting bits. An item is one label."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wekalike import limits
from wekalike.associations.base import Items
from wekalike.data import Header, Instances, Ints
from wekalike.monitor import checkpoint

Bits = NDArray[np.uint64]
# Large jobs are done in pieces of about this many array cells.
PIECE = 1 << 18


class ItemTable(NamedTuple):
    """The attribute and label of each item. `bits` has one bit for each row of the data."""

    attributes: Ints
    labels: Ints
    bits: Bits

    @classmethod
    def of(
        cls, data: Instances, columns: Iterable[int], least: int, skip_first: bool = False
    ) -> "ItemTable":
        """The items of some columns that occur in `least` rows; perhaps without first labels."""
        found, rows = [], []
        for j in columns:
            column = data.column(j)
            counts = np.bincount(column[column >= skip_first].astype(np.intp))
            for label in np.flatnonzero(counts >= least).tolist():
                found.append((j, label))
                rows.append(np.packbits(column == label))
        packed = np.zeros((len(rows), -(-len(data) // 64) * 8), dtype=np.uint8)
        for place, row in enumerate(rows):
            packed[place, : len(row)] = row
        attributes, labels = np.array(found, dtype=np.intp).reshape(-1, 2).T
        return cls(attributes, labels, packed.view(np.uint64))

    @classmethod
    def marking(
        cls, attributes: list[int], labels: list[int], items: Ints, rows: Ints, total: int
    ) -> "ItemTable":
        """These items, from pairs of an item's place, or -1 for none, and a row that has it."""
        bits = np.zeros((len(attributes), -(-total // 64)), np.uint64)
        items, rows = items[items >= 0], rows[items >= 0]
        np.add.at(
            bits.ravel(),
            items * bits.shape[1] + (rows >> 6),
            np.uint64(1) << (rows & 63).astype(np.uint64),
        )
        return cls(np.array(attributes, dtype=np.intp), np.array(labels, dtype=np.intp), bits)

    def named(self, header: Header, items: list[int]) -> Items:
        attributes = (header.attributes[j] for j in self.attributes[items].tolist())
        pairs = zip(attributes, self.labels[items].tolist(), strict=True)
        return tuple((attribute.name, attribute.labels[label]) for attribute, label in pairs)

    def counts(self, sets: Ints) -> Ints:
        """How many rows have all the items of each set."""
        counts = np.empty(len(sets), dtype=np.intp)
        step = PIECE // self.bits.shape[1] + 1
        for start in range(0, len(sets), step):
            checkpoint()
            first, *rest = sets[start : start + step].T
            bits = self.bits[first]
            for items in rest:
                bits &= self.bits[items]
            counts[start : start + step] = _ones(bits).sum(axis=1)
        return counts


def _ones(bits: Bits) -> Bits:
    """The set bits of each word, by adding neighbouring fields. NumPy 1 has no `bitwise_count`."""
    pairs, nibbles, octets, units = (np.uint64((2**64 - 1) // n) for n in (3, 5, 17, 255))
    bits -= (bits >> np.uint64(1)) & pairs
    bits = (bits & nibbles) + ((bits >> np.uint64(2)) & nibbles)
    bits = (bits + (bits >> np.uint64(4))) & octets
    return np.asarray((bits * units) >> np.uint64(56))


class Level(NamedTuple):
    """The frequent sets of one size, in lexicographic order.

    Attributes:
        items: The rising items of each set.
        counts: The rows that have each set.
        without: For each set and position, where the level below holds the set less that item.
        keys: What `find` searches: each set's prefix and last item in one number.
    """

    items: Ints
    counts: Ints
    without: Ints
    keys: Ints

    def find(self, prefixes: Ints, last: Ints) -> Ints:
        """Where we hold the sets of the level below with one more item at the end; -1 if absent."""
        keys = _keys(prefixes, last)
        places = np.minimum(np.searchsorted(self.keys, keys), len(self.keys) - 1)
        return np.where(self.keys[places] == keys, places, -1)


def _keys(prefixes: Ints, last: Ints) -> Ints:
    return (prefixes << 32) | last


def frequent_sets(table: ItemTable, least: int, largest: int = -1) -> list[Level]:
    """Every set of items that `least` rows have, by size; up to `largest` if that is positive."""
    singles = np.arange(len(table.bits))[:, None]
    level = _counted(table, singles, np.zeros_like(singles), least)
    levels: list[Level] = []
    while len(level.items):
        levels.append(level)
        if len(levels) == largest:
            break
        level = _next_level(table, level, least, sum(len(each.items) for each in levels))
    return levels


def _counted(table: ItemTable, items: Ints, without: Ints, least: int) -> Level:
    counts = table.counts(items)
    kept = counts >= least
    items, without = items[kept], without[kept]
    return Level(items, counts[kept], without, _keys(without[:, -1], items[:, -1]))


def _next_level(table: ItemTable, level: Level, least: int, found: int) -> Level:
    """Join each set with the later ones that differ from it only in the last item."""
    prefixes = level.without[:, -1]
    partners = np.searchsorted(prefixes, prefixes, "right") - np.arange(len(prefixes)) - 1
    ends = np.flatnonzero(np.diff(partners.cumsum() // PIECE)) + 1
    pieces = []
    for sets in np.split(np.arange(len(prefixes)), ends):
        owners, steps = expand(partners[sets])
        pieces.append(_joined(table, level, sets[owners], sets[owners] + steps + 1, least))
        found += len(pieces[-1].items)
        limits.ITEM_SETS.check(
            found, "Remove attributes that hardly vary, or raise -M or add -Z: this search"
        )
    return Level(*map(np.concatenate, zip(*pieces, strict=True)))


def _joined(table: ItemTable, level: Level, first: Ints, second: Ints, least: int) -> Level:
    last = level.items[second, -1]
    # A set can be frequent only if all its subsets are.
    others = level.find(level.without[first, :-1], last[:, None])
    kept = (others >= 0).all(axis=1)
    kept &= table.attributes[level.items[first, -1]] != table.attributes[last]
    items = np.column_stack([level.items[first[kept]], last[kept]])
    return _counted(table, items, np.column_stack([others, second, first])[kept], least)


def expand(lengths: Ints) -> tuple[Ints, Ints]:
    """For runs of these lengths laid end to end: each element's run, and its place in the run."""
    runs = np.repeat(np.arange(len(lengths)), lengths)
    return runs, np.arange(len(runs)) - (lengths.cumsum() - lengths)[runs]
