"""LeastMedSq: a linear regression that outliers cannot pull away."""

import math

import numpy as np

from wekalike.classifiers.add_on import AddOn
from wekalike.classifiers.functions.inputs import code_inputs, product
from wekalike.classifiers.functions.least_squares import SELECTIONS, FitRules, LinearFit, Regression
from wekalike.classifiers.functions.linear_regression import LinearRegressionModel
from wekalike.core import Capabilities, option
from wekalike.data import Floats, Instances, Ints
from wekalike.data.magnitudes import refuse_huge
from wekalike.data.many_labels import refuse_many_labels
from wekalike.errors import DataError
from wekalike.filters.attribute.nominal_to_binary import SupervisedNominalToBinary
from wekalike.filters.attribute.replace_missing import ReplaceMissingValues
from wekalike.javacompat import Random
from wekalike.monitor import checkpoint

# By sample size: with fewer rows than this, there is a trial for each possible sample.
_FEW_ROWS = (0, 500, 50, 22, 17, 15, 14)


class LeastMedSq(AddOn, name="weka.classifiers.functions.LeastMedSq"):
    """Fit small random samples, keep the fit with the least median error, and refit to its rows.

    See Rousseeuw and Leroy, Robust Regression and Outlier Detection (1987).
    """

    capabilities = Capabilities(nominal_class=False, numeric_class=True, min_rows=2)

    sample_size: int = option("-S", "The rows in a sample.", default=4, min=1, max=1_000_000)
    random_seed: int = option("-G", "Seed of the samples.", default=0)

    def build(self, data: Instances) -> LinearRegressionModel:
        refuse_huge(data, "LeastMedSq")
        refuse_many_labels(data, "LeastMedSq")
        coding, data = code_inputs(data, [SupervisedNominalToBinary(), ReplaceMissingValues()])
        problem = Regression(data, FitRules(selection=SELECTIONS.index("none")), "LeastMedSq")
        columns, count = problem.x.T.copy(), len(data)
        fit, median = self._best_trial(problem, columns)
        # Weka divides whole numbers here.
        correction = 1 + int(5 / (count - len(data.attributes) or math.inf))
        with np.errstate(all="ignore"):
            scale = 1.4826 * correction * math.sqrt(median)
            close = np.flatnonzero(np.sqrt(_squares(fit, columns, problem.y)) / scale < 2.5)
        return LinearRegressionModel(coding, *(problem.fit(close) if len(close) else fit))

    def _best_trial(self, problem: Regression, columns: Floats) -> tuple[LinearFit, float]:
        count, random = len(problem.y), Random(self.random_seed)
        best, least = None, math.inf
        for _ in range(self._trials(count)):
            checkpoint()
            fit = problem.fit(self._sample(count, random))
            squares = _squares(fit, columns, problem.y)
            if np.count_nonzero(squares < least) > count // 2:
                best, least = fit, float(np.partition(squares, count // 2)[count // 2])
        if best is None:
            raise DataError(
                f"LeastMedSq cannot draw samples of {self.sample_size} from {count} rows. Lower -S."
            )
        return best, least

    def _trials(self, count: int) -> int:
        size = self.sample_size
        if size >= len(_FEW_ROWS):
            return 3000
        return math.comb(count, size) if count < _FEW_ROWS[size] else 500 * size

    def _sample(self, count: int, random: Random) -> Ints:
        """Weka draws from 0 but counts from 1, so it never takes the last row."""
        rows = set()
        for _ in range(self.sample_size):
            while not (number := int(count * random.next_double())):
                pass
            rows.add(number - 1)
        return np.array(sorted(rows), dtype=np.intp)


def _squares(fit: LinearFit, columns: Floats, y: Floats) -> Floats:
    errors = product(fit.slopes[None], columns[fit.columns])[0] + fit.intercept - y
    return np.asarray(errors * errors)
