"""The filter and the classifier that keep only the selected attributes."""

from dataclasses import replace

from wekalike.attribute_selection.base import AttributeSearch, Evaluator, Selection
from wekalike.core import Capabilities, Classifier, Filter, Transform, WrapperModel, nested
from wekalike.data import Floats, Header, Instances, bootstrap
from wekalike.data.ranges import range_text
from wekalike.io.arff_writer import header_text
from wekalike.javacompat import Random

_CFS = "weka.attributeSelection.CfsSubsetEval"
_BEST_FIRST = "weka.attributeSelection.BestFirst"


class KeepSelected(Transform):
    """Keeps the selected attributes and the class."""

    selection: Selection

    def apply(self, data: Instances) -> Instances:
        return self.selection.apply(data)


class AttributeSelection(Filter, name="weka.filters.supervised.attribute.AttributeSelection"):
    """Keep the attributes that an evaluator and a search select, in their order, then the class.

    With no class set, the last attribute is the class, unless the evaluator is unsupervised.
    """

    evaluator: Evaluator = nested("-E", "The evaluator, with its options.", default=_CFS)
    search: AttributeSearch = nested(
        "-S", "The search, with its options.", default=_BEST_FIRST, show=str
    )

    def validate(self) -> None:
        self.search.check(self.evaluator)

    def supports(self) -> Capabilities:
        inner = self.evaluator.supports()
        return replace(self.capabilities.narrowed(inner), weights=inner.weights)

    def check(self, data: Instances) -> None:
        super().check(self._with_a_class(data))

    def build(self, data: Instances) -> tuple[KeepSelected, Instances]:
        selection = self.evaluator.fit(self._with_a_class(data), self.search)
        return KeepSelected(selection), selection.apply(data)

    def _with_a_class(self, data: Instances) -> Instances:
        needed = data.header.class_index is None and not self.evaluator.unsupervised
        return data.with_class(-1) if needed else data


def _reduced(selection: Selection, data: Instances) -> Instances:
    """When every attribute is kept, Weka's classifier leaves them in the file's order."""
    keeps_all = len(selection.columns) == len(selection.header.attributes)
    return selection.candidates(data) if keeps_all else selection.apply(data)


class AttributeSelectedModel(WrapperModel):
    """A selection, and the model that was learned from its attributes."""

    selection: Selection

    def distribution(self, data: Instances) -> Floats:
        return self.member.distribution(_reduced(self.selection, data))

    def describe(self, header: Header) -> str:
        return (
            f"AttributeSelectedClassifier:\n\n{self.selection}\n\n"
            f"Header of reduced data:\n{header_text(self.member.header)}\n\n"
            f"Classifier Model\n{self.member.describe()}"
        )

    def measures(self) -> dict[str, float]:
        selected = {"measureNumAttributesSelected": float(len(self.selection.attributes))}
        return selected | self.member.model.measures()


class AttributeSelectedClassifier(
    Classifier, name="weka.classifiers.meta.AttributeSelectedClassifier"
):
    """Select attributes on the training rows alone, then build a classifier on those attributes.

    Selecting on all rows before a cross-validation makes its figures look too good; this does not.
    """

    capabilities = Capabilities.everything(no_class=False)

    evaluator: Evaluator = nested("-E", "The evaluator, with its options.", default=_CFS)
    search: AttributeSearch = nested("-S", "The search, with its options.", default=_BEST_FIRST)
    classifier: Classifier = nested(
        "-W", "The classifier.", default="weka.classifiers.trees.J48", style="tail"
    )

    def validate(self) -> None:
        self.search.check(self.evaluator)

    def supports(self) -> Capabilities:
        return super().supports().narrowed(self.evaluator.supports())

    def build(self, data: Instances) -> AttributeSelectedModel:
        random = Random(1)
        random.doubles(10)
        sample = data if data.has_equal_weights else bootstrap(data, random)
        selection = self.evaluator.fit(sample, self.search)
        rows = _reduced(selection, sample if self.classifier.needs_resampling(data) else data)
        # Weka reduces the data with this filter, whose options show in the printed header.
        remove = f"weka.filters.unsupervised.attribute.Remove-V-R{range_text(selection.columns)}"
        rows = rows.with_relation(f"{selection.header.relation}-{remove}")
        return AttributeSelectedModel(self.classifier.fit(rows), selection)
