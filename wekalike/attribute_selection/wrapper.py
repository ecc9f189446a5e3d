"""Evaluators that ask a classifier how well it does with the attributes."""

import math
from collections.abc import Sequence
from typing import ClassVar

import numpy as np

from wekalike.attribute_selection.base import (
    AttributeEvaluator,
    Evaluator,
    Scorer,
    Subset,
    SubsetEvaluator,
)
from wekalike.core import Capabilities, Classifier, nested, option, parse
from wekalike.core.parallel import parallel_map
from wekalike.data import Floats, Header, Instances, cross_validation_rows, find_index
from wekalike.errors import CapabilityError
from wekalike.evaluation.evaluation import Evaluation
from wekalike.evaluation.protocols import cross_validate, evaluate, evaluate_splits
from wekalike.javacompat import Random, ordered_sum

_MOST_RUNS = 5
_TITLES = {
    "ACC": "classification accuracy",
    "RMSE": "RMSE",
    "MAE": "MAE",
    "F-MEAS": "F-measure",
    "AUC": "area under the ROC curve",
    "AUPRC": "area under the precision-recall curve",
    "CORR-COEFF": "correlation coefficient",
}
_BY_CLASS = ("F-MEAS", "AUC", "AUPRC")


class MeasuredByClassifier(Evaluator):
    """An evaluator whose merit is some measure of a classifier."""

    capabilities = Capabilities.everything(no_class=False, min_rows=1)

    classifier: Classifier = nested(
        "-B", "The classifier.", default="weka.classifiers.rules.ZeroR", style="tail"
    )
    evaluation_measure: str = option(
        "-E",
        "The measure; by default accuracy, or RMSE for a numeric class.",
        default="DEFAULT",
        choices=("DEFAULT", *_TITLES),
    )
    ir_class_value: str = option(
        "-IRClass",
        "The class label, or its number, for F-MEAS, AUC and AUPRC; else their weighted average.",
        default="",
        always=False,
        gui="IRClassValue",
    )

    def to_args(self) -> list[str]:
        """Weka names the classifier ahead of the options for testing it, and ends with its own."""
        args = super().to_args()
        own, rest = args[: args.index("-B")], self.classifier.to_args()
        place = own.index("-F") if isinstance(self, CrossValidating) else 0
        own[place:place] = "-B", self.classifier.name
        return [*own, "--", *rest] if rest or isinstance(self, CrossValidating) else own

    def supports(self) -> Capabilities:
        return self.capabilities.narrowed(self.classifier.supports())

    def measure(self, header: Header) -> str:
        """The measure that is used on this data."""
        nominal = header.class_attribute.is_nominal
        if self.evaluation_measure == "DEFAULT":
            return "ACC" if nominal else "RMSE"
        if self.evaluation_measure in (("CORR-COEFF",) if nominal else ("ACC", *_BY_CLASS)):
            raise CapabilityError(
                f"{self.short_name()}: -E {self.evaluation_measure} does not suit the "
                f"{header.class_attribute.type} class '{header.class_attribute.name}'. "
                "Choose another measure."
            )
        return self.evaluation_measure

    def positive_class(self, header: Header) -> int | None:
        """The label that `-IRClass` names, if the measure has use for one."""
        if not self.ir_class_value or self.measure(header) not in _BY_CLASS:
            return None
        return find_index(self.ir_class_value, header.class_attribute.labels, "class label")

    def scheme_lines(self) -> str:
        options = "".join(f"{word} " for word in self.classifier.to_args())
        return f"\tLearning scheme: {self.classifier.name}\n\tScheme options: {options}\n"

    def measure_line(self, header: Header) -> str:
        target, measure = header.class_attribute, self.measure(header)
        title = _TITLES[measure]
        if measure in _BY_CLASS:
            label = self.positive_class(header)
            title += " " if label is None else f" (class value: {target.labels[label]})"
        elif measure != "ACC" and target.is_nominal:
            title += " (probability estimates)"
        return f"\tSubset evaluation: {title}\n"


class CrossValidating(MeasuredByClassifier):
    """An evaluator that cross-validates its classifier."""

    flag_order: ClassVar[tuple[str, ...]] = ("-F", "-T", "-R", "-E", "-IRClass", "-B")

    folds: int = option("-F", "Folds of each cross-validation.", default=5, min=2)
    threshold: float = option(
        "-T",
        "Cross-validate again, up to 5 times, while the deviation over the mean is above this.",
        default=0.01,
    )
    seed: int = option("-R", "Seed of the folds.", default=1)

    def describe(self, data: Instances) -> str:
        return (
            f"\tWrapper Subset Evaluator\n{self.scheme_lines()}{self.measure_line(data.header)}"
            f"\tNumber of folds for accuracy estimation: {self.folds}\n"
        )


