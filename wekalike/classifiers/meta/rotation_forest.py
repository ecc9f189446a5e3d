"""RotationForest: each member sees the attributes rotated, group by random group."""

from dataclasses import replace

import numpy as np

from wekalike.classifiers.add_on import AddOn
from wekalike.classifiers.fallback import without_inputs
from wekalike.classifiers.meta.committee import CommitteeModel
from wekalike.classifiers.meta.rotation import Rotation, fit_rotation
from wekalike.core import (
    Capabilities,
    Classifier,
    Filter,
    Model,
    Seeded,
    Transform,
    WrapperModel,
    nested,
    option,
)
from wekalike.core.parallel import parallel_map
from wekalike.data import Attribute, Floats, Header, Instances, Ints, data_random
from wekalike.data.magnitudes import refuse_huge
from wekalike.errors import DataError
from wekalike.filters.attribute.remove import RemoveUseless
from wekalike.filters.attribute.scaling import Normalize
from wekalike.javacompat import Random, java_round
from wekalike.monitor import checkpoint

_MOST_TRIES, _MADE_UP_ROWS = 30, 10


class Rotations(Transform):
    """The outputs of all groups side by side, and then the class."""

    groups: tuple[Rotation, ...]
    output: Header

    def apply(self, data: Instances) -> Instances:
        blocks = [group.apply(data).T for group in self.groups]
        return Instances(self.output, np.vstack([*blocks, data.class_values]).T, data.weights)


class RotatedModel(WrapperModel):
    rotations: Rotations

    def distribution(self, data: Instances) -> Floats:
        return super().distribution(self.rotations.apply(data))


class RotationForestModel(CommitteeModel):
    steps: tuple[Transform, ...]

    def distribution(self, data: Instances) -> Floats:
        for step in self.steps:
            data = step.apply(data)
        return super().distribution(data)

    def partitions(self, data: Instances) -> None:
        return None


class RotationForest(Seeded, AddOn, name="weka.classifiers.meta.RotationForest"):
    """Build each member on all the rows, seen along other axes, and average the members.

    The attributes are dealt into groups. Each group's axes are the principal components of a
    sample of some of the classes. See Rodríguez, Kuncheva and Alonso, Rotation Forest: A New
    Classifier Ensemble Method (2006).
    """

    capabilities = Capabilities(numeric_class=True, weights=True, unlabelled=True)
    flag_order = ("-N", "-G", "-H", "-P", "-F", "-S", "-num-slots", "-I")

    number_of_groups: bool = option(
        "-N", "-G and -H are numbers of groups, not their sizes.", default=False
    )
    min_group: int = option("-G", "The fewest attributes in a group.", default=3, min=1)
    max_group: int = option("-H", "The most attributes in a group.", default=3, min=1)
    removed_percentage: int = option(
        "-P", "The percentage of rows to leave out of a group's sample.", default=50, min=0, max=99
    )
    projection_filter: Filter = nested(
        "-F",
        "The filter that finds a group's axes.",
        default="weka.filters.unsupervised.attribute.PrincipalComponents -R 1.0",
    )
    num_execution_slots: int = option(
        "-num-slots", "Accepted as in Weka; all cores are used anyway.", default=1, min=0
    )
    num_iterations: int = option("-I", "The number of members.", default=10, min=1, max=10**6)
    classifier: Classifier = nested(
        "-W", "The classifier.", default="weka.classifiers.trees.J48", style="tail"
    )

    def supports(self) -> Capabilities:
        return self.capabilities.narrowed(self.classifier.supports(), inputs=False)

    def build(self, data: Instances) -> Model:
        refuse_huge(data, "RotationForest")
        random, width = _generator(data, self.seed), len(data.header.inputs)
        useful, rows = RemoveUseless().build(data)
        if not rows.header.inputs:
            return without_inputs(self, data)
        scaling, rows = Normalize().build(rows)
        inputs, sampler = np.array(rows.header.inputs), _Sampler(self, rows, random)
        groupings = [self._groups(inputs, width, random) for _ in range(self.num_iterations)]
        plans = [(sampler.rotations(each), self.classifier.reseeded(random)) for each in groupings]

        def member(plan: tuple[Rotations, Classifier]) -> Model:
            return RotatedModel(plan[1].fit_resampled(plan[0].apply(rows), self.seed), plan[0])

        return RotationForestModel(tuple(parallel_map(member, plans)), (useful, scaling))

    def _groups(self, inputs: Ints, width: int, random: Random) -> list[Ints]:
        """The attributes in random groups. The last is filled up with repeats."""
        low, high = sorted([min(self.min_group, width), min(self.max_group, width)])
        listed = inputs[random.permutation(len(inputs))]
        if self.number_of_groups:
            return np.array_split(listed, min(low + random.next_int(high - low + 1), len(listed)))
        sizes: list[int] = []
        covered = 0
        while covered < len(listed):
            sizes.append(low + random.next_int(high - low + 1))
            covered += sizes[-1]
        repeats = listed[random.ints(len(listed), covered - len(listed))]
        return np.split(np.append(listed, repeats), np.cumsum(sorted(sizes))[:-1])


