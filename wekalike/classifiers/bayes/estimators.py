"""NaiveBayes' estimate of one attribute's distribution in each class."""

import math
from dataclasses import replace

import numpy as np

from wekalike.classifiers.bayes._density import add_kernels, add_numbers
from wekalike.core import Record
from wekalike.data import Attribute, Floats, Ints
from wekalike.data.ranks import ranked_values
from wekalike.javacompat import fixed, java_double, normal_cdf, ordered_sum

Row = tuple[str, list[str]]


class AttributeEstimate(Record):
    """Only `table_for` may be given missing values."""

    def added(self, values: Floats, classes: Ints, weights: Floats) -> "AttributeEstimate":
        """The estimate once it has also seen these rows."""
        raise NotImplementedError

    def likelihoods(self, values: Floats) -> Floats:
        """The likelihood of each value in each class, shape (values, classes)."""
        table, places = self.table_for(values)
        return table[places]

    def table_for(self, values: Floats) -> tuple[Floats, Ints]:
        """The likelihoods of the distinct values, and each value's row; if missing, one past."""
        raise NotImplementedError

    def rows(self, attribute: Attribute) -> list[Row]:
        """Its rows in the model's table: a title, and a cell for each class."""
        raise NotImplementedError

    def width(self, attribute: Attribute) -> int:
        """The width that Weka gives its cells, which a long cell may overflow."""
        raise NotImplementedError

    def sentence(self, label: int) -> str:
        """One class's estimate in the old layout."""
        raise NotImplementedError


def _accumulated(totals: Floats, cells: Ints, amounts: Floats) -> Floats:
    """`totals` with each amount added to its cell, in order."""
    sums = totals.flatten()
    np.add.at(sums, cells, amounts)
    return sums.reshape(totals.shape)


class LabelCounts(AttributeEstimate):
    """Laplace-smoothed counts, by label and class, and their total in each class."""

    counts: Floats
    totals: Floats

    @classmethod
    def empty(cls, labels: int, classes: int) -> "LabelCounts":
        return cls(np.ones((labels, classes)), np.full(classes, float(labels)))

    def added(self, values: Floats, classes: Ints, weights: Floats) -> "LabelCounts":
        cells = values.astype(np.intp) * len(self.totals) + classes
        return LabelCounts(
            _accumulated(self.counts, cells, weights), _accumulated(self.totals, classes, weights)
        )

    def table_for(self, values: Floats) -> tuple[Floats, Ints]:
        labels, places = ranked_values(values)
        return self.counts[labels.astype(np.intp)] / self.totals, places

    def rows(self, attribute: Attribute) -> list[Row]:
        table = [*zip(attribute.labels, self.counts, strict=True), ("[total]", self.totals)]
        return [(title, [java_double(count) for count in row.tolist()]) for title, row in table]

    def width(self, attribute: Attribute) -> int:
        return max(len(cell) for _, cells in self.rows(attribute) for cell in cells)

    def sentence(self, label: int) -> str:
        counts = "".join(f" {fixed(count, 2)}" for count in self.counts[:, label])
        return f"Discrete Estimator. Counts = {counts}  (Total = {fixed(self.totals[label], 2)})"


def snapped(values: Floats, precision: Floats | float) -> Floats:
    return np.rint(values / precision) * precision


def _mass(offsets: Floats, precision: float, deviation: Floats | float) -> Floats:
    """The normal probability of an interval as wide as the precision, around each offset."""
    half = precision / 2
    return normal_cdf((offsets + half) / deviation) - normal_cdf((offsets - half) / deviation)


