"""Committees whose members differ by chance: by their seeds, or by the attributes that they see."""

import numpy as np

from wekalike.classifiers.distributions import member_partitions, normalised
from wekalike.classifiers.fallback import without_inputs
from wekalike.classifiers.meta.filtered import FilteredClassifier
from wekalike.core import Capabilities, Classifier, Model, Seeded, nested, option
from wekalike.core.parallel import parallel_map
from wekalike.data import Floats, Header, Instances, SparseCells, data_random
from wekalike.errors import OptionError
from wekalike.filters.attribute.remove import Remove
from wekalike.javacompat import java_round


class CommitteeModel(Model):
    """The mean of the members' predictions, leaving out those that give none."""

    models: tuple[Model, ...]

    def partitions(self, data: Instances) -> SparseCells | None:
        return member_partitions(self.models, data)

    def distribution(self, data: Instances) -> Floats:
        totals = np.zeros((len(data), data.header.num_classes))
        if data.header.class_attribute.is_nominal:
            for model in self.models:
                totals += model.distribution(data)
            return normalised(totals)
        votes = np.zeros_like(totals)
        for model in self.models:
            output = model.distribution(data)
            totals += np.where(np.isnan(output), 0, output)
            votes += ~np.isnan(output)
        return totals / np.where(votes > 0, votes, np.nan)

    def describe(self, header: Header) -> str:
        return f"All the base classifiers: \n\n{self.members_text(header)}"

    def members_text(self, header: Header) -> str:
        return "".join(f"{model.describe(header)}\n\n" for model in self.models)


class Committee(Seeded, Classifier):
    """Base of the schemes that build their members independently, on all the rows."""

    capabilities = Capabilities.everything(no_class=False, min_rows=1)
    flag_order = ("-P", "-S", "-num-slots", "-I")

    num_iterations: int = option("-I", "The number of members.", default=10, min=1, max=10**6)
    num_execution_slots: int = option(
        "-num-slots", "Accepted as in Weka; all cores are used anyway.", default=1, min=0
    )


def _built(members: list[Classifier], data: Instances) -> CommitteeModel:
    return CommitteeModel(tuple(parallel_map(lambda member: member.fit(data).model, members)))


class RandomCommittee(Committee, name="weka.classifiers.meta.RandomCommittee"):
    """Build a random classifier several times, each with another seed, and average them."""

    classifier: Classifier = nested(
        "-W",
        "The classifier, which must have a seed.",
        default="weka.classifiers.trees.RandomTree",
        style="tail",
    )

    def validate(self) -> None:
        if not isinstance(self.classifier, Seeded):
            raise OptionError(
                f"RandomCommittee: {self.classifier.short_name()} has no seed, so all members "
                "would be equal. Use Bagging or RandomSubSpace with it."
            )

    def build(self, data: Instances) -> CommitteeModel:
        random = data_random(data, self.seed)
        rows = self.classifier.resampled(data, random)
        return _built([self.classifier.reseeded(random) for _ in range(self.num_iterations)], rows)


class RandomSubSpace(Committee, name="weka.classifiers.meta.RandomSubSpace"):
    """Build a classifier on each of several random subsets of the attributes, and average them.

    See Ho, The Random Subspace Method for Constructing Decision Forests (1998).
    """

    sub_space_size: float = option(
        "-P",
        "The share of attributes for each member; from 1 up, their number.",
        default=0.5,
        min=0,
        max=1e9,
    )
    classifier: Classifier = nested(
        "-W", "The classifier.", default="weka.classifiers.trees.REPTree", style="tail"
    )

    def build(self, data: Instances) -> Model:
        numbers = np.array(data.header.inputs) + 1
        if not len(numbers):
            return without_inputs(self, data)
        size = self.sub_space_size
        count = max(1, java_round(size * len(numbers) if size < 1 else size))
        random, members = data_random(data, self.seed), list[Classifier]()
        for _ in range(self.num_iterations):
            seed = random.next_seed()
            numbers = numbers[random.permutation(len(numbers))]
            kept = ",".join(map(str, [*numbers[:count], data.header.class_column + 1]))
            subset = Remove(attribute_indices=kept, invert_selection=True)
            members.append(FilteredClassifier(filter=subset, classifier=self.classifier, seed=seed))
        return _built(members, data)