def _generator(data: Instances, seed: int) -> Random:
    """Of a sparse row with k cells, Weka 3.6 hashes the first k attributes, written densely."""
    row = data.take([Random(seed).next_int(len(data))]).with_class(None)
    if not row.sparse[0]:
        return data_random(row, seed)
    start = row.select(range(np.count_nonzero(row.values)))
    return data_random(Instances(start.header, start.values), seed)


class _Sampler:
    """Draws the sample of each group, and fits its projection."""

    def __init__(self, scheme: RotationForest, data: Instances, random: Random) -> None:
        self.scheme, self.data, self.random = scheme, data, random
        self.classes = [np.arange(len(data))]
        if data.header.class_attribute.is_nominal:
            labels = [*range(data.header.num_classes), *[-1] * bool(data.class_codes.min() < 0)]
            self.classes = [np.flatnonzero(data.class_codes == label) for label in labels]

    def rotations(self, groups: list[Ints]) -> Rotations:
        fits, header = [self._fitted(group) for group in groups], self.data.header
        outputs: dict[str, Attribute] = {}
        for number, (_, attributes) in enumerate(fits):
            for attribute in attributes:
                name = f"{attribute.name}_{number}"
                while name in outputs or name == header.class_attribute.name:
                    name += "'"
                outputs[name] = replace(attribute, name=name)
        output = Header(header.relation, (*outputs.values(), header.class_attribute), len(outputs))
        return Rotations(tuple(rotation for rotation, _ in fits), output)

    def _rows(self) -> Ints:
        """Some of the rows of some of the classes."""
        chosen = [rows for rows in self.classes if self.random.next_bool()]
        rows = np.concatenate(chosen or [self.classes[self.random.next_int(len(self.classes))]])
        for _ in range(2):
            rows = rows[self.random.permutation(len(rows))]
        dropped = java_round(len(rows) * self.scheme.removed_percentage / 100)
        return rows[dropped:] if len(rows) - dropped >= 2 else rows

    def _fitted(self, group: Ints) -> tuple[Rotation, list[Attribute]]:
        checkpoint()
        columns, old = [*group.tolist(), self.data.header.class_column], self.data.attributes
        renamed = [replace(old[j], name=f"{old[j].name}_{k}") for k, j in enumerate(columns)]
        header = Header(self.data.header.relation, tuple(renamed), len(group))
        sample = seen = Instances(
            header, self.data.values.T[np.ix_(np.array(columns), self._rows())].T
        )
        for _ in range(_MOST_TRIES):
            try:
                return fit_rotation(self.scheme.projection_filter, seen, group)
            except DataError:
                # Weka's filter keeps the rows of a failed fit, and so sees them again.
                sample = sample.append(self._made_up(header))
                seen = seen.append(sample)
        return fit_rotation(self.scheme.projection_filter, seen, group)

    def _made_up(self, header: Header) -> Instances:
        """Random rows, for a sample in which nothing varies. Weka makes them all equal the last."""
        for _ in range(_MADE_UP_ROWS):
            row = [
                self.random.next_int(len(a.labels)) if a.labels else self.random.next_double()
                for a in header.attributes
            ]
        return Instances(header, [row] * _MADE_UP_ROWS)
