"""Classifiers that correct a member's probabilities: by calibration, or for changed priors."""

import re

import numpy as np

from wekalike.classifiers.distributions import normalised
from wekalike.classifiers.imbalance.calibrators import Calibrator, IsotonicMap, SigmoidMap, log_odds
from wekalike.classifiers.imbalance.held_out import cross_validated_scores, out_of_bag_scores
from wekalike.classifiers.meta.filtered import FilteredModel
from wekalike.core import Capabilities, Classifier, Filter, Seeded, WrapperModel, nested, option
from wekalike.data import Floats, Header, Instances, data_random
from wekalike.errors import DataError
from wekalike.javacompat import parse_double

_ANY_LABELS = Capabilities.everything(
    no_class=False, numeric_class=False, unlabelled=False, min_rows=1
)


def _scores(distribution: Floats, label: int, in_log_odds: bool) -> Floats:
    return log_odds(distribution, label) if in_log_odds else distribution[:, label]


class CalibratedModel(WrapperModel):
    """There is one map for each class; for two classes, one for the second."""

    maps: tuple[Calibrator, ...]
    in_log_odds: bool
    method: str

    def distribution(self, data: Instances) -> Floats:
        inner = self.member.model.distribution(data)
        pairs = enumerate(self.maps, inner.shape[1] - len(self.maps))
        shares = [each.apply(_scores(inner, label, self.in_log_odds)) for label, each in pairs]
        if len(shares) < inner.shape[1]:
            shares.insert(0, 1 - shares[0])
        return normalised(np.column_stack(shares) * inner.any(axis=1, keepdims=True), inner)

    def describe(self, header: Header) -> str:
        labels = header.class_attribute.labels[-len(self.maps) :]
        lines = "".join(f"  {label}: {m}\n" for label, m in zip(labels, self.maps, strict=True))
        return f"Calibration: {self.method}\n{lines}\nClassifier Model\n{self.member.describe()}"


class CalibratedClassifier(Seeded, Classifier, name="wekalike.classifiers.CalibratedClassifier"):
    """Turn a classifier's scores into probabilities that come true as often as they say.

    The map is fitted to held-out rows, which no sampler inside the member touches, so it also
    undoes the shift that resampling causes. Each class is calibrated against the rest.
    """

    capabilities = _ANY_LABELS

    method: str = option(
        "--method",
        "Platt's sigmoid, or isotonic regression, which needs about a hundred rare rows.",
        default="platt",
        choices=("platt", "isotonic"),
    )
    num_folds: int = option("-X", "Folds that give the held-out scores.", default=5, min=2)
    out_of_bag: bool = option(
        "--out-of-bag", "Use out-of-bag scores, if the member has them.", default=False
    )
    log_odds: bool = option(
        "--log-odds",
        "Map log odds, not probabilities: for a member whose scores crowd at 0 and 1.",
        default=False,
    )
    classifier: Classifier = nested(
        "-W", "The classifier.", default="weka.classifiers.bayes.NaiveBayes", style="tail"
    )

    def build(self, data: Instances) -> CalibratedModel:
        member, source = self.classifier.fit_resampled(data, self.seed), "out-of-bag"
        held = out_of_bag_scores(member, data) if self.out_of_bag else None
        if held is None:
            held = cross_validated_scores(member, data, self.num_folds, self.seed)
            source = "cross-validated"
        rows = held.any(axis=1) if held.any() else slice(None)
        held, codes, weights = held[rows], data.class_codes[rows], data.weights[rows]
        fit = SigmoidMap.fit if self.method == "platt" else IsotonicMap.fit
        labels = [1] if held.shape[1] == 2 else range(held.shape[1])
        maps = tuple(fit(_scores(held, c, self.log_odds), codes == c, weights) for c in labels)
        kind = "log odds" if self.log_odds else "probabilities"
        return CalibratedModel(member, maps, self.log_odds, f"{self.method}, on {source} {kind} x")


class PriorCorrectedModel(FilteredModel):
    factors: Floats

    def distribution(self, data: Instances) -> Floats:
        inner = super().distribution(data)
        return normalised(inner * self.factors, inner)

    def describe(self, header: Header) -> str:
        pairs = zip(header.class_attribute.labels, self.factors, strict=True)
        lines = "".join(f"  {label}: {factor:.4f}\n" for label, factor in pairs)
        title = "Probabilities are multiplied by true share / trained share:"
        return f"{title}\n{lines}\n{super().describe(header)}"


def _shares(text: str) -> Floats:
    try:
        shares = np.array([parse_double(word) for word in re.split("[,:]", text)])
    except ValueError:
        shares = np.zeros(1)
    if not (np.isfinite(shares).all() and (shares > 0).all()):
        raise ValueError(f"must be a share above 0 for each class, such as 0.98,0.02, not {text!r}")
    return shares


class PriorCorrectedClassifier(
    Seeded, Classifier, name="wekalike.classifiers.PriorCorrectedClassifier"
):
    """Train on resampled rows, then shift the probabilities back to the true class shares.

    Each class's probability is multiplied by its true share over its share after the filter.
    For a file that was resampled beforehand, give the true shares with --priors.
    """

    capabilities = _ANY_LABELS

    filter: Filter = nested(
        "-F", "The sampler, with its options.", default="weka.filters.AllFilter"
    )
    priors: str | None = option(
        "--priors",
        "The true share of each class, such as 0.98,0.02; else those of the training rows.",
        default=None,
        convert=lambda text: text if len(_shares(text)) else None,
    )
    classifier: Classifier = nested(
        "-W", "The classifier.", default="weka.classifiers.bayes.NaiveBayes", style="tail"
    )

    def supports(self) -> Capabilities:
        member = self.classifier.supports()
        return self.capabilities.narrowed(self.filter.supports()).narrowed(member)

    def build(self, data: Instances) -> PriorCorrectedModel:
        true = data.class_weights() if self.priors is None else _shares(self.priors)
        if len(true) != data.header.num_classes:
            labels = ", ".join(data.header.class_attribute.labels)
            raise DataError(f"--priors needs one share for each class, in this order: {labels}.")
        transform, rows = self.filter.fit(self.filter.resampled(data, data_random(data, self.seed)))
        if rows.header.class_index is None or rows.header.num_classes != len(true):
            raise DataError(f"{self.filter.short_name()} changes the class. Use a sampler for -F.")
        trained = rows.class_weights() * true.sum()
        factors = np.divide(
            true * rows.weights.sum(), trained, np.ones(len(true)), where=trained > 0
        )
        return PriorCorrectedModel(
            self.classifier.fit_resampled(rows, self.seed), transform, factors
        )
