"""How well a node's parents explain it: the five local scores."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, cached_property

import numpy as np

from wekalike.classifiers.bayes.net import _counting
from wekalike.classifiers.bayes.net.counts import CodedData, check_table_size
from wekalike.data import Floats, Instances
from wekalike.errors import OptionError
from wekalike.javacompat import ln_gamma
from wekalike.monitor import checkpoint

SCORES = ("BAYES", "BDeu", "MDL", "ENTROPY", "AIC")

# The kernel's codes. The other three scores are the entropy less a penalty.
_KINDS = {"BAYES": 0, "BDeu": 1}
_ENTROPY = 2

# A larger table is mostly empty, so only the rows that occur are scored. An empty row adds
# nothing but rounding error.
_DENSE_CELLS = 1 << 22

# For a node and its parents: the score with each further parent, and with None.
_Results = dict[tuple[int, tuple[int, ...]], dict[int | None, float]]


@cache
def _ln_gamma_of_halves(bits: int) -> Floats:
    return ln_gamma(np.maximum(np.arange(1 << bits), 1) / 2)


class _Shared:
    """What all scores of one data set share: the counter, and each kind's results so far."""

    def __init__(self, data: Instances) -> None:
        self.coded, self.rows = data.derived(CodedData), len(data)
        self.results: dict[str, _Results] = {kind: defaultdict(dict) for kind in SCORES}

    @cached_property
    def tally(self) -> _counting.Tally:
        """Made on first use: the default search, for one parent, scores nothing."""
        halves = _ln_gamma_of_halves((2 * self.rows + max(self.coded.sizes)).bit_length())
        return _counting.Tally(self.coded.columns, halves)


class LocalScore:
    """Scores a node given its parents, on the data that a search receives. Higher is better.

    `kind` is BAYES, BDeu, MDL, ENTROPY or AIC, and a network's score is the sum over its nodes.
    As in Weka, the scores count rows and ignore their weights. Results are remembered.
    """

    def __init__(self, data: Instances, kind: str = "BAYES") -> None:
        if kind not in SCORES:
            raise OptionError(f"A local score is one of {', '.join(SCORES)}, not {kind!r}.")
        self.kind = kind
        self._code = _KINDS.get(kind, _ENTROPY)
        self._coded, self._shared = data.derived(CodedData), data.derived(_Shared)
        self._results = self._shared.results[kind]
        self._examples = len(data)

    def __call__(self, node: int, parents: Sequence[int] = ()) -> float:
        known = self._results[node, tuple(parents)]
        if None not in known:
            # The last parent may have been tried as a candidate, which gives the same bits.
            tried = self._results.get((node, tuple(parents[:-1])), {})
            if len(parents) and parents[-1] in tried:
                self._coded.shape(node, parents)
                return tried[parents[-1]]
            self._work_out(known, node, parents, [])
        return known[None]

    def with_each(self, node: int, parents: Sequence[int], candidates: Sequence[int]) -> Floats:
        """The node's score with each candidate as one more parent. Faster than one by one."""
        known = self._results[node, tuple(parents)]
        if new := [extra for extra in candidates if extra not in known]:
            self._work_out(known, node, parents, new)
        return np.array([known[extra] for extra in candidates])

    def _work_out(
        self, known: dict[int | None, float], node: int, parents: Sequence[int], extras: list[int]
    ) -> None:
        checkpoint()
        (rows, size), sizes = self._coded.shape(node, parents), self._coded.sizes
        if rows * size > _DENSE_CELLS and None not in known:
            known[None] = self._sparse_score(node, parents, None)
        if extras:
            self._coded.size(min(extras))
            self._coded.size(max(extras))
        most = _DENSE_CELLS // (rows * size)
        large = [extra for extra in extras if sizes[extra] > most]
        small = [extra for extra in extras if sizes[extra] <= most] if large else extras
        if most:
            scores = np.empty(len(small) + 1)
            self._shared.tally.score_extras(
                self._code, (*parents, node), rows * size, np.array(small, np.intp), scores
            )
            if self.kind in ("MDL", "AIC"):
                heights = rows * np.array([*(sizes[extra] for extra in small), 1], dtype=float)
                scores -= _penalty(self.kind, heights, size, self._examples)
            known.update(zip([*small, None], scores.tolist(), strict=True))
        for extra in large:
            known[extra] = self._sparse_score(node, parents, extra)

    def _sparse_score(self, node: int, parents: Sequence[int], extra: int | None) -> float:
        """Score a table that may be past the limit, since it may never have to be built."""
        coded, size = self._coded, self._coded.sizes[node]
        row = coded.columns.cells((*parents, node)).astype(np.int64) // size
        if extra is not None:
            row, parents = row * coded.sizes[extra] + coded.codes[extra], (*parents, extra)
        seen, row = np.unique(row, return_inverse=True)
        check_table_size(coded.header, node, parents, len(seen) * size)
        cells, rows = (
            (row * size + coded.codes[node]).astype(np.int32),
            math.prod(map(coded.size, parents)),
        )
        score = self._shared.tally.score(self._code, cells, len(seen) * size, size, rows)
        return float(score - _penalty(self.kind, rows, size, self._examples))


def _penalty(kind: str, rows: float | Floats, size: int, examples: int) -> float | Floats:
    """What a table of `rows` x `size` cells costs."""
    if kind == "MDL":
        return 0.5 * rows * (size - 1) * math.log(max(examples, 1))
    return rows * (size - 1.0) if kind == "AIC" else 0.0


def reported_scores(
    tables: Sequence[Floats], priors: Sequence[float], examples: int
) -> dict[str, float]:
    """The figures of Weka's report, which scores the smoothed counts and not the data."""
    names, totals = ("Bayes", "BDeu", "MDL", "ENTROPY", "AIC"), np.zeros(5)
    for table, alpha in zip(tables, priors, strict=True):
        if not table.all():
            return dict.fromkeys(names, math.nan)
        _counting.add_reported_scores(table, alpha, totals)
        totals -= np.array([_penalty(name, len(table), table.shape[1], examples) for name in names])
    return dict(zip(names, totals.tolist(), strict=True))
