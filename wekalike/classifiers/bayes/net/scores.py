"""How well a node's parents explain it: the five local scores."""

import math
from collections.abc import Sequence
from functools import cache

import numpy as np

from wekalike.classifiers.bayes.net import _counting
from wekalike.classifiers.bayes.net.counts import CodedData, Codes, check_table_size
from wekalike.data import Floats, Instances, Ints
from wekalike.errors import OptionError
from wekalike.javacompat import ln_gamma, log, ordered_sum

SCORES = ("BAYES", "BDeu", "MDL", "ENTROPY", "AIC")

# The kernel's codes. The other three scores are the entropy less a penalty.
_KINDS = {"BAYES": 0, "BDeu": 1}
_ENTROPY = 2

# A larger table is mostly empty, so only the rows that occur are scored. An empty row adds
# nothing but rounding error.
_DENSE_CELLS = 1 << 22


@cache
def _ln_gamma_of_halves(bits: int) -> Floats:
    return ln_gamma(np.maximum(np.arange(1 << bits), 1) / 2)


class _Tallies:
    """What all scores of one data set share, with every result so far."""

    def __init__(self, data: Instances) -> None:
        self.coded = coded = data.derived(CodedData)
        # Any value would give the same counts. The commonest leaves the fewest rows to read.
        sample = coded.codes[:, :: len(coded) // 256 + 1]
        self.usual = np.array([np.bincount(row, minlength=1).argmax() for row in sample], np.intp)
        self.unusual, self.lengths = np.empty_like(coded.codes), np.empty_like(self.usual)
        _counting.list_unusual(coded.codes, self.usual, self.unusual, self.lengths)
        self.halves = _ln_gamma_of_halves((2 * len(coded) + max(coded.sizes)).bit_length())
        self.scores: dict[tuple[str, int, tuple[int, ...]], float] = {}
        self.extended: dict[tuple[str, int, tuple[int, ...]], Floats] = {}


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
        self._shared = data.derived(_Tallies)
        self._coded = self._shared.coded

    def __call__(self, node: int, parents: Sequence[int] = ()) -> float:
        key, known = (self.kind, node, tuple(parents)), self._shared.scores
        if key not in known:
            rows, size = self._coded.shape(node, parents)
            known[key] = self._score(self._coded.cells(node, parents), rows, size)
        return known[key]

    def with_each(self, node: int, parents: Sequence[int], candidates: Sequence[int]) -> Floats:
        """The node's score with each candidate as one more parent. Faster than one by one."""
        self._coded.check_nodes(candidates)
        key, extras = (self.kind, node, tuple(parents)), np.array(candidates, dtype=np.intp)
        known = self._shared.extended.get(key)
        if known is None:
            known = self._shared.extended[key] = np.full(len(self._coded.sizes), np.nan)
        if len(new := extras[np.isnan(known[extras])]):
            rows, size = self._coded.shape(node, parents)
            small = self._coded.size_array[new] * (rows * size) <= _DENSE_CELLS
            if small.any():
                known[new[small]] = self._dense_scores(node, parents, rows, new[small])
            for extra in new[~small].tolist():
                known[extra] = self._sparse_score(node, [*parents, extra])
        return known[extras]

    def _score(self, cells: Codes, rows: int, size: int) -> float:
        if rows * size <= _DENSE_CELLS:
            return self._table_score(cells, rows, rows, size)
        seen, row = np.unique(cells // size, return_inverse=True)
        return self._table_score(
            (row * size + cells % size).astype(np.int32), len(seen), rows, size
        )

    def _sparse_score(self, node: int, parents: list[int]) -> float:
        """Score a table that may be past the limit, since it may never have to be built."""
        coded, size = self._coded, self._coded.sizes[node]
        row = (coded.cells(node, parents[:-1]) // size).astype(np.int64) * coded.sizes[parents[-1]]
        seen, row = np.unique(row + coded.codes[parents[-1]], return_inverse=True)
        check_table_size(coded.header, node, parents, len(seen) * size)
        cells = (row * size + coded.codes[node]).astype(np.int32)
        return self._table_score(cells, len(seen), math.prod(coded.sizes[p] for p in parents), size)

    def _table_score(self, cells: Codes, stored_rows: int, rows: int, size: int) -> float:
        table = np.zeros(stored_rows * size, dtype=np.int32)
        _counting.count(cells, table)
        halves = self._shared.halves
        score = _counting.table_score(table, len(table), 1, size, self._code, rows, halves)
        return float(score - _penalty(self.kind, rows, size, len(cells)))

    def _dense_scores(self, node: int, parents: Sequence[int], rows: int, extras: Ints) -> Floats:
        coded, shared, size = self._coded, self._shared, self._coded.sizes[node]
        cells, whole = coded.cells(node, parents), np.zeros(rows * size, dtype=np.int32)
        _counting.count(cells, whole)
        parts, scores = coded.size_array[extras], np.empty(len(extras))
        scratch = np.empty(len(whole) * parts.max(), dtype=np.int32)
        columns = coded.codes, coded.size_array, shared.usual, shared.unusual, shared.lengths
        _counting.score_extras(
            *columns, cells, whole, size, extras, self._code, shared.halves, scratch, scores
        )
        return scores - _penalty(self.kind, rows * parts, size, len(cells))


def _penalty(kind: str, rows: int | Ints, size: int, examples: int) -> float | Floats:
    """What a table of `rows` x `size` cells costs."""
    if kind == "MDL":
        return 0.5 * rows * (size - 1) * math.log(max(examples, 1))
    return rows * (size - 1.0) if kind == "AIC" else 0.0


def reported_scores(
    tables: Sequence[Floats], priors: Sequence[float], examples: int
) -> dict[str, float]:
    """The figures of Weka's report, which scores the smoothed counts and not the data."""
    totals = dict.fromkeys(("Bayes", "BDeu", "MDL", "ENTROPY", "AIC"), 0.0)
    if not all(table.min() > 0 for table in tables):
        return dict.fromkeys(totals, math.nan)
    for table, alpha in zip(tables, priors, strict=True):
        for name, rows in _row_scores(table, alpha).items():
            total = ordered_sum(np.concatenate([[totals[name]], rows]))
            totals[name] = total - _penalty(name, len(table), table.shape[1], examples)
    return totals


def _row_scores(table: Floats, alpha: float) -> dict[str, Floats]:
    (rows, size), sums = table.shape, ordered_sum(table, axis=1)
    # Most cells of a large table hold only the prior count.
    filled, least = table > table.min(), table.min()
    gammas = np.full(table.shape, ln_gamma(least))
    gammas[filled] = ln_gamma(table[filled])
    fit = ordered_sum(gammas, axis=1) - ln_gamma(sums)
    entropy = ordered_sum(table * log(table / sums[:, None]), axis=1)
    return {
        "Bayes": fit - size * ln_gamma(alpha) + ln_gamma(size * alpha) if alpha else fit,
        "BDeu": fit - size * ln_gamma(1 / (size * rows)) + ln_gamma(1 / rows),
        **dict.fromkeys(("MDL", "ENTROPY", "AIC"), entropy),
    }
