"""RandomProjection: fewer attributes, each a random blend of all the old ones."""

import math

import numpy as np

from wekalike import limits
from wekalike.core import Capabilities, Filter, FittedFilter, Seeded, Transform, option
from wekalike.data import Attribute, Floats, Header, Instances, SparseCells
from wekalike.data.magnitudes import refuse_huge
from wekalike.errors import DataError
from wekalike.filters.attribute.nominal_to_binary import NominalToBinary, SupervisedNominalToBinary
from wekalike.filters.attribute.replace_missing import ReplaceMissingValues
from wekalike.javacompat import Random
from wekalike.javacompat.arithmetic import gaussians
from wekalike.monitor import checkpoint


class Projection(Transform):
    """After the `steps`, new attribute i is the sum of the inputs times row i of `matrix`."""

    steps: tuple[FittedFilter, ...]
    matrix: Floats

    def apply(self, data: Instances) -> Instances:
        refuse_huge(data, "RandomProjection", squared=False)
        for step in self.steps:
            data = step.apply(data)
        return self.projected(data)

    def projected(self, data: Instances) -> Instances:
        count, header = len(self.matrix), data.header
        limits.CELLS.check(len(data) * count, "The output of RandomProjection")
        attributes = [Attribute(f"K{number}") for number in range(1, count + 1)]
        with np.errstate(all="ignore"):
            columns = self._sums(data)
        target = None
        if header.class_index is not None:
            attributes.append(header.class_attribute)
            columns, target = np.vstack([columns, data.class_values]), count
        return Instances(
            Header(header.relation, tuple(attributes), target), columns.T, data.weights
        )

    def _sums(self, data: Instances) -> Floats:
        """A row for each new attribute. Terms are added in column order, as in Weka."""
        cells, sums = data.cells, np.zeros((len(self.matrix), len(data)))
        if isinstance(cells, SparseCells):
            used = ~np.isnan(cells.values) & (cells.columns != data.header.class_index)
            rows, columns, values = cells.rows[used], cells.columns[used], cells.values[used]
            for total, factors in zip(sums, self.matrix, strict=True):
                checkpoint()
                total += np.bincount(rows, values * factors[columns], len(data))
            return sums
        for j in data.header.inputs:
            checkpoint()
            sums += self.matrix[:, j, None] * np.where(np.isnan(cells[:, j]), 0, cells[:, j])
        return sums


class RandomProjection(Seeded, Filter, name="weka.filters.unsupervised.attribute.RandomProjection"):
    """Replace the attributes by a few random sums of them, which roughly keep distances.

    Nominal attributes first become columns of zeros and ones. The class goes last.
    """

    capabilities = Capabilities.everything(string=False, relational=False)
    flag_order = ("-M", "-N", "-P", "-R", "-D")

    replace_missing_values: bool = option(
        "-M", "Fill missing values first; otherwise they add nothing.", default=False
    )
    number_of_attributes: int = option(
        "-N",
        "The number of new attributes.",
        default=10,
        min=1,
        max=1_000_000,
        when=lambda scheme: scheme.percent <= 0,
    )
    percent: float = option(
        "-P",
        "If above 0, in place of -N: so many percent of the old number.",
        default=0.0,
        min=0,
        max=10_000,
        always=False,
    )
    seed: int = option("-R", "Seed of the random numbers.", default=42)
    distribution: str = option(
        "-D",
        "The factors: 0 or, one time in three, the root of 3 with either sign; 1 or -1; or normal.",
        default="Sparse1",
        choices=("Sparse1", "Sparse2", "Gaussian"),
    )

    def build(self, data: Instances) -> tuple[Projection, Instances]:
        refuse_huge(data, self.short_name(), squared=False)
        count = self._count(len(data.attributes))
        supervised = data.header.class_index is not None
        members: list[Filter] = [ReplaceMissingValues()] if self.replace_missing_values else []
        members.append(SupervisedNominalToBinary() if supervised else NominalToBinary())
        steps = []
        for member in members:
            step, data = member.fit(data)
            steps.append(step)
        # The class column has its draws too, which go unused.
        width = len(data.attributes)
        limits.CELLS.check(count * width, "The matrix of RandomProjection")
        transform = Projection(tuple(steps), self._factors(count * width).reshape(count, width))
        return transform, transform.projected(data)

    def _count(self, attributes: int) -> int:
        if self.percent <= 0:
            return self.number_of_attributes
        count = int((attributes - 1) * (self.percent / 100))
        if count < 1:
            raise DataError(
                f"RandomProjection: -P {self.percent:g} leaves none of the {attributes - 1} "
                "attributes. Raise it, or give a number with -N."
            )
        return count

    def _factors(self, count: int) -> Floats:
        random = Random(self.seed)
        if self.distribution == "Gaussian":
            return gaussians(random, count)
        draws = random.doubles(count)
        if self.distribution == "Sparse2":
            return np.where(draws < 0.5, -1.0, 1.0)
        factors: Floats = math.sqrt(3) * np.array([-1, 1, 0, 0, 0, 0])
        return factors[(6 * draws).astype(np.intp)]
