"""Two relatives of the wrapper: one for single attributes, and one with no cross-validation."""

from collections.abc import Sequence

import numpy as np

from wekalike.attribute_selection.base import AttributeEvaluator, Scorer, SubsetEvaluator
from wekalike.attribute_selection.wrapper import (
    ClassifierScorer,
    CrossValidating,
    MeasuredByClassifier,
    WrapperScorer,
)
from wekalike.core import option
from wekalike.core.fitted import aligned
from wekalike.data import Floats, Instances
from wekalike.errors import DataError
from wekalike.evaluation.protocols import evaluate
from wekalike.io.files import read
from wekalike.javacompat import Random

# What Weka's GUI puts into a copied line when no file is chosen.
_NO_FILE = "Click to set hold out or test instances"
# Where ClassifierSubsetEval's report parts from the wrapper's, misprints included.
_WORDING = {
    "evaluation: classification accuracy": "evaluation: classification error",
    "evaluation: area under the precision-recall": "evalation: area under the precision-recal",
}


class ClassifierAttributeEval(
    CrossValidating, AttributeEvaluator, name="weka.attributeSelection.ClassifierAttributeEval"
):
    """Judge an attribute by how much better a classifier does with it than with no attribute."""

    flag_order = ("-L", "-execution-slots", "-F", "-T", "-R", "-E", "-IRClass", "-B")

    leave_one_attribute_out: bool = option(
        "-L", "Judge it by the loss when it alone is left out.", default=False
    )
    num_to_evaluate_in_parallel: int = option(
        "-execution-slots", "Accepted as in Weka; no effect.", default=1
    )

    def build(self, data: Instances) -> Floats:
        scorer, inputs = WrapperScorer(self, data), data.header.inputs
        merits = np.zeros(len(data.attributes))
        if self.leave_one_attribute_out:
            others = [inputs[:place] + inputs[place + 1 :] for place in range(len(inputs))]
            merits[list(inputs)] = scorer.merit(inputs) - np.array(scorer.merits(others))
        else:
            alone = scorer.merits([(j,) for j in inputs])
            merits[list(inputs)] = np.array(alone) - scorer.merit(())
        return merits

    def describe(self, data: Instances) -> str:
        way = "(leave one out)" if self.leave_one_attribute_out else ""
        return f"\tClassifier feature evaluator {way}\n\n\tUsing {super().describe(data)}\n"


class ClassifierSubsetEval(
    MeasuredByClassifier, SubsetEvaluator, name="weka.attributeSelection.ClassifierSubsetEval"
):
    """Judge a subset by testing a classifier once: on the training rows, a split, or a file."""

    flag_order = ("-T", "-H", "-percentage-split", "-P", "-S", "-E", "-IRClass", "-B")

    use_training: bool = option(
        "-T",
        "Test on the training rows or their split, whatever -H is.",
        default=False,
        when=lambda s: bool(s.hold_out_file or s.use_percentage_split),
    )
    hold_out_file: str | None = option(
        "-H",
        "The file to test on.",
        default=None,
        file="read",
        convert=lambda path: None if path == _NO_FILE else path,
    )
    use_percentage_split: bool = option(
        "-percentage-split", "Train on a share of the rows, and test on the rest.", default=False
    )
    split_percent: int = option(
        "-P",
        "That share, in percent.",
        default=90,
        min=1,
        max=99,
        when=lambda s: s.use_percentage_split,
    )
    seed: int = option("-S", "Seed of the split.", default=1, when=lambda s: s.use_percentage_split)

    def to_args(self) -> list[str]:
        args = super().to_args()
        if not (self.hold_out_file or self.use_percentage_split):
            args.insert(2, "-T")  # There is nothing else to test on, and Weka says so.
        place = 2 + (args[2] == "-T")
        return args if self.hold_out_file else [*args[:place], "-H", _NO_FILE, *args[place:]]

    def _identity(self) -> tuple[object, ...]:
        return type(self), *self.to_args()

    def build(self, data: Instances) -> Scorer:
        if self.hold_out_file and not self.use_training:
            test = aligned(read(self.hold_out_file), data.header, "the training data")
            return _HoldOutScorer(self, data, test)
        if not self.use_percentage_split:
            return _HoldOutScorer(self, data, data)
        order, cut = Random(self.seed).permutation(len(data)), len(data) * self.split_percent // 100
        if not cut:
            raise DataError(f"{self.split_percent}% of {len(data)} rows leaves none to train on.")
        return _HoldOutScorer(self, data.take(order[:cut]), data.take(order[cut:]))

    def describe(self, data: Instances) -> str:
        if not self.use_training and (self.hold_out_file or self.use_percentage_split):
            test = self.hold_out_file or "none"
        elif self.use_percentage_split:
            test = f"Percentage split: {self.split_percent}"
        else:
            test = "Training data"
        measure = self.measure_line(data.header)
        for ours, theirs in _WORDING.items():
            measure = measure.replace(ours, theirs, 1)
        return (
            f"\tClassifier Subset Evaluator\n{self.scheme_lines()}"
            f"\tHold out/test set: {test}\n{measure}"
        )


class _HoldOutScorer(ClassifierScorer):
    def __init__(self, scheme: ClassifierSubsetEval, train: Instances, test: Instances) -> None:
        super().__init__(scheme, train)
        self.test = test

    def figure(self, columns: Sequence[int]) -> float:
        fitted = self.classifier.fit(self.data.select(columns))
        return self.read(evaluate(fitted, self.test.select(columns)))
