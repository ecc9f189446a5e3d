"""One good recipe from each family of methods for a rare class, set up for a goal."""

import re

from wekalike.classifiers.imbalance.anomaly import AnomalyDetector
from wekalike.classifiers.imbalance.blend.scheme import RareClassBlend
from wekalike.classifiers.imbalance.calibration import CalibratedClassifier
from wekalike.classifiers.imbalance.cost_sensitive import INVERSE_PRIOR, CostSensitiveClassifier
from wekalike.classifiers.imbalance.ensembles import BalancedRandomForest, CalibratedAdaBoost
from wekalike.classifiers.imbalance.threshold import ThresholdSelector
from wekalike.classifiers.imbalance.tuned_networks import EnsBNOpt
from wekalike.classifiers.meta.filtered import FilteredClassifier
from wekalike.core import Classifier, Filter, parse
from wekalike.data import Instances
from wekalike.evaluation.measures import Measure
from wekalike.filters.instance.balance import RandomUnderSampler
from wekalike.filters.instance.smote import SMOTE

NOTHING = "doing nothing"
_MOST_SMOTE_PERCENT = 500
_ENSEMBLES = (
    "SelfPacedEnsemble",
    "EasyEnsemble --rounds 10",
    "RUSBoost",
    "SMOTEBoost",
    "SMOTEBagging",
)
_SAMPLERS = (
    *("SMOTEENN", "SafeLevelSMOTE", "KMeansSMOTE -N 20 --share 0.2", "EditedNearestNeighbours"),
    *("NeighbourhoodCleaningRule", "OneSidedSelection", "CondensedNearestNeighbour"),
    "NearMiss --variant 3",
)


def recipes(
    base: Classifier, data: Instances, positive: int, goal: Measure
) -> dict[str, Classifier]:
    """The candidates by label. The first is `base` as it is, and the likeliest come early."""
    label, counts = data.header.class_attribute.labels[positive], data.class_counts()
    costs, metric = _costs(goal), goal.name if goal.of_counts else None
    percent = min(max(round(100 * (counts.max() / counts[positive] - 1)), 100), _MOST_SMOTE_PERCENT)
    smote = SMOTE(class_value=str(positive + 1), percentage=percent)
    calibrated: Classifier = CalibratedClassifier(out_of_bag=True, classifier=base)
    if metric:
        calibrated = ThresholdSelector(costs=costs, positive=label, classifier=calibrated)
    candidates = {
        NOTHING: base,
        "tuned threshold": _tuned(base, label, metric) if metric else None,
        "SMOTE": FilteredClassifier(filter=smote, classifier=base),
        "undersampling": FilteredClassifier(filter=RandomUnderSampler(), classifier=base),
        "cost weights": CostSensitiveClassifier(
            costs=costs, positive=None if costs == INVERSE_PRIOR else label, classifier=base
        ),
        "BalancedRandomForest": BalancedRandomForest(),
        "RareClassBlend": RareClassBlend(metric=metric or "f1", positive=label),
        "calibration": calibrated,
        "calibrated AdaBoost": CalibratedAdaBoost(num_iterations=20, costs=costs, positive=label),
        "anomaly detector": AnomalyDetector(),
        "EnsBNOpt": EnsBNOpt(metric=metric, positive=label),
        **{spec.split()[0]: parse(spec, Classifier) for spec in _ENSEMBLES},
        **{
            spec.split()[0]: FilteredClassifier(filter=parse(spec, Filter), classifier=base)
            for spec in _SAMPLERS
        },
    }
    return {name: scheme for name, scheme in candidates.items() if scheme is not None}


def deployed(scheme: Classifier, label: str, goal: Measure) -> Classifier:
    """The scheme to use. Recall at a false positive rate only ranks, so it needs its threshold."""
    is_tuned = scheme.settings().get("metric") == goal.name
    if not goal.name.startswith("recall@") or is_tuned:
        return scheme
    return _tuned(scheme, label, goal.name)


def _tuned(scheme: Classifier, label: str, metric: str) -> Classifier:
    return ThresholdSelector(
        metric=metric,
        positive=label,
        out_of_bag=True,
        evaluation_mode=0,
        num_x_val_folds=5,
        classifier=scheme,
    )


def _costs(goal: Measure) -> str:
    """The costs that suit a goal. The best threshold for F1 is half of that F1, so about 1/3."""
    if goal.name.startswith("cost="):
        return goal.name.removeprefix("cost=")
    if goal.name in ("accuracy", "cost"):
        return "1:1"
    return "1:2" if re.fullmatch(r"f[\d.]+|mcc", goal.name) else INVERSE_PRIOR
