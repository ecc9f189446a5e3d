"""RegressionByDiscretization: predict a number with a classifier of its bins."""

from dataclasses import replace

import numpy as np

from wekalike.classifiers.meta.class_density import DENSITIES, HISTOGRAM, ClassSample, density_name
from wekalike.core import Capabilities, Classifier, Fitted, Model, nested, option
from wekalike.data import Attribute, Floats, Header, Instances, Ints
from wekalike.errors import OptionError
from wekalike.filters.attribute.discretize import Discretize
from wekalike.javacompat import ordered_sum


class BinnedClassModel(Model):
    """`member` predicts bins, whose values are `means`. The `sample` turns those into densities."""

    member: Fitted
    means: Floats
    sample: ClassSample
    predicts_median: bool

    def _shares(self, data: Instances) -> Floats:
        target = {data.header.class_column: self.member.header.class_attribute}
        return self.member.model.distribution(data.with_columns({}, target))

    def forecast(self, data: Instances, values: Floats) -> Floats:
        return self.sample.forecast(self._shares(data), values)

    def distribution(self, data: Instances) -> Floats:
        shares = self._shares(data)
        if self.predicts_median:
            return self.sample.medians(shares)[:, None]
        with np.errstate(invalid="ignore"):
            means = ordered_sum(shares * self.means, axis=1) / ordered_sum(shares, axis=1)
        return np.asarray(means)[:, None]

    def describe(self, header: Header) -> str:
        return (
            "Regression by discretization\n\n"
            f"Class attribute discretized into {len(self.means)} values\n\n"
            f"Classifier spec: {self.member.scheme.spec()}\n{self.member.describe()}"
        )


class RegressionByDiscretization(
    Classifier, name="weka.classifiers.meta.RegressionByDiscretization"
):
    """Cut a numeric class into bins, and average their means by a classifier's probabilities.

    See Frank and Bouckaert, Conditional Density Estimation with Class Probability Estimators
    (2009).
    """

    capabilities = Capabilities.everything(
        no_class=False, nominal_class=False, weights=False, unlabelled=False, min_rows=2
    )

    num_bins: int = option("-B", "The number of bins.", default=10, min=1, max=100_000)
    delete_empty_bins: bool = option("-E", "Drop the bins that no row is in.", default=False)
    use_equal_frequency: bool = option("-F", "Make bins of equal frequency.", default=False)
    minimize_absolute_error: bool = option(
        "-A", "Predict the median of a density, not the mean.", default=False
    )
    estimator: str = option(
        "-K",
        f"Density for -A and -k: {', '.join(name.rpartition('.')[2] for name in DENSITIES)}.",
        default=HISTOGRAM,
        convert=density_name,
    )
    classifier: Classifier = nested(
        "-W", "The classifier.", default="weka.classifiers.trees.J48", style="tail"
    )

    def supports(self) -> Capabilities:
        member = self.classifier.supports()
        if not member.nominal_class:
            raise OptionError(
                "RegressionByDiscretization needs a scheme that predicts labels, which "
                f"{self.classifier.short_name()} does not. Try -W J48."
            )
        return self.capabilities.narrowed(replace(member, numeric_class=True))

    def build(self, data: Instances) -> BinnedClassModel:
        target, bins = self._binned(data)
        column = data.header.class_column
        member = self.classifier.fit(data.with_columns({column: bins}, {column: target}))
        size, y = len(target.labels), data.class_values
        means = np.bincount(bins, y, size) / np.bincount(bins, minlength=size).clip(min=1)
        sample = ClassSample(self.estimator, self.num_bins, y.copy(), bins)
        return BinnedClassModel(member, means, sample, self.minimize_absolute_error)

    def _binned(self, data: Instances) -> tuple[Attribute, Ints]:
        cutter = Discretize(bins=self.num_bins, use_equal_frequency=self.use_equal_frequency)
        binned = cutter.build(data.select([data.header.class_column]).with_class(None))[1]
        target, bins = binned.attributes[0], binned.column(0).astype(np.intp)
        if not self.delete_empty_bins:
            return target, bins
        present, bins = np.unique(bins, return_inverse=True)
        return replace(target, labels=tuple(target.labels[b] for b in present)), bins
