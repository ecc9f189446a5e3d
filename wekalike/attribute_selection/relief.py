"""ReliefF: an attribute is good if it tells a row from its near neighbours of other classes."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from wekalike.attribute_selection.base import AttributeEvaluator
from wekalike.attribute_selection.gaps import Gaps, Nearest, gaps_of
from wekalike.core import Capabilities, option
from wekalike.data import Floats, Instances, Ints
from wekalike.data.magnitudes import refuse_huge
from wekalike.javacompat import Random, exp, ordered_sum, weka_argsort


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
        count, gaps = len(data), gaps_of(data)
        rows = np.arange(count)
        if 0 <= self.sample_size < count:
            random = Random(self.seed)
            rows = np.array(
                [abs(random.next_seed()) % count for _ in range(self.sample_size)], np.intp
            )
        sampled, rows = len(rows), rows[~np.isnan(data.class_values[rows])]
        if data.header.class_attribute.is_nominal:
            return np.asarray(self._by_class(data, gaps, rows) * (1 / max(sampled, 1)))
        both, of_attribute = self._by_value(data, gaps, rows)
        of_class = of_attribute[data.header.class_column]
        with np.errstate(invalid="ignore", divide="ignore"):
            merits = both / of_class - (of_attribute - both) / (sampled - of_class)
        return np.where(np.isfinite(merits), merits, 0.0)

    def _by_class(self, data: Instances, gaps: Gaps, rows: Ints) -> Floats:
        """The totals, added in Weka's order, since rounding decides ties."""
        totals, classes = np.zeros(len(data.attributes)), data.class_codes
        priors = data.class_counts() / len(data)
        groups = [np.flatnonzero(classes == label) for label in np.flatnonzero(priors)]
        for block, nearest in gaps.nearest(rows, groups, self.num_neighbours):
            found, weights, factors = self._hits_and_misses(classes[block], priors, nearest)
            sizes = np.ones_like(weights)
            if not self.weight_by_distance:
                # Dividing by the number of neighbours rounds otherwise than multiplying by a share.
                sizes, weights = np.rint(1 / np.where(weights > 0, weights, 1)), np.sign(weights)
            own = np.repeat(block, len(found) // max(len(block), 1))
            for columns, pairs, gap in gaps.of_pairs(own, found):
                np.add.at(totals, columns, gap * weights[pairs] / sizes[pairs] * factors[pairs])
        return totals

    def _hits_and_misses(
        self, classes: Ints, priors: Floats, nearest: list[Nearest]
    ) -> list[NDArray[Any]]:
        """Row after row: its neighbours, those of its class first; their weights; their factors."""
        parts = []
        for label, found in zip(np.flatnonzero(priors).tolist(), nearest, strict=True):
            others = np.where(classes == label, 1.0, 1 - priors[classes])
            share = priors[label] / others if len(priors) > 2 else 1.0
            factor = np.where(classes == label, -1.0, share)[:, None]
            parts.append(np.broadcast_arrays(*self._weighted(*found), factor))
        columns = [np.hstack(each) for each in zip(*parts, strict=True)]
        hits_first = np.argsort(columns[2] > 0, axis=1, kind="stable")
        return [np.take_along_axis(each, hits_first, 1).ravel() for each in columns]

    def _by_value(self, data: Instances, gaps: Gaps, rows: Ints) -> tuple[Floats, Floats]:
        """Each attribute's weighted gaps: times those of the class, and alone."""
        both, alone = np.zeros((2, len(data.attributes)))
        for block, (nearest,) in gaps.nearest(rows, [np.arange(len(data))], self.num_neighbours):
            neighbours, weights = self._weighted(*nearest)
            own, found = np.repeat(block, neighbours.shape[1]), neighbours.ravel()
            of_class = gaps.of(data.header.class_column, own, found)
            for columns, pairs, gap in gaps.of_pairs(own, found):
                np.add.at(both, columns, gap * of_class[pairs] * weights.ravel()[pairs])
                np.add.at(alone, columns, gap * weights.ravel()[pairs])
        return both, alone

    def _weighted(self, neighbours: Ints, kept: Floats) -> tuple[Ints, Floats]:
        """Each row's neighbours at these distances, and their weights, which add up to 1."""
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
