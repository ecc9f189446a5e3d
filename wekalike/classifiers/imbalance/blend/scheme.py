"""RareClassBlend: trees, kernel machines, networks and densities, blended for one class."""

from collections.abc import Callable
from functools import partial

import numpy as np

from wekalike.classifiers.imbalance.blend import machines
from wekalike.classifiers.imbalance.blend.densities import discriminants
from wekalike.classifiers.imbalance.blend.networks import fold_networks
from wekalike.classifiers.imbalance.blend.points import PointCoding, PointModel, PointScorer, Sample
from wekalike.classifiers.imbalance.blend.slanted import slanted_forest
from wekalike.classifiers.imbalance.rare_class import (
    Blender,
    blend_shares,
    blend_text,
    smooth_threshold,
)
from wekalike.classifiers.imbalance.threshold import Threshold
from wekalike.core import Model
from wekalike.core.parallel import parallel_map
from wekalike.data import Attribute, Floats, Header, Instances
from wekalike.errors import DataError, warn
from wekalike.evaluation.measures import find_measure
from wekalike.evaluation.protocols import fold_splits
from wekalike.javacompat import Random

Members = dict[str, tuple[Model, Floats]]
_MOST_COORDINATES = 600
# The members that learn from points do better than these, where they can be built.
_STAND_INS = ("random forest", "Bayesian networks")
_ROWS_FOR_LARGE_TREES = 2000


class RareClassBlendModel(Model):
    """The members tell the rare class from the rest, and `others` shares out the rest."""

    names: tuple[str, ...]
    members: tuple[Model, ...]
    shares: Floats
    others: Model | None
    threshold: Threshold
    metric: str

    def distribution(self, data: Instances) -> Floats:
        label = self.threshold.label
        two = _one_against_rest(data, label).hide_class()
        pairs = zip(self.shares, self.members, strict=True)
        chance = sum(share * member.distribution(two)[:, 1] for share, member in pairs)
        rest = np.ones((len(data), data.header.num_classes))
        if self.others:
            rest = self.others.distribution(data).clip(0) + 1e-9
        rest[:, label] = 0
        blend = rest * ((1 - chance) / np.maximum(rest.sum(axis=1), 1e-9))[:, None]
        blend[:, label] = chance
        return self.threshold.apply(blend.clip(0, 1))

    def describe(self, header: Header) -> str:
        parts = self.names, self.shares, self.threshold, self.metric
        return f"RareClassBlend {blend_text(header, *parts)}"


def _one_against_rest(data: Instances, label: int) -> Instances:
    column = data.header.class_column
    target = Attribute.nominal(data.header.names[column], ("other", "rare"))
    return data.with_columns({column: data.class_codes == label}, {column: target})


class RareClassBlend(Blender, name="wekalike.classifiers.RareClassBlend"):
    """The best default for a rare class: many unlike models, blended, with a tuned threshold.

    The members are extra trees with slanted tests, three kinds of kernel machine, neural networks,
    quadratic discriminants, gradient boosting, logistic regression and naive Bayes. Each scores
    training rows that it has not seen. Those scores set the members' weights, by least squared
    error, and the threshold.

    With more than two classes, a random forest chooses among those that are not the rare one.
    """

    def build(self, data: Instances) -> RareClassBlendModel:
        label, candidates = data.positive_class(self.positive), self.candidates()
        if not (data.weights > 0).any():
            raise DataError("RareClassBlend needs a row whose weight is above 0.")
        data = data.take(data.weights > 0)
        two, rest = _one_against_rest(data, label), data.take(data.class_codes != label)
        built = self._point_members(two)
        spared = [*_STAND_INS, *["boosted large trees"] * (len(data) < _ROWS_FOR_LARGE_TREES)]
        wanted = {k: v for k, v in candidates.items() if not (built and k in spared)}
        for name, (fitted, scores) in self.built(wanted, two).items():
            built[name] = fitted.model, scores[:, 1]
        names, (members, chances) = list(built), zip(*built.values(), strict=True)
        held = np.array(chances)
        shares = blend_shares(np.stack([1 - held, held], axis=2), two)
        rare, kept = two.class_codes == 1, np.flatnonzero(shares)
        cut = smooth_threshold(shares @ held, rare, data.weights, find_measure(self.metric))
        has_others = data.header.num_classes > 2 and len(rest)
        return RareClassBlendModel(
            tuple(names[i] for i in kept),
            tuple(members[i] for i in kept),
            shares[kept],
            candidates["random forest"].fit(rest).model if has_others else None,
            Threshold(label, cut),
            self.metric,
        )

    def _point_members(self, data: Instances) -> Members:
        """Each member that learns from points, with its held-out chances; none if they cannot."""
        if data.class_counts().min() < 2 or not (coding := _coding(data)):
            return {}
        sample = Sample(
            coding.apply(data), data.class_codes == 1, data.weights / data.weights.mean()
        )
        tests = [test for _, test in fold_splits(data, min(self.num_folds, len(data)), self.seed)]
        forest, held = slanted_forest(sample, 2 * self.num_iterations, Random(self.seed))
        relevance = np.bincount(coding.columns, forest.gains).astype(float)[coding.columns]
        fits: dict[str, Callable[[], tuple[PointScorer, Floats]]] = {
            "slanted extra trees": lambda: (forest, held),
            "Gaussian kernel": partial(machines.gaussian_machines, sample, self.numpy_random()),
            "whitened kernel": partial(machines.whitened_machines, sample, self.numpy_random()),
            "focused kernel": partial(
                machines.focused_machines, sample, relevance, self.numpy_random()
            ),
            "neural networks": partial(fold_networks, sample, tests, self.numpy_random()),
            "quadratic discriminants": partial(discriminants, sample),
        }
        results = zip(fits, parallel_map(lambda fit: fit(), list(fits.values())), strict=True)
        return {name: (PointModel(coding, scorer), held) for name, (scorer, held) in results}


def _coding(data: Instances) -> PointCoding | None:
    """None if no input varies, or so many that points would cost too much and tell too little."""
    coding = PointCoding.fit(data, _MOST_COORDINATES)
    if coding is None:
        warn(
            f"The inputs have over {_MOST_COORDINATES} numbers and labels, so RareClassBlend uses "
            "only RareClassEnsemble's members."
        )
    return coding if coding and len(coding.columns) else None
