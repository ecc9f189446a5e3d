"""GaussianProcesses: regression with a kernel as the prior covariance."""

from functools import cached_property

import numpy as np

from wekalike import limits
from wekalike.classifiers.functions.inputs import InputCoding, product
from wekalike.classifiers.functions.kernel_learner import KernelRegressor
from wekalike.classifiers.functions.kernels import Kernel
from wekalike.core import Model, Seeded, option
from wekalike.data import Floats, Header, Instances, SparseCells
from wekalike.errors import DataError
from wekalike.evaluation.densities import normal_forecast
from wekalike.javacompat import java_double, ordered_sum

_SCALINGS = {
    "normalize": "Normalize training data",
    "standardize": "Standardize training data",
    "none": "No normalization/standardization",
}


def _factor(kernel: Kernel, vectors: SparseCells, roots: Floats, noise: float) -> Floats:
    """The lower Cholesky factor of the rows' weighted covariance, noise included."""
    from scipy.linalg.lapack import dpotrf

    limits.CELLS.check(len(roots) ** 2, "GaussianProcesses on all pairs of rows")
    covariance = kernel.all_pairs(vectors)
    if (roots != 1).any():
        covariance *= roots
        covariance *= roots[:, None]
    covariance.flat[:: len(roots) + 1] += noise * noise
    factor, fault = dpotrf(covariance.T, lower=True, overwrite_a=True)
    if fault or not np.isfinite(factor.diagonal()).all():
        raise DataError(
            "GaussianProcesses cannot invert the covariance of these rows. "
            "Raise the noise with -L, or scale the attributes with -N 0."
        )
    return np.asarray(factor)


class GaussianProcessModel(Model):
    """The scaled class is `mean` plus the kernel's values times `roots` times `solution`.

    `roots` are those of the rows' weights. The scaled class is `slope` times the raw one plus
    `intercept`.
    """

    scheme: "GaussianProcesses"
    coding: InputCoding
    vectors: SparseCells
    roots: Floats
    solution: Floats
    mean: float
    slope: float
    intercept: float

    def __post_init__(self) -> None:
        if not self.roots.shape == self.solution.shape == self.vectors.shape[:1]:
            raise ValueError("each training row needs a weight and a coefficient")

    @cached_property
    def _inverse(self) -> Floats:
        """The lower triangle of the inverse covariance. It is too large to be worth storing."""
        from scipy.linalg.lapack import dpotri

        factor = _factor(self.scheme.kernel, self.vectors, self.roots, self.scheme.noise)
        return np.asarray(dpotri(factor, lower=True, overwrite_c=True)[0])

    def distribution(self, data: Instances) -> Floats:
        outputs, roots = np.empty(len(data)), self.roots[:, None]
        cells = self.coding.apply(data).sparse_cells()
        for rows, similar in self.scheme.kernel.similarities(self.vectors, cells):
            # On unscaled attributes the terms cancel, and then the order of adding shows.
            outputs[rows] = product(self.solution[None], similar * roots)[0]
        return ((outputs + self.mean - self.intercept) / self.slope)[:, None]

    def deviations(self, data: Instances) -> Floats:
        """The standard deviation of each row's prediction, which is normally distributed."""
        kernel, noise = self.scheme.kernel, self.scheme.noise
        cells = self.coding.apply(data).sparse_cells()
        variances = kernel.own_values(cells) + noise * noise
        for rows, similar in kernel.similarities(self.vectors, cells):
            similar *= self.roots[:, None]
            halves = 2 * (self._inverse @ similar) - self._inverse.diagonal()[:, None] * similar
            variances[rows] -= (similar * halves).sum(axis=0)
        return np.sqrt(np.where(variances > 0, variances, noise * noise)) / self.slope

    def forecast(self, data: Instances, values: Floats) -> Floats:
        return normal_forecast(values - self.distribution(data)[:, 0], self.deviations(data))

    def describe(self, header: Header) -> str:
        columns = [column[j:] for j, column in enumerate(self._inverse.T)]
        extremes = [pick(column) for column in columns for pick in (np.min, np.max)]
        return (
            f"Gaussian Processes\n\nKernel used:\n  {self.scheme.kernel.describe()}\n\n"
            f"All values shown based on: {_SCALINGS[self.scheme.filter_type]}\n\n"
            f"Average Target Value : {java_double(self.mean)}\n"
            f"Inverted Covariance Matrix:\n{_range_text(np.array(extremes))}"
            f"Inverted Covariance Matrix * Target-value Vector:\n{_range_text(self.solution)} \n"
        )


def _range_text(values: Floats) -> str:
    low, high = java_double(values.min()), java_double(values.max())
    return f"    Lowest Value = {low}\n    Highest Value = {high}\n"


class GaussianProcesses(
    KernelRegressor, Seeded, name="weka.classifiers.functions.GaussianProcesses"
):
    """Gaussian process regression, with a fixed kernel and noise.

    Missing values are filled, nominal attributes become 0/1 columns, and all are scaled, the
    class too. Nothing is random. Memory grows with the square of the rows.
    """

    noise: float = option(
        "-L", "The noise's deviation, on the scaled class.", default=1.0, min=0, max=1e100
    )

    def build(self, data: Instances) -> GaussianProcessModel:
        from scipy.linalg.lapack import dpotrs

        if (data.weights < 0).any() or not data.weights.any():
            raise DataError("GaussianProcesses needs row weights that are 0 or more, not all 0.")
        coding, coded = self.coded(data)
        vectors, roots = coded.without_class().sparse_cells(), np.sqrt(data.weights)
        mean = ordered_sum(data.weights * coded.class_values) / ordered_sum(data.weights)
        factor = _factor(self.kernel, vectors, roots, self.noise)
        solution, _ = dpotrs(factor, roots * (coded.class_values - mean), lower=True)
        probes = data.take([0, 0]).with_columns({data.header.class_column: [0, 1]})
        zero, one = coding.transformed(probes).class_values.tolist()
        if zero == one:
            raise DataError("GaussianProcesses cannot scale a constant class. Use -N 2, or ZeroR.")
        return GaussianProcessModel(self, coding, vectors, roots, solution, mean, one - zero, zero)
