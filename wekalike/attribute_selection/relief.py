"""ReliefF: an attribute is good if it tells a row from its near neighbours of other classes."""

import numpy as np

from wekalike.attribute_selection.base import AttributeEvaluator
from wekalike.core import Capabilities, option
from wekalike.data import Floats, Instances, Ints
from wekalike.data.magnitudes import refuse_huge
from wekalike.javacompat import Random, exp, ordered_sum, weka_argsort

# Rows are compared in blocks of about this many pairs.
_PAIRS = 1 << 21


class ReliefFAttributeEval(AttributeEvaluator, name="weka.attributeSelection.ReliefFAttributeEval"):
    """Reward an attribute for differing between near rows of unlike class, and not of like class.

    Unlike the other evaluators of single attributes, this notices attributes that matter only
    together. A numeric class is handled by RReliefF.
    """

    capabilities = Capabilities(numeric_class=True, unlabelled=True)

    weight_by_distance: bool = option("-W", "Let nearer neighbours count for more.", default=False)
    sample_size: int = option("-M", "The number of rows to sample; -1 for all.", default=-1)
    seed: int = option("-D", "Seed of that sample.", default=1)
    num_neighbours: int = option("-K", "Neighbours of each class.", default=10, min=1)
    sigma: int = option(
        "-A",
        "With -W, the rank by which a neighbour's weight has fallen to 1/e.",
        default=2,
        min=1,
        when=lambda scheme: scheme.weight_by_distance or scheme.sigma != 2,
    )

    def build(self, data: Instances) -> Floats:
        refuse_huge(data, self.short_name(), squared=False)
        count, gaps = len(data), _Gaps(data)
        rows = np.arange(count)
        if 0 <= self.sample_size < count:
            random = Random(self.seed)
            rows = np.array(
                [abs(random.next_seed()) % count for _ in range(self.sample_size)], np.intp
            )
        sampled, rows = len(rows), rows[~np.isnan(data.class_values[rows])]
        blocks = np.array_split(rows, len(rows) * count // _PAIRS + 1)
        if data.header.class_attribute.is_nominal:
            total = np.zeros(len(data.attributes))
            for block in blocks:
                total = self._by_class(data, gaps, block, total)
            return np.asarray(total * (1 / max(sampled, 1)))
        both, of_attribute = np.sum([self._by_value(data, gaps, block) for block in blocks], 0)
        of_class = of_attribute[data.header.class_column]
        with np.errstate(invalid="ignore", divide="ignore"):
            merits = both / of_class - (of_attribute - both) / (sampled - of_class)
        return np.where(np.isfinite(merits), merits, 0.0)

    def _by_class(self, data: Instances, gaps: "_Gaps", rows: Ints, totals: Floats) -> Floats:
        """The totals once these rows are added, in Weka's order, since rounding decides ties."""
        classes, distances = data.class_codes, gaps.distances(rows)
        priors = data.class_counts() / len(data)
        parts = []
        for label in np.flatnonzero(priors).tolist():
            neighbours, weights = self._nearest(distances, np.flatnonzero(classes == label))
            others = np.where(classes[rows] == label, 1.0, 1 - priors[classes[rows]])
            share = priors[label] / others if len(priors) > 2 else 1.0
            factor = np.where(classes[rows] == label, -1.0, share)[:, None]
            parts.append(np.broadcast_arrays(neighbours, weights, factor))
        found, weights, factors = map(np.hstack, zip(*parts, strict=True))
        hits_first = np.argsort(factors > 0, axis=1, kind="stable")
        found, weights, factors = (
            np.take_along_axis(each, hits_first, 1) for each in (found, weights, factors)
        )
        sizes = np.ones_like(weights)
        if not self.weight_by_distance:
            # Dividing by the number of neighbours rounds otherwise than multiplying by a share.
            sizes, weights = np.rint(1 / np.where(weights > 0, weights, 1)), np.sign(weights)
        terms = (gaps.of(j, rows, found) * weights / sizes * factors for j in range(len(totals)))
        return np.array([ordered_sum(np.append(*pair)) for pair in zip(totals, terms, strict=True)])

    def _by_value(self, data: Instances, gaps: "_Gaps", rows: Ints) -> Floats:
        neighbours, weights = self._nearest(gaps.distances(rows), np.arange(len(data)))
        of_class = gaps.of(data.header.class_column, rows, neighbours)
        each = (gaps.of(j, rows, neighbours) * weights for j in range(len(data.attributes)))
        return np.array([((gap * of_class).sum(), gap.sum()) for gap in each]).T

    def _nearest(self, distances: Floats, among: Ints) -> tuple[Ints, Floats]:
        """Each row's nearest neighbours among some rows, and their weights, which add up to 1."""
        neighbours, kept = _least(distances, among, self.num_neighbours)
        if self.weight_by_distance:
            for found, row in zip(neighbours, kept, strict=True):
                order = weka_argsort(row[np.isfinite(row)])
                found[: len(order)] = found[order]
        ranks = np.arange(neighbours.shape[1])
        falling = exp(-((ranks / self.sigma) ** 2)) if self.weight_by_distance else 1.0
        weights = np.isfinite(kept) * falling
        return neighbours, weights / np.maximum(ordered_sum(weights, 1), 1.0)[:, None]

    def describe(self, data: Instances) -> str:
        influence = (
            "Exponentially decreasing (with distance) influence for\n"
            f"\tnearest neighbours. Sigma: {self.sigma}"
            if self.weight_by_distance
            else "Equal influence nearest neighbours"
        )
        return (
            "\tReliefF Ranking Filter\n"
            f"\tInstances sampled: {'all' if self.sample_size == -1 else self.sample_size}\n"
            f"\tNumber of nearest neighbours (k): {self.num_neighbours}\n\t{influence}\n"
        )


def _least(distances: Floats, among: Ints, count: int) -> tuple[Ints, Floats]:
    """Each row's nearest of `among` and their distances, which are infinite in unused places.

    Ties fall as in Weka, where a nearer row displaces the first of the farthest so far.
    """
    kept = np.full((len(distances), min(count, len(among))), np.inf)
    found, worst = np.zeros(kept.shape, np.intp), np.full(len(kept), np.inf)
    for row, column in zip(among.tolist(), distances.T[among], strict=True):
        if len(nearer := np.flatnonzero(column < worst)):
            places = kept[nearer].argmax(axis=1)
            found[nearer, places], kept[nearer, places] = row, column[nearer]
            worst[nearer] = kept[nearer].max(axis=1)
    return found, kept


class _Gaps:
    """How far two rows differ in one attribute, from 0 to 1."""

    def __init__(self, data: Instances) -> None:
        self.data = data
        low, high = np.fmin.reduce(data.values), np.fmax.reduce(data.values)
        scaled = (data.values - low) / np.where(high - low >= 1e-6, high - low, np.inf)
        self.values = np.where(
            [a.is_nominal for a in data.attributes], data.values, scaled
        ).T.copy()

    def of(self, index: int, rows: Ints, others: Ints) -> Floats:
        """Between each row and its row of `others`."""
        attribute, column = self.data.attributes[index], self.values[index]
        ours, theirs = column[rows, None], column[others]
        gaps = np.abs(ours - theirs)
        if attribute.is_nominal:
            gaps = np.minimum(gaps, 1.0)
        if np.isnan(column).any():
            known = np.nan_to_num(np.fmax(ours, theirs), nan=1.0)
            worst = np.where(known < 0.5, 1 - known, known)
            guess = 1 - 1 / max(len(attribute.labels), 1) if attribute.is_nominal else worst
            gaps = np.where(np.isnan(gaps), guess, gaps)
        return np.asarray(gaps)

    def distances(self, rows: Ints) -> Floats:
        """From each of these rows to every row; infinite to itself."""
        result, everyone = np.zeros((len(rows), len(self.data))), np.arange(len(self.data))[None]
        for j in self.data.header.inputs:
            result += self.of(j, rows, everyone)
        result[np.arange(len(rows)), rows] = np.inf
        return result
