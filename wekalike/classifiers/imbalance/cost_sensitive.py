"""Classifiers that heed a cost matrix: by weighting rows, by relabelling them, or at prediction."""

import os
from functools import reduce
from pathlib import Path

import numpy as np

from wekalike import limits
from wekalike.classifiers.distributions import normalised, one_hot
from wekalike.core import Capabilities, Classifier, Seeded, WrapperModel, nested, option
from wekalike.core.parallel import parallel_map
from wekalike.core.words import join_options
from wekalike.data import Floats, Header, Instances, Ints, bootstrap, bootstrap_rows
from wekalike.data.many_labels import refuse_many_classes
from wekalike.errors import DataError, OptionError
from wekalike.evaluation.costs import CostMatrix
from wekalike.evaluation.measures import cost_pair
from wekalike.javacompat import Random, ordered_sum

INVERSE_PRIOR = "inverse-prior"


def checked_costs(text: str) -> str:
    """Check the value of `--costs`."""
    if text.lower() in (INVERSE_PRIOR, "1/prior", "balanced"):
        return INVERSE_PRIOR
    try:
        cost_pair(text)
    except ValueError as error:
        raise ValueError(str(error).replace("must be", f"must be {INVERSE_PRIOR} or")) from None
    return text


def _cheapest(distribution: Floats, costs: CostMatrix) -> Ints:
    """The prediction of least expected cost for each row."""
    pairs = zip(distribution.T, costs.matrix, strict=True)
    return np.asarray(np.argmin(sum(np.outer(share, row) for share, row in pairs), axis=1))


class CostModel(WrapperModel):
    costs: CostMatrix
    minimizes: bool
    title: str

    def distribution(self, data: Instances) -> Floats:
        inner = self.member.model.distribution(data)
        return one_hot(_cheapest(inner, self.costs), inner.shape[1]) if self.minimizes else inner

    def describe(self, header: Header) -> str:
        return (
            f"{self.title}{self.member.scheme.spec()}\n\n"
            f"Classifier Model\n{self.member.describe()}\n\nCost Matrix\n{self.costs}"
        )


class _CostScheme(Seeded, Classifier):
    capabilities = Capabilities.everything(no_class=False, numeric_class=False, unlabelled=False)
    flag_order = ("-cost-matrix", "-C", "-N", "--costs", "--positive", "-M", "-I", "-P", "-S")

    cost_matrix: str | None = option(
        "-cost-matrix",
        "The matrix, such as [0 1; 5 0]. Rows are true classes, and columns predictions.",
        default=None,
        convert=lambda text: CostMatrix.parse(text).inline(),
    )
    cost_file: str | None = option("-C", "A file that holds the matrix.", default=None, file="read")
    on_demand_directory: str | None = option(
        "-N", "With no other costs, read RELATION.cost in this folder, or here.", default=None
    )
    costs: str | None = option(
        "--costs",
        "Costs without a matrix: FP:FN for the positive class, such as 1:10, or inverse-prior, "
        "which makes an error on a class cost 1 / its share.",
        default=None,
        convert=checked_costs,
    )
    positive: str | None = option(
        "--positive", "The class of --costs FP:FN; the rarest if not given.", default=None
    )
    classifier: Classifier = nested(
        "-W", "The classifier.", default="weka.classifiers.rules.ZeroR", style="tail"
    )

    def validate(self) -> None:
        if self.costs and (self.cost_matrix or self.cost_file or self.on_demand_directory):
            raise OptionError(f"{self.short_name()}: give --costs or a matrix, not both.")
        if self.positive is not None and self.costs in (None, INVERSE_PRIOR):
            raise OptionError(f"{self.short_name()}: --positive needs --costs FP:FN.")

    def matrix(self, data: Instances) -> CostMatrix:
        """The costs for this training data."""
        if self.costs is not None:
            refuse_many_classes(data, self.short_name())
            return CostMatrix(self._made(data, self.costs))
        if self.cost_matrix is not None:
            costs = CostMatrix.parse(self.cost_matrix)
        else:
            costs = CostMatrix.read(self._path(data.header), data.header.num_classes)
        costs.check_fits(data.header)
        return costs

    def _made(self, data: Instances, text: str) -> Floats:
        matrix, weights = 1 - np.eye(data.header.num_classes), data.class_weights()
        if text == INVERSE_PRIOR:
            inverse = np.divide(weights.sum(), weights, np.ones(len(weights)), where=weights > 0)
            return np.asarray(matrix * inverse[:, None])
        false_positive, false_negative = cost_pair(text)
        is_positive = np.arange(len(matrix)) == data.positive_class(self.positive)
        return matrix * np.where(is_positive, false_negative, false_positive)[:, None]

    def _path(self, header: Header) -> Path:
        if self.cost_file is not None:
            return Path(self.cost_file)
        path = Path(f"{self.on_demand_directory or '.'}/{header.relation}.cost")
        if not os.path.isfile(path):
            raise OptionError(
                f"{self.short_name()} has no costs, and there is no file {path}. Add "
                '-cost-matrix "[0 1; 5 0]", -C FILE, --costs 1:5 or --costs inverse-prior.'
            )
        return path


