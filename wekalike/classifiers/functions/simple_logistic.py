"""SimpleLogistic: logistic regression by LogitBoost, which takes in one attribute at a time."""

import numpy as np

from wekalike.classifiers.functions.boosted_lines import (
    BoostedLines,
    BoostingProblem,
    LineBoosting,
    Stopping,
    iterations,
)
from wekalike.classifiers.functions.inputs import InputCoding, code_inputs
from wekalike.classifiers.trees.columns import check_labels
from wekalike.core import Capabilities, Model, option
from wekalike.data import Floats, Header, Instances
from wekalike.data.magnitudes import refuse_huge
from wekalike.data.many_labels import refuse_many_labels
from wekalike.filters.attribute.nominal_to_binary import NominalToBinary
from wekalike.filters.attribute.replace_missing import ReplaceMissingValues
from wekalike.javacompat.arithmetic import NEAR


class SimpleLogisticModel(Model):
    coding: InputCoding
    lines: BoostedLines
    iterations: int
    decimals: int

    def distribution(self, data: Instances) -> Floats:
        cells = self.coding.apply(data).sparse_cells()
        return self.lines.probabilities(cells, np.arange(len(data)))

    def describe(self, header: Header) -> str:
        return "SimpleLogistic:\n" + self.lines.text(header, self.coding.names, self.decimals)

    def measures(self) -> dict[str, float]:
        used = (np.abs(self.lines.scaled()[0]) >= NEAR).any(axis=1).sum()
        return {
            "measureAttributesUsed": float(100 * used / max(len(self.coding.names), 1)),
            "measureNumIterations": float(self.iterations),
        }


class SimpleLogistic(LineBoosting, name="weka.classifiers.functions.SimpleLogistic"):
    """Build a logistic regression by boosting straight lines, each on one attribute.

    Cross-validation chooses when to stop, which leaves out the attributes that do not help.
    See Landwehr, Hall and Frank, Logistic Model Trees (2005).
    """

    capabilities = Capabilities(weights=True)
    flag_order = ("-I", "-S", "-P", "-M", "-H", "-W", "-A")

    num_boosting_iterations: int = option(
        "-I", "The number of iterations; 0 to choose it.", default=0, max=1_000_000
    )
    use_cross_validation: bool = option(
        "-S", "Choose the number of iterations by the training error.", default=True
    )
    max_boosting_iterations: int = option(
        "-M", "The most iterations to choose from.", default=500, min=0, max=1_000_000
    )
    heuristic_stop: int = option(
        "-H", "Give up so many iterations after the best; 0 never does.", default=50, min=0
    )

    def build(self, data: Instances) -> SimpleLogisticModel:
        check_labels(data)
        refuse_huge(data, "SimpleLogistic")
        refuse_many_labels(data, "SimpleLogistic", paired=False)
        coding, data = code_inputs(data, [ReplaceMissingValues(), NominalToBinary()])
        limit, rows = self.max_boosting_iterations, np.arange(len(data))
        stopping = Stopping(limit, self.heuristic_stop or limit, self.error_on_probabilities)
        problem = BoostingProblem(data, self.weight_trim_beta, stopping)
        if self.num_boosting_iterations > 0:
            count = self.num_boosting_iterations
        elif self.use_aic:
            count = problem.by_aic(problem.nothing, rows)
        elif not self.use_cross_validation:
            count = problem.by_training_error(problem.nothing, rows)
        else:
            self.need_folds(data, "Set the number of iterations with -I.")
            count = problem.by_cross_validation(problem.nothing, rows)
        booster = problem.booster(problem.nothing, rows)
        done = max(iterations(booster, count), default=0)
        return SimpleLogisticModel(coding, BoostedLines.of(booster), done, self.num_decimal_places)
