"""AnomalyDetector: learn what the commonest class looks like, and flag what does not fit."""

import numpy as np

from wekalike.classifiers.distributions import with_odds
from wekalike.core import Capabilities, Classifier, Model, Record, option
from wekalike.data import Floats, Header, Instances
from wekalike.data.arrays import as_codes
from wekalike.data.magnitudes import LARGEST_SQUARED
from wekalike.errors import DataError


class NormalRows(Record):
    """Independent attributes: a mean and deviation for a number, and log odds for each label."""

    numbers: tuple[tuple[int, float, float], ...]
    labels: tuple[tuple[int, Floats], ...]

    @classmethod
    def of(cls, rows: Instances) -> "NormalRows":
        numbers, labels = [], []
        for j in rows.header.inputs:
            known, attribute = np.abs(rows.column(j)) <= LARGEST_SQUARED, rows.attributes[j]
            values, weights = rows.column(j)[known], rows.weights[known]
            if not weights.sum() > 0:
                continue
            if attribute.is_nominal:
                counts = np.bincount(values.astype(np.intp), weights, len(attribute.labels)) + 1
                labels.append((j, np.log(counts.max() / counts)))
            else:
                mean = float(np.average(values, weights=weights))
                deviation = float(np.average((values - mean) ** 2, weights=weights)) ** 0.5
                numbers.append((j, mean, max(deviation, 1e-6 * max(abs(mean), 1e-6))))
        return cls(tuple(numbers), tuple(labels))

    def surprise(self, data: Instances) -> Floats:
        """How much less likely each row is than the likeliest, in nats. A gap adds nothing."""
        total = np.zeros(len(data))
        for j, mean, deviation in self.numbers:
            gaps = np.clip(data.column(j) - mean, -1e9 * deviation, 1e9 * deviation)
            total += np.nan_to_num(gaps / deviation) ** 2 / 2
        for j, nats in self.labels:
            total += np.append(nats, 0)[as_codes(data.column(j))]
        return total


class AnomalyModel(Model):
    normal: int
    rows: NormalRows
    limit: float
    shares: Floats

    def distribution(self, data: Instances) -> Floats:
        chance = self.limit / (self.limit + self.rows.surprise(data))
        return with_odds(np.tile(self.shares, (len(data), 1)), self.normal, chance)

    def describe(self, header: Header) -> str:
        label, names = header.class_attribute.labels[self.normal], header.names
        lines = [f"  {names[j]}: mean {m:.6g}, deviation {s:.6g}" for j, m, s in self.rows.numbers]
        lines += [
            f"  {names[j]}: mostly {header.attributes[j].labels[nats.argmin()]}"
            for j, nats in self.rows.labels
        ]
        title = f"A row is '{label}' unless its surprise is above {self.limit:.4f} nats. Normal is:"
        return "\n".join([title, *lines, ""])


class AnomalyDetector(Classifier, name="wekalike.classifiers.AnomalyDetector"):
    """Model the commonest class alone, and call a row rare when it is unlikely under that model.

    Numbers are normal and attributes independent. No row of another class is needed. A flagged
    row gets the commonest other class. The scores rank rows, and are not calibrated.
    """

    capabilities = Capabilities(weights=True)

    false_alarms: float = option(
        "--false-alarms",
        "The share of normal training rows that are flagged.",
        default=0.05,
        min=0,
        max=1,
    )
    normal: str | None = option(
        "--normal", "The class to model; the commonest if not given.", default=None
    )

    def build(self, data: Instances) -> AnomalyModel:
        labels, shares = data.header.class_attribute.labels, data.class_weights()
        normal = int(shares.argmax()) if self.normal is None else data.positive_class(self.normal)
        rows = data.take(data.class_codes == normal)
        if not shares[normal] > 0:
            raise DataError(f"AnomalyDetector has no row of the class '{labels[normal]}' to model.")
        model = NormalRows.of(rows)
        surprises = model.surprise(rows)
        order = np.argsort(surprises)
        passed = rows.weights[order].cumsum()
        last = np.searchsorted(passed, (1 - self.false_alarms) * passed[-1] * (1 - 1e-12))
        # Just above that row's surprise, so that it and its equals are still normal.
        limit = float(surprises[order[last]]) * (1 + 1e-9) + 1e-9
        return AnomalyModel(normal, model, limit, shares)
