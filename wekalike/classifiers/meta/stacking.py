"""Stacking: a classifier that learns from the predictions of others."""

from dataclasses import replace

import numpy as np

from wekalike.core import Capabilities, Classifier, Fitted, Model, Seeded, nested, option
from wekalike.core.parallel import parallel_map
from wekalike.data import Attribute, Floats, Header, Instances, Ints, fold_rows, stratified_order
from wekalike.errors import OptionError
from wekalike.javacompat import Random


class StackingModel(Model):
    members: tuple[Model, ...]
    meta: Fitted

    def distribution(self, data: Instances) -> Floats:
        outputs = [member.distribution(data) for member in self.members]
        rows = Instances(self.meta.header, np.column_stack([*outputs, np.full(len(data), np.nan)]))
        return self.meta.model.distribution(rows)

    def describe(self, header: Header) -> str:
        members = "".join(f"{member.describe(header)}\n\n" for member in self.members)
        return f"Stacking\n\nBase classifiers\n\n{members}\n\nMeta classifier\n\n{self.meta}"


class Stacking(Seeded, Classifier, name="weka.classifiers.meta.Stacking"):
    """Train a meta-classifier on the cross-validated predictions of several classifiers."""

    capabilities = Capabilities.everything(no_class=False, unlabelled=False, weights=False)
    flag_order = ("-X", "-M", "-S", "-num-slots", "-B", "-output-debug-info")

    num_folds: int = option(
        "-X", "Folds that give the meta-classifier its rows.", default=10, min=2
    )
    meta_classifier: Classifier = nested(
        "-M", "The meta-classifier, with its options.", default="weka.classifiers.rules.ZeroR"
    )
    num_execution_slots: int = option("-num-slots", "Accepted as in Weka; no effect.", default=1)
    classifiers: tuple[Classifier, ...] = nested(
        "-B", "A member, with its options.", default=("weka.classifiers.rules.ZeroR",)
    )

    def validate(self) -> None:
        if not self.classifiers:
            raise OptionError("Stacking needs at least one member. Add -B.")

    def supports(self) -> Capabilities:
        # The meta-classifier sees only numbers, whatever the inputs are.
        supported = self.capabilities.narrowed(self.meta_classifier.supports(), inputs=False)
        for member in self.classifiers:
            supported = supported.narrowed(member.supports())
        return replace(supported, min_rows=max(supported.min_rows, self.num_folds))

    def build(self, data: Instances) -> StackingModel:
        def meta_rows(split: tuple[Ints, Ints]) -> Floats:
            train, test = data.take(split[0]), data.take(split[1])
            outputs = [member.fit(train).distribution(test) for member in self.classifiers]
            return np.column_stack([*outputs, test.class_values])

        random = Random(self.seed)
        order = stratified_order(data, self.num_folds, random)
        splits = [fold_rows(order, self.num_folds, fold, random) for fold in range(self.num_folds)]
        rows = np.concatenate(parallel_map(meta_rows, splits))
        meta = self.meta_classifier.fit(Instances(self._meta_header(data.header), rows))
        shuffled = data.take(order)
        members = parallel_map(lambda member: member.fit(shuffled).model, self.classifiers)
        return StackingModel(tuple(members), meta)

    def _meta_header(self, header: Header) -> Header:
        target = header.class_attribute
        suffixes = [f":{label}" for label in target.labels] if target.is_nominal else [""]
        attributes = [
            Attribute(f"{member.name or member.short_name()}-{number}{suffix}")
            for number, member in enumerate(self.classifiers, 1)
            for suffix in suffixes
        ]
        return Header("Meta format", (*attributes, target), len(attributes))
