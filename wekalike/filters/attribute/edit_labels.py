"""Filters that merge, move, add or rename the labels of nominal attributes."""

from collections.abc import Sequence
from typing import ClassVar

from wekalike.core import option
from wekalike.data import Attribute, Instances, find_index, select_range
from wekalike.errors import OptionError
from wekalike.filters.attribute.add import label_list
from wekalike.filters.attribute.base import ClassSparingFilter
from wekalike.filters.attribute.labels import LabelFilter, Relabel, relabelled
from wekalike.filters.ranges import RangeFilter, range_option
from wekalike.javacompat.text import java_order

Change = tuple[Attribute, Sequence[float]]


class TwoLabelFilter(LabelFilter):
    """A filter of two labels of one attribute."""

    first_value_index: str = option("-F", "One label, by number or name.", default="first")
    second_value_index: str = option("-S", "The other label.", default="last")

    def pair(self, old: Attribute) -> tuple[int, int]:
        return (
            find_index(self.first_value_index, old.labels, "label"),
            find_index(self.second_value_index, old.labels, "label"),
        )


class SwapValues(TwoLabelFilter, name="weka.filters.unsupervised.attribute.SwapValues"):
    """Swap the places of two labels in the header. Each row keeps its label."""

    row_by_row = True

    def change(self, old: Attribute) -> Change:
        (first, second), labels = self.pair(old), list(old.labels)
        labels[first], labels[second] = labels[second], labels[first]
        return relabelled(old, labels)


class MergeTwoValues(TwoLabelFilter, name="weka.filters.unsupervised.attribute.MergeTwoValues"):
    """Merge two labels, a and b, into one named a_b."""

    row_by_row = True

    def change(self, old: Attribute) -> Change:
        first, second = (old.labels[place] for place in sorted(self.pair(old)))
        if first == second:
            raise OptionError(f"MergeTwoValues: -F and -S both name the label '{first}'.")
        # The labels of a discretised attribute carry quotes, which stay at the outside.
        quote = "'" if first.endswith("'") or second.endswith("'") else ""
        parts = (label[1:-1] if label.endswith("'") else label for label in (first, second))
        merged = f"{quote}{'_'.join(parts)}{quote}"
        labels = [merged if label == first else label for label in old.labels if label != second]
        return relabelled(old, labels, {first: merged, second: merged})


class MergeManyValues(
    LabelFilter, ClassSparingFilter, name="weka.filters.unsupervised.attribute.MergeManyValues"
):
    """Merge several labels into a new last one."""

    row_by_row = True

    label: str = option("-L", "The new label.", default="merged")
    merge_value_range: str = range_option("-R", "The labels to merge", default="1,2")

    def change(self, old: Attribute) -> Change:
        listed = select_range(self.merge_value_range, old.labels, what="label")
        becomes = {old.labels[place]: self.label for place in listed}
        labels = [label for label in old.labels if label not in becomes]
        return relabelled(old, [*labels, self.label], becomes)


class AddValues(LabelFilter, name="weka.filters.unsupervised.attribute.AddValues"):
    """Declare more labels for a nominal attribute."""

    row_by_row = True

    full_rows = True

    labels: str = option("-L", "The labels, as a,b,c.", default="", convert=label_list)
    sort: bool = option("-S", "Sort all the labels.", default=False)

    def change(self, old: Attribute) -> Change:
        labels = list(dict.fromkeys([*old.labels, *filter(None, self.labels.split(","))]))
        return relabelled(old, sorted(labels, key=java_order) if self.sort else labels)


class EachLabelFilter(RangeFilter):
    """A filter of the labels of every nominal attribute in a range."""

    flag_order = ("-R", "-V")
    full_rows: ClassVar[bool] = False

    def change(self, old: Attribute) -> Change:
        raise NotImplementedError

    def build(self, data: Instances) -> tuple[Relabel, Instances]:
        columns = self.chosen(data.header, "nominal")
        transform = Relabel.of(
            {j: self.change(data.attributes[j]) for j in columns}, self.full_rows
        )
        return transform, transform.apply(data)


class SortLabels(EachLabelFilter, name="weka.filters.unsupervised.attribute.SortLabels"):
    """Sort the labels of nominal attributes."""

    row_by_row = True

    full_rows = True

    sort_type: str = option(
        "-S", "CASE puts capitals first.", default="CASE", choices=("CASE", "NON-CASE")
    )

    def change(self, old: Attribute) -> Change:
        fold = str if self.sort_type == "CASE" else str.lower
        return relabelled(old, sorted(old.labels, key=lambda label: java_order(fold(label))))


def _replacements(text: str) -> dict[str, str]:
    pairs = [[side.strip() for side in pair.split(":")] for pair in text.split(",") if pair.strip()]
    if any(len(pair) != 2 or "" in pair for pair in pairs):
        raise OptionError(f'RenameNominalValues: -N must be as "old:new, old:new", not "{text}".')
    return {pair[0]: pair[1] for pair in pairs}


class RenameNominalValues(
    EachLabelFilter, name="weka.filters.unsupervised.attribute.RenameNominalValues"
):
    """Rename labels. Labels that get the same name are merged."""

    row_by_row = True

    attribute_indices: str = range_option("-R", default="", always=False)
    value_replacements: str = option("-N", 'As "old:new, old:new".', default="", always=False)
    ignore_case: bool = option("-I", "Match the old labels in any letter case.", default=False)

    def validate(self) -> None:
        _replacements(self.value_replacements)

    def change(self, old: Attribute) -> Change:
        fold = str.lower if self.ignore_case else str
        names = {fold(key): new for key, new in _replacements(self.value_replacements).items()}
        becomes = {label: names.get(fold(label), label) for label in old.labels}
        return relabelled(old, list(dict.fromkeys(becomes.values())), becomes)
