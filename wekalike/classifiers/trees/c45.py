"""What J48 and PART share: C4.5's options, its majority rule and the text of a leaf."""

from typing import Any, NamedTuple

import numpy as np

from wekalike.classifiers.trees._quinlan import C45Grower
from wekalike.classifiers.trees.columns import Ranked
from wekalike.core import Capabilities, Classifier, Model, option
from wekalike.data import Floats, Instances, Ints, fold_rows, stratified_order
from wekalike.errors import OptionError, warn
from wekalike.javacompat import Random, fixed, java_double, java_float, round_to
from wekalike.javacompat.arithmetic import NEAR


class C45Rules(NamedTuple):
    """The settings of a `C45Grower`. `z` is the normal quantile of 1 - `confidence`."""

    least: int
    binary: bool
    mdl: bool
    actual_cuts: bool
    slack: float
    confidence: float
    z: float


def majority(counts: Floats) -> Ints:
    """The class of each row of weights. A later class must lead by more than the tolerance."""
    best, most = np.zeros(len(counts), dtype=np.intp), np.zeros(len(counts))
    for label, column in enumerate(counts.T):
        leads = column - most > NEAR
        best[leads], most[leads] = label, column[leads]
    return best


def leaf_text(label: str, weight: float, errors: float) -> str:
    shown = (weight, errors) if errors > NEAR else (weight,)
    return f"{label} ({'/'.join(java_double(round_to(x, 2)) for x in shown)})"


class C45Model(Model):
    """`binary` says that the model has only two-way tests, whose thresholds print in full."""

    binary: bool

    def predict(self, data: Instances) -> Floats:
        return majority(self.distribution(data)).astype(float)

    def threshold_text(self, threshold: float) -> str:
        return java_double(threshold) if self.binary else fixed(threshold, 6)


def _probability(value: float) -> float:
    if not 0 < value < 1 or not 0 < np.float32(value) < 1:
        raise ValueError(f"must lie between 0 and 1, not {value}")
    return value


def _holds_out(scheme: Any) -> bool:
    return bool(scheme.reduced_error_pruning)


class C45(Classifier):
    """Base of the schemes that choose tests by gain ratio."""

    capabilities = Capabilities(weights=True, min_rows=0)

    unpruned: bool = option("-U", "Do not prune.", default=False)
    confidence_factor: float = option(
        "-C",
        "Confidence of the error estimate. A smaller value prunes more.",
        default=0.25,
        convert=_probability,
        show=java_float,
        when=lambda scheme: not (scheme.unpruned or scheme.reduced_error_pruning),
    )
    min_num_obj: int = option(
        "-M", "A test needs two branches with at least this weight of rows.", default=2
    )
    reduced_error_pruning: bool = option(
        "-R", "Prune by the errors on held-out rows.", default=False
    )
    num_folds: int = option(
        "-N", "With -R, hold out one of this many folds.", default=3, min=2, when=_holds_out
    )
    seed: int = option("-Q", "With -R, seed of the shuffle.", default=1, when=_holds_out)
    binary_splits: bool = option("-B", "Test one label against the rest.", default=False)
    use_mdl_correction: bool = option(
        "-J",
        "Do not charge a numeric attribute for its number of possible cuts.",
        default=True,
        gui="useMDLcorrection",
    )
    do_not_make_split_point_actual_value: bool = option(
        "-doNotMakeSplitPointActualValue",
        "Leave each cut midway between two values, not at a value in the data.",
        default=False,
    )

    def validate(self) -> None:
        holds_out = self.reduced_error_pruning
        if self.unpruned and holds_out:
            raise OptionError(f"{self.short_name()}: -U turns pruning off. Leave out -U or -R.")
        if self.confidence_factor != 0.25 and (self.unpruned or holds_out):
            flag = "-U" if self.unpruned else "-R"
            raise OptionError(f"{self.short_name()}: -C has no effect with {flag}. Leave one out.")
        if not holds_out and self.num_folds != 3:
            raise OptionError(f"{self.short_name()}: -N has no effect without -R. Add it.")

    def grower(self, columns: Ranked) -> C45Grower:
        from statistics import NormalDist

        # Weka keeps the confidence in 32 bits.
        confidence = np.float32(self.confidence_factor)
        if confidence > 0.5:
            warn(f"{self.short_name()}: with -C above 0.5, pruning goes by the training errors.")
        level = float(np.float32(1) - confidence)
        rules = C45Rules(
            self.min_num_obj,
            self.binary_splits,
            self.use_mdl_correction,
            not self.do_not_make_split_point_actual_value,
            # -R crashes in Weka 3.9.7, so it follows 3.6, which lowers cuts with a tolerance.
            NEAR if self.reduced_error_pruning else 0.0,
            float(confidence),
            NormalDist().inv_cdf(min(level, 1 - 1e-16)),
        )
        return C45Grower(columns, rules)

    def growing_and_held_rows(self, data: Instances, shuffle: bool) -> tuple[Ints, Ints]:
        known = np.flatnonzero(data.class_codes >= 0)
        if not self.reduced_error_pruning:
            return known, known[:0]
        random = Random(self.seed)
        order = known[
            stratified_order(data.labelled(), self.num_folds, random if shuffle else None)
        ]
        return fold_rows(order, self.num_folds, self.num_folds - 1, random)
