"""Samplers that keep, of the larger classes, only the rows that a nearest neighbour needs."""

import numpy as np

from wekalike.core import Seeded, option
from wekalike.data import Bools, Floats, Ints
from wekalike.data.sparse import rows_of
from wekalike.filters.instance.editing import NeighbourSampler, larger_classes
from wekalike.filters.instance.nearby import Nearby
from wekalike.filters.instance.tomek import size_ranks, tomek_links
from wekalike.javacompat import Random
from wekalike.monitor import checkpoint

_ROWS_AT_ONCE = 512


class _Condenser(Seeded, NeighbourSampler):
    num_seeds: int = option(
        "-N", "Random rows of each larger class to start from.", default=1, min=1
    )

    def condensed(self, nearby: Nearby, rows: Ints, to_rare: Floats, store: Ints) -> Ints:
        """The `store` of one class, grown by some of its `rows`, which are `to_rare` away."""
        raise NotImplementedError

    def kept(self, nearby: Nearby, codes: Ints, rarest: int) -> Bools:
        kept, random = codes == rarest, Random(self.seed)
        rare = np.flatnonzero(kept)
        for rows in larger_classes(codes, rarest):
            store = np.sort(rows[random.permutation(len(rows))[: self.num_seeds]])
            others = np.setdiff1d(rows, store)
            to_rare = nearby.search(others, 1, rare)[1][:, 0]
            kept[self.condensed(nearby, others, to_rare, store)] = True
        return np.asarray(kept)


def _mistaken(nearby: Nearby, rows: Ints, to_rare: Floats, store: Ints) -> Bools:
    return np.asarray(nearby.search(rows, 1, store)[1][:, 0] >= to_rare)


class CondensedNearestNeighbour(_Condenser, name="wekalike.filters.CondensedNearestNeighbour"):
    """Walk each larger class once, and keep a row only if those kept so far would take it for rare.

    The rarest class keeps all its rows. This is Hart's rule (1968), for one class at a time.
    """

    def condensed(self, nearby: Nearby, rows: Ints, to_rare: Floats, store: Ints) -> Ints:
        for start in range(0, len(rows), _ROWS_AT_ONCE):
            checkpoint()
            block, reach = rows[start:][:_ROWS_AT_ONCE], to_rare[start:][:_ROWS_AT_ONCE]
            wrong = _mistaken(nearby, block, reach, store)
            block, needed = block[wrong], np.ones(wrong.sum(), dtype=bool)
            covered = nearby.between(block, block) < reach[wrong, None]
            for place in range(len(block)):
                if needed[place]:
                    needed[place + 1 :] &= ~covered[place + 1 :, place]
            store = np.union1d(store, block[needed])
        return store


class OneSidedSelection(_Condenser, name="wekalike.filters.OneSidedSelection"):
    """Keep the rows that are nearer to a rare row than to a random one of their own class.

    Those in Tomek links are then dropped too. The rarest class keeps all its rows (Kubat and
    Matwin, 1997).
    """

    def condensed(self, nearby: Nearby, rows: Ints, to_rare: Floats, store: Ints) -> Ints:
        return np.union1d(store, rows[_mistaken(nearby, rows, to_rare, store)])

    def kept(self, nearby: Nearby, codes: Ints, rarest: int) -> Bools:
        kept = super().kept(nearby, codes, rarest)
        rows = np.flatnonzero(kept)
        left = Nearby(nearby.metric, rows_of(nearby.values, rows))
        kept[rows[np.concatenate(tomek_links(left, size_ranks(codes[rows])))]] = False
        return np.asarray(kept | (codes == rarest))