class CostSensitiveClassifier(_CostScheme, name="weka.classifiers.meta.CostSensitiveClassifier"):
    """Make a classifier heed the costs of errors, by weighting its training rows.

    With -M the rows stay as they are, and the class of least expected cost is predicted.
    """

    minimize_expected_cost: bool = option(
        "-M", "Predict the class of least expected cost, and weight nothing.", default=False
    )

    def build(self, data: Instances) -> CostModel:
        costs = self.matrix(data)
        if self.minimize_expected_cost:
            member = self.classifier.fit_resampled(data, self.seed)
        else:
            rows = data.with_weights(data.weights * _factors(costs, data)[data.class_codes])
            if not self.classifier.supports().weights:
                rows = bootstrap(rows, Random(self.seed))
            member = self.classifier.fit(rows)
        return CostModel(member, costs, self.minimize_expected_cost, self.title())

    def title(self) -> str:
        """The first lines of the printed model."""
        method = "reweighted training instances"
        if self.minimize_expected_cost:
            method = "minimized expected misclasification cost"
        return f"CostSensitiveClassifier using {method}\n\n"


def _factors(costs: CostMatrix, data: Instances) -> Floats:
    """What each class's weights are multiplied by. The total weight stays the same."""
    matrix, weights = costs.matrix, data.class_weights()
    if (np.abs(matrix.diagonal()) >= 1e-6).any():
        matrix = matrix - matrix.diagonal()
    sums = ordered_sum(matrix, axis=1)
    if (matrix < 0).any() or (len(matrix) > 1 and not matrix.any()):
        raise DataError(
            "These costs cannot weight the rows: no error may cost less than the right "
            "prediction, and some must cost more. Change the matrix, or add -M."
        )
    total = ordered_sum(sums * weights)
    return np.asarray(sums * ordered_sum(weights) / total) if total > 0 else np.ones(len(sums))


class MetaCost(_CostScheme, name="weka.classifiers.meta.MetaCost"):
    """Relabel each training row with its cheapest class, by bagging; then build one model.

    The result heeds the costs and is as readable as the member (Domingos, 1999).
    """

    num_iterations: int = option("-I", "The number of bags.", default=10, min=1, max=10**6)
    bag_size_percent: int = option(
        "-P", "The size of a bag, as a percentage of the rows.", default=100, min=1, max=100
    )
    old_debug: bool = option("-D", "Accepted as in Weka 3.6; no effect.", default=False)

    def build(self, data: Instances) -> CostModel:
        costs, random = self.matrix(data), Random(self.seed)

        def scored(bag: tuple[Ints, Classifier]) -> Floats:
            return bag[1].fit(data.take(bag[0]).with_weights(None)).distribution(data)

        cells = self.num_iterations * len(data) * data.header.num_classes
        limits.CELLS.check(cells, f"Keeping the votes of MetaCost -I {self.num_iterations}")
        bags = [self._bag(data, random) for _ in range(self.num_iterations)]
        votes = reduce(np.add, parallel_map(scored, bags))
        labels = _cheapest(normalised(votes), costs)
        rows = data.with_columns({data.header.class_column: labels})
        title = (
            "MetaCost cost sensitive classifier induction\n"
            f"Options: {join_options(self.to_args())}\nBase learner: "
        )
        return CostModel(self.classifier.fit_resampled(rows, self.seed), costs, False, title)

    def _bag(self, data: Instances, random: Random) -> tuple[Ints, Classifier]:
        """One generator draws every bag and seed, as in Weka 3.6."""
        rows = bootstrap_rows(data.weights, random)
        size = max(len(data) * self.bag_size_percent // 100, 1)
        if size < len(data):
            rows = rows[random.permutation(len(rows))[:size]]
        return rows, self.classifier.reseeded(random)