class WrapperSubsetEval(
    CrossValidating, SubsetEvaluator, name="weka.attributeSelection.WrapperSubsetEval"
):
    """Judge a subset by cross-validating a classifier on it."""

    def build(self, data: Instances) -> Scorer:
        return WrapperScorer(self, data)


class ClassifierScorer(Scorer):
    """Remembers its merits, as a search meets many subsets more than once."""

    def __init__(self, scheme: MeasuredByClassifier, data: Instances) -> None:
        self.classifier, self.data = scheme.classifier, data
        self.measure, self.label = scheme.measure(data.header), scheme.positive_class(data.header)
        self.known: dict[Subset, float] = {}

    def figure(self, columns: Sequence[int]) -> float:
        """The measure, or for accuracy the error rate, with these attributes and class."""
        raise NotImplementedError

    def merits(self, subsets: Sequence[Subset]) -> list[float]:
        return parallel_map(self.merit, subsets)

    def merit(self, subset: Subset) -> float:
        if subset not in self.known:
            x = self.figure((*subset, self.data.header.class_column))
            self.known[subset] = {"ACC": 1 - x, "RMSE": -x, "MAE": -x}.get(self.measure, x)
        return self.known[subset]

    def read(self, result: Evaluation) -> float:
        if self.measure not in _BY_CLASS:
            return float(getattr(result, _FIGURES[self.measure]))
        by_class = (
            result.per_class.f_measure
            if self.measure == "F-MEAS"
            else getattr(result, _FIGURES[self.measure])
        )
        return (
            result.weighted_average(by_class) if self.label is None else float(by_class[self.label])
        )


class WrapperScorer(ClassifierScorer):
    def __init__(self, scheme: CrossValidating, data: Instances) -> None:
        super().__init__(scheme, data)
        # Every subset sees the same folds.
        random, self.threshold = Random(scheme.seed), scheme.threshold
        self.runs = [
            list(cross_validation_rows(data, scheme.folds, random)) for _ in range(_MOST_RUNS)
        ]

    def figure(self, columns: Sequence[int]) -> float:
        data, figures = self.data.select(columns), list[float]()
        for splits in self.runs:
            figures.append(self.read(evaluate_splits(self.classifier, data, splits)))
            mean: float = ordered_sum(figures) / len(figures)
            deviation = math.sqrt(ordered_sum((np.array(figures) - mean) ** 2) / len(figures))
            unsettled = len(figures) == 1 or (mean and deviation / mean > self.threshold)
            if self.threshold < 0 or not unsettled:
                break
        return mean


_FIGURES = {
    "ACC": "error_rate",
    "RMSE": "root_mean_squared_error",
    "MAE": "mean_absolute_error",
    "CORR-COEFF": "correlation",
    "AUC": "roc_areas",
    "AUPRC": "prc_areas",
}


class OneRAttributeEval(AttributeEvaluator, name="weka.attributeSelection.OneRAttributeEval"):
    """Judge an attribute by the percentage that OneR gets right with it alone."""

    capabilities = Capabilities(unlabelled=True)

    eval_using_training_data: bool = option(
        "-D", "Test on the training data, and do not cross-validate.", default=False
    )
    seed: int = option("-S", "Seed of the folds.", default=1)
    folds: int = option("-F", "Cross-validation folds.", default=10, min=2)
    minimum_bucket_size: int = option("-B", "OneR's least rows in a bucket.", default=6)

    def build(self, data: Instances) -> Floats:
        one_r = parse(f"weka.classifiers.rules.OneR -B {self.minimum_bucket_size}", Classifier)
        merits = np.zeros(len(data.attributes))
        for j in data.header.inputs:
            pair = data.select((j, data.header.class_column))
            if np.isnan(pair.column(0)).all():
                continue
            if self.eval_using_training_data:
                result = evaluate(one_r.fit(pair), pair)
            else:
                result = cross_validate(one_r, pair, self.folds, self.seed)
            merits[j] = (1 - result.error_rate) * 100
        return merits

    def describe(self, data: Instances) -> str:
        method = (
            "training data for evaluation of attributes"
            if self.eval_using_training_data
            else f"{self.folds} fold cross validation for evaluating attributes"
        )
        return (
            f"\tOneR feature evaluator.\n\n\tUsing {method}.\n"
            f"\tMinimum bucket size for OneR: {self.minimum_bucket_size}\n"
        )