class NormalEstimate(AttributeEstimate):
    """`sums` has a column for each class: the weight, and the weighted sums of x and x squared.

    A model `from_3_6` gives the probability of an interval, where Weka now gives its density.
    """

    precision: float
    sums: Floats
    from_3_6: bool = False

    def added(self, values: Floats, classes: Ints, weights: Floats) -> "NormalEstimate":
        sums = np.array(self.sums, dtype=float, order="C")
        add_numbers(values, classes, weights, self.precision, sums)
        return NormalEstimate(self.precision, sums, self.from_3_6)

    def moments(self) -> tuple[Floats, Floats]:
        """The mean and the standard deviation in each class."""
        weight, total, squares = self.sums
        weight = np.where(weight > 0, weight, np.inf)
        mean = total / weight
        deviation = np.sqrt(np.abs(squares - mean * total) / weight)
        return mean, np.maximum(self.precision / 6, np.where(deviation > 1e-10, deviation, 0))

    def table_for(self, values: Floats) -> tuple[Floats, Ints]:
        distinct, places = ranked_values(snapped(values, self.precision))
        return self.densities(distinct[:, None]), places

    def densities(self, rounded: Floats) -> Floats:
        """The likelihoods of a column of values that are multiples of the precision."""
        mean, deviation = self.moments()
        masses = _mass(rounded - mean, self.precision, deviation)
        return masses if self.from_3_6 else masses / self.precision

    def rows(self, attribute: Attribute) -> list[Row]:
        titles = ("mean", "std. dev.", "weight sum", "precision")
        table = (*self.moments(), self.sums[0], np.full(self.sums.shape[1], self.precision))
        return [(t, [fixed(v, 4) for v in row]) for t, row in zip(titles, table, strict=True)]

    def width(self, attribute: Attribute) -> int:
        largest = (max(abs(mean), self.precision) for mean in self.moments()[0].tolist())
        digits = (math.log(value) / math.log(10) for value in largest if math.isfinite(value))
        return max((int(6 + (1 if count < 0 else count)) for count in digits), default=0)

    def sentence(self, label: int) -> str:
        mean, deviation, weight = (fixed(row[label], 4) for row in (*self.moments(), self.sums[0]))
        return (
            f"Normal Distribution. Mean = {mean} StandardDev = {deviation} "
            f"WeightSum = {weight} Precision = {java_double(self.precision)}"
        )


class KernelEstimate(AttributeEstimate):
    """For each class, a normal kernel at each distinct value, with that value's weight.

    A model `from_3_6` gives probabilities, not densities, and does not round what it is asked.
    """

    precision: float
    centres: tuple[Floats, ...]
    weights: tuple[Floats, ...]
    from_3_6: bool = False

    def added(self, values: Floats, classes: Ints, weights: Floats) -> "KernelEstimate":
        rounded, centres, totals = snapped(values, self.precision), [], []
        for label, (old, old_weights) in enumerate(zip(self.centres, self.weights, strict=True)):
            rows = (classes == label) & (weights != 0)
            distinct, place = np.unique(np.concatenate([old, rounded[rows]]), return_inverse=True)
            centres.append(distinct)
            amounts = np.concatenate([old_weights, weights[rows]])
            totals.append(np.bincount(place, amounts).astype(float))
        return replace(self, centres=tuple(centres), weights=tuple(totals))

    def deviation(self, label: int) -> float:
        centres = self.centres[label]
        spread = np.ptp(centres) / math.sqrt(self.weights[label].sum()) if len(centres) else 0.0
        return max(self.precision / 6, float(spread))

    def table_for(self, values: Floats) -> tuple[Floats, Ints]:
        asked = values if self.from_3_6 else snapped(values, self.precision)
        distinct, places = ranked_values(asked)
        densities = [self._density(distinct, label) for label in range(len(self.centres))]
        return np.array(densities).T, places

    def _density(self, values: Floats, label: int) -> Floats:
        centres, weights = self.centres[label], self.weights[label]
        deviation = self.deviation(label)
        if not len(centres):
            return _mass(values, self.precision, deviation)
        total, sums = ordered_sum(weights), np.zeros(len(values))
        starts = np.searchsorted(centres, values)
        add_kernels(values, starts, centres, weights, total, self.precision, deviation, sums)
        return np.asarray(sums / (total if self.from_3_6 else total * self.precision))

    def rows(self, attribute: Attribute) -> list[Row]:
        labels = range(len(self.centres))
        table = [
            ("[# kernels]", [str(len(centres)) for centres in self.centres]),
            ("[std. dev]", [fixed(self.deviation(label), 4) for label in labels]),
            ("[precision]", [fixed(self.precision, 4) for _ in labels]),
        ]
        return table + [
            (f"K{k + 1}: mean (weight)", [self._kernel_text(label, k) for label in labels])
            for k in range(max(map(len, self.centres)))
        ]

    def _kernel_text(self, label: int, k: int) -> str:
        if k >= len(self.centres[label]):
            return "--" if len(self.centres[label]) else "0"
        return f"{fixed(self.centres[label][k], 4)} ({fixed(self.weights[label][k], 1)})"

    def width(self, attribute: Attribute) -> int:
        return max(
            (len(cell) for _, cells in self.rows(attribute)[3:] for cell in cells), default=0
        )

    def sentence(self, label: int) -> str:
        centres, weights = self.centres[label].tolist(), self.weights[label].tolist()
        text = (
            f"{len(centres)} Normal Kernels. \nStandardDev = {fixed(self.deviation(label), 4, 6)} "
            f"Precision = {java_double(self.precision)}  \n"
        )
        if not centres:
            return text + "Mean = 0"
        text += "Means = " + " ".join(map(java_double, centres))
        if any(weight != 1 for weight in weights):
            text += "\nWeights =  " + " ".join(map(java_double, weights))
        return text
