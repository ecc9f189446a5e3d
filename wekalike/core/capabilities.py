"""What kinds of data a scheme handles."""

from dataclasses import dataclass, replace

import numpy as np

from wekalike.data import Attribute, Instances, SparseCells
from wekalike.data.arrays import sorted_distinct


@dataclass(frozen=True, kw_only=True)
class Capabilities:
    """The defaults describe an ordinary classifier of numbers and labels.

    Attributes:
        numeric: Numeric input attributes; likewise `nominal`, `date`, `string` and `relational`.
        many_labels: Nominal inputs with more than two labels.
        missing: Missing values among the inputs.
        nominal_class: A nominal class; `multiclass` allows it more than two labels.
        numeric_class: A numeric class.
        no_class: Data with no class set.
        weights: Unequal row weights. Without it, a meta-scheme resamples for this scheme.
        unlabelled: Training rows with a missing class. Without it, `fit` drops them first.
        min_rows: The fewest training rows that will do.
        row_independent: The result for a row does not depend on the other rows of its batch.
        resamples: A filter adds, drops, shuffles or weighs the rows of its first batch.
        oversamples: Among them are copies or blends of others, so its output must not be split.
    """

    numeric: bool = True
    nominal: bool = True
    date: bool = True
    string: bool = False
    relational: bool = False
    many_labels: bool = True
    missing: bool = True
    nominal_class: bool = True
    multiclass: bool = True
    numeric_class: bool = False
    no_class: bool = False
    weights: bool = False
    unlabelled: bool = False
    min_rows: int = 1
    row_independent: bool = True
    resamples: bool = False
    oversamples: bool = False

    @classmethod
    def everything(cls, **exceptions: bool | int) -> "Capabilities":
        """Any data at all, but for the exceptions: the start for a filter or a meta-scheme."""
        widest = cls(
            string=True,
            relational=True,
            numeric_class=True,
            no_class=True,
            weights=True,
            unlabelled=True,
            min_rows=0,
        )
        return replace(widest, **exceptions)  # type: ignore[arg-type]

    def narrowed(self, member: "Capabilities", *, inputs: bool = True) -> "Capabilities":
        """What is left when the data must also suit `member`; its inputs too, if `inputs`."""
        names = ["nominal_class", "multiclass", "numeric_class", "row_independent"]
        if inputs:
            names += ["numeric", "nominal", "date", "string", "relational"]
            names += ["many_labels", "missing"]
        both = {name: getattr(self, name) and getattr(member, name) for name in names}
        return replace(self, min_rows=max(self.min_rows, member.min_rows), **both)

    def fault(self, data: Instances) -> str | None:
        """What the data has that is not handled, and the cure, to follow a scheme's name."""
        header = data.header
        if header.class_index is None:
            if not self.no_class:
                return "needs a class attribute. Add -c last, or from Python call with_class()"
        elif fault := self._class_fault(header.class_attribute):
            return fault
        for j in header.inputs:
            attribute = header.attributes[j]
            if not getattr(self, attribute.type):
                if len(data) and np.isnan(data.column(j)).all():
                    return (
                        f"cannot use the column '{attribute.name}', which is empty. Drop it "
                        f"first, with the filter: Remove -R {j + 1}"
                    )
                return (
                    f"cannot handle the {attribute.type} attribute '{attribute.name}'. "
                    f"Use the filter {_CURES[attribute.type]} first"
                    + ("" if header.class_index is None else ", or inside a FilteredClassifier")
                )
            if not self.many_labels and attribute.is_nominal and len(attribute.labels) > 2:
                return (
                    f"cannot handle '{attribute.name}', which has more than two labels. "
                    "Split it first, with the filter: unsupervised.attribute.NominalToBinary -N"
                )
        if not self.missing and (name := _first_incomplete(data)) is not None:
            return f"cannot handle the missing values of '{name}'. Use ReplaceMissingValues first"
        if not self.weights and not data.has_equal_weights:
            if header.class_index is None:
                return "cannot handle row weights. -do-not-check-capabilities ignores them"
            return "cannot handle row weights. Put it in a FilteredClassifier, which resamples"
        if len(data) < self.min_rows:
            return f"needs at least {self.min_rows} training row(s), but has {len(data)}"
        return None

    def _class_fault(self, target: Attribute) -> str | None:
        handled = self.nominal_class if target.is_nominal else self.numeric_class
        if target.type in ("string", "relational"):
            handled = self.no_class and getattr(self, target.type)
        if not handled:
            cure = {"numeric": "NumericToNominal", "string": "StringToNominal"}.get(target.type)
            advice = f", or turn it into labels with {cure}" if cure and self.nominal_class else ""
            return (
                f"cannot handle the {target.type} class '{target.name}'. "
                f"Choose another with -c{advice}"
            )
        if target.is_nominal and not target.labels and not self.no_class:
            return f"cannot handle the class '{target.name}', which has no labels"
        if target.is_nominal and len(target.labels) > 2 and not self.multiclass:
            return (
                f"needs two classes, but '{target.name}' has {len(target.labels)}. "
                "Put it in a MultiClassClassifier, or make two with the filter MakeIndicator -N"
            )
        return None


_CURES = {
    "numeric": "Discretize",
    "nominal": "NominalToBinary",
    "date": "RemoveType -T date",
    "string": "StringToNominal, StringToWordVector or RemoveType",
    "relational": "RemoveType -T relational",
}


def _first_incomplete(data: Instances) -> str | None:
    cells = data.cells
    if isinstance(cells, SparseCells):
        columns = sorted_distinct(cells.columns[np.isnan(cells.values)])
    else:
        columns = np.flatnonzero(np.isnan(cells).any(axis=0))
    return next((data.header.names[j] for j in columns if j != data.header.class_index), None)
