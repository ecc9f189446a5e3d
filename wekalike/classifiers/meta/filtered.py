"""FilteredClassifier: a filter that learns from the training rows alone, then a classifier."""

from typing import ClassVar

import numpy as np

from wekalike.classifiers.iterative import Iterative, Stages, iterative
from wekalike.core import (
    Capabilities,
    Classifier,
    Filter,
    Fitted,
    FittedFilter,
    Model,
    Seeded,
    WrapperModel,
    nested,
    option,
)
from wekalike.data import Floats, Header, Instances, SparseCells, data_random
from wekalike.errors import DataError, OptionError
from wekalike.io.arff_writer import header_text


class FilteredModel(WrapperModel):
    filter: FittedFilter

    def partitions(self, data: Instances) -> SparseCells | None:
        return self.member.model.partitions(self.filter.apply(data))

    def distribution(self, data: Instances) -> Floats:
        inner = self.member.model.distribution(self.filter.apply(data))
        if len(inner) == len(data):
            return inner
        # A row that the filter drops is unclassified.
        blank = 0.0 if data.header.class_attribute.is_nominal else np.nan
        result = np.full((len(data), inner.shape[1]), blank)
        result[self.filter.keeps(data)] = inner
        return result

    def unread(self, header: Header) -> set[int]:
        return self.filter.unread(header)

    def describe(self, header: Header) -> str:
        return (
            f"FilteredClassifier using {self.member.scheme.spec()} "
            f"on data filtered through {self.filter.scheme.spec()}\n\n"
            f"Filtered Header\n{header_text(self.member.header)}\n\n"
            f"Classifier Model\n{self.member.describe()}"
        )


class FilteredClassifier(Seeded, Iterative, name="weka.classifiers.meta.FilteredClassifier"):
    """Fit a filter to the training rows, and build a classifier on its output.

    Test rows never shape the filter and are never resampled, so this is the way to
    cross-validate with SMOTE, supervised Discretize or attribute selection.
    """

    capabilities = Capabilities.everything(no_class=False)
    _model: ClassVar[type[FilteredModel]] = FilteredModel

    filter: Filter = nested(
        "-F",
        "The filter, with its options.",
        default="weka.filters.supervised.attribute.Discretize",
    )
    do_not_check_for_modified_class_attribute: bool = option(
        "-doNotCheckForModifiedClassAttribute", "Let the filter change the class.", default=False
    )
    classifier: Classifier = nested(
        "-W", "The classifier.", default="weka.classifiers.trees.J48", style="tail"
    )

    def supports(self) -> Capabilities:
        # The filter may change the inputs, so the classifier checks those itself.
        member = self.classifier.supports()
        return self.capabilities.narrowed(self.filter.supports()).narrowed(member, inputs=False)

    def build(self, data: Instances) -> FilteredModel:
        transform, classifier, rows = self._prepared(data)
        return self._model(classifier.fit(rows), transform)

    def stages(self, data: Instances) -> Stages:
        transform, classifier, rows = self._prepared(data)

        def wrapped(model: Model) -> FilteredModel:
            member = Fitted(classifier, rows.header.structure(), model)
            return self._model(member, transform)

        stages = iterative(classifier).stages(classifier.admit(rows))
        try:
            while True:
                yield wrapped(next(stages))
        except StopIteration as end:
            return wrapped(end.value) if end.value else None

    def _prepared(self, data: Instances) -> tuple[FittedFilter, Classifier, Instances]:
        random = data_random(data, self.seed)
        rows = self.filter.resampled(data, random)
        transform, rows = self.filter.reseeded(random).fit(rows)
        self._check_class(data.header, rows.header)
        rows = self.classifier.resampled(rows, random)
        return transform, self.classifier.reseeded(random), rows

    def _check_class(self, before: Header, after: Header) -> None:
        name, old = self.filter.short_name(), before.class_attribute
        if after.class_index is None:
            raise DataError(f"{name} removes the class '{old.name}'. Change the filter's options.")
        new = after.class_attribute
        changed = (new.name, new.type, new.labels) != (old.name, old.type, old.labels)
        if changed and not self.do_not_check_for_modified_class_attribute:
            raise DataError(
                f"{name} changes the class '{old.name}'. Leave the class out of the filter's "
                "range, or add -doNotCheckForModifiedClassAttribute."
            )


class RandomizableFilteredModel(FilteredModel):
    def describe(self, header: Header) -> str:
        return f"Randomizable{super().describe(header)}"


class RandomizableFilteredClassifier(
    FilteredClassifier, name="weka.classifiers.meta.RandomizableFilteredClassifier"
):
    """A FilteredClassifier that is sure to depend on its seed, as a RandomCommittee's member must.

    By default it finds the nearest neighbour after a random projection.
    """

    filter: Filter = nested(
        "-F",
        "The filter, with its options.",
        default="weka.filters.unsupervised.attribute.RandomProjection",
    )
    classifier: Classifier = nested(
        "-W", "The classifier.", default="weka.classifiers.lazy.IBk", style="tail"
    )
    _model = RandomizableFilteredModel
    flag_order = ("-F", "-doNotCheckForModifiedClassAttribute")

    def validate(self) -> None:
        if not isinstance(self.filter, Seeded) and not isinstance(self.classifier, Seeded):
            raise OptionError(
                f"{self.short_name()}: neither {self.filter.short_name()} nor "
                f"{self.classifier.short_name()} has a seed. Use FilteredClassifier."
            )
