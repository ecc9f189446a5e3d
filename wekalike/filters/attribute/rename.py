"""Filters that change only the header: the names of attributes, and which is the class."""

from wekalike.core import Filter, Transform, option
from wekalike.data import Instances
from wekalike.errors import OptionError
from wekalike.filters.attribute.reorder import Rearrange, rearranged
from wekalike.filters.ranges import RangeFilter, regular_expression
from wekalike.javacompat.text import replaced, unknown_group


class RenameAttribute(RangeFilter, name="weka.filters.unsupervised.attribute.RenameAttribute"):
    """Rename attributes, by replacing what a regular expression finds in their names."""

    row_by_row = True

    find: str = option("-find", "The expression.", default=r"([\s\S]+)", convert=regular_expression)
    replacement: str = option(
        "-replace",
        "What replaces a match; $0 is the match and $1 its first group.",
        default="$0",
        when=lambda scheme: not scheme.remove,
        gui="replace",
    )
    remove: bool = option("-remove", "Remove the match.", default=False)
    replace_all: bool = option("-all", "Replace every match, not only the first.", default=False)

    def validate(self) -> None:
        if self.remove and self.replacement != "$0":
            raise OptionError("RenameAttribute takes -replace or -remove, not both.")
        if group := unknown_group(self.find, self.replacement):
            raise OptionError(f"RenameAttribute: -find has no group {group}.")

    def build(self, data: Instances) -> tuple[Rearrange, Instances]:
        replacement, count = "" if self.remove else self.replacement, 0 if self.replace_all else 1
        names = list(data.header.names)
        for j in self.chosen(data.header):
            names[j] = replaced(self.find, replacement, names[j], count)
        return rearranged(data, range(len(names)), names)


class SetClass(Transform):
    class_index: int | None

    def apply(self, data: Instances) -> Instances:
        return data.with_class(self.class_index)


class ClassAssigner(Filter, name="weka.filters.unsupervised.attribute.ClassAssigner"):
    """Choose the class, for the filters that follow in a MultiFilter."""

    row_by_row = True

    class_index: str = option(
        "-C", "The class: a number from 1, first, last or a name; 0 for none.", default="last"
    )

    def build(self, data: Instances) -> tuple[SetClass, Instances]:
        transform = SetClass(
            None if self.class_index == "0" else data.header.index(self.class_index)
        )
        return transform, transform.apply(data)
