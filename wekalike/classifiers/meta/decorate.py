"""Decorate: a committee made diverse by made-up rows, labelled against its own opinion."""

import sys
from operator import call

import numpy as np

from wekalike import limits
from wekalike.classifiers.add_on import AddOn
from wekalike.classifiers.distributions import normalised
from wekalike.classifiers.meta.committee import CommitteeModel
from wekalike.core import Capabilities, Classifier, Model, Seeded, nested, option
from wekalike.data import Floats, Header, Instances
from wekalike.data.moments import sample_variances
from wekalike.data.sparse import narrowing_advice
from wekalike.errors import DataError
from wekalike.javacompat import Random, ordered_sum


class DecorateModel(CommitteeModel):
    def describe(self, header: Header) -> str:
        return (
            f"Decorate base classifiers: \n\n{self.members_text(header)}"
            f"Number of classifier in the ensemble: {len(self.models)}\n"
        )


class Decorate(Seeded, AddOn, name="weka.classifiers.meta.Decorate"):
    """Build each member on the real rows and on made-up ones that contradict the committee.

    A member stays only if the committee makes no more training errors with it.
    See Melville and Mooney, Constructing Diverse Classifier Ensembles Using Artificial
    Training Examples (2003).
    """

    capabilities = Capabilities()

    desired_size: int = option("-E", "The number of members wanted.", default=15, min=1, max=10**6)
    artificial_size: float = option(
        "-R", "The number of made-up rows for each real one.", default=1.0, min=-1e6, max=1e6
    )
    num_iterations: int = option("-I", "The most members to try.", default=10, min=1, max=10**6)
    classifier: Classifier = nested(
        "-W", "The classifier.", default="weka.classifiers.trees.J48", style="tail"
    )

    def build(self, data: Instances) -> DecorateModel:
        count = max(1, int(abs(self.artificial_size) * len(data)))
        advice = narrowing_advice(data.cells)
        limits.CELLS.check(
            count * len(data.attributes), f"Decorate -R {self.artificial_size}", advice
        )
        source, hidden = _RowSource(data, Random(self.seed)), data.hide_class()
        members: tuple[Model, ...] = (self.classifier.fit(data).model,)
        totals = members[0].distribution(hidden)
        for _ in range(self.num_iterations - 1):
            if len(members) == self.desired_size:
                break
            made_up = source.against(CommitteeModel(members), count)
            member = self.classifier.fit(data.append(made_up)).model
            joined = totals + member.distribution(hidden)
            if _errors(joined, data) <= _errors(totals, data):
                members, totals = (*members, member), joined
        return DecorateModel(members)


def _errors(totals: Floats, data: Instances) -> int:
    right = (normalised(totals).argmax(axis=1) == data.class_codes) & totals.any(axis=1)
    return len(data) - int(right.sum())


class _RowSource:
    """Draws each attribute by itself: a number from a normal curve, a label by its share."""

    def __init__(self, data: Instances, random: Random) -> None:
        self.header, self.random = data.header, random
        nominal = [each.is_nominal for each in data.attributes]
        self.draws = [random.next_double if flag else random.next_gaussian for flag in nominal]
        known = ~np.isnan(data.values)
        weights = data.weights[:, None] * known
        with np.errstate(all="ignore"):
            sums = ordered_sum(np.where(known, data.values, 0) * weights, axis=0)
            self.means = np.nan_to_num(sums / ordered_sum(weights, axis=0))
            self.deviations = np.sqrt(np.nan_to_num(sample_variances(data.values, data.weights)))
        self.bounds = {}
        for j in np.flatnonzero(nominal).tolist():
            labels = data.column(j)[known[:, j]].astype(np.intp)
            counts = np.bincount(labels, minlength=len(data.attributes[j].labels)) + 1
            if not len(counts):
                raise DataError(f"Decorate cannot make up values of '{data.header.names[j]}'.")
            self.bounds[j] = (counts / counts.sum()).cumsum()[:-1]

    def against(self, committee: Model, count: int) -> Instances:
        """New rows, whose classes are drawn in inverse proportion to the committee's chances."""
        draws = np.fromiter(map(call, self.draws * count), float).reshape(count, -1)
        values = draws * self.deviations + self.means
        for j, bounds in self.bounds.items():
            values[:, j] = bounds.searchsorted(draws[:, j])
        rows = Instances(self.header, values).hide_class()
        chances = committee.distribution(rows)
        with np.errstate(all="ignore"):
            inverse = np.where(chances == 0, sys.float_info.max / chances.shape[1], 1 / chances)
            bounds = normalised(inverse).cumsum(axis=1)[:, :-1]
        classes = (self.random.doubles(count)[:, None] > bounds).sum(axis=1)
        return rows.with_columns({self.header.class_column: classes})
