"""Filters that change only the header: the names of attributes, and which is the class."""

import re

from wekalike.core import Filter, Transform, option
from wekalike.data import Instances
from wekalike.errors import OptionError
from wekalike.filters.attribute.reorder import Rearrange, rearranged
from wekalike.filters.ranges import RangeFilter, regular_expression

# In a replacement as Java writes it: an escaped character, or a group by number or name.
_REFERENCE = re.compile(r"\\(.)|\$(\d)|\$\{(\w+)\}")


class RenameAttribute(RangeFilter, name="weka.filters.unsupervised.attribute.RenameAttribute"):
    """Rename attributes, by replacing what a regular expression finds in their names."""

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
        pattern = re.compile(self.find)
        for _, number, name in _REFERENCE.findall(self.replacement):
            if int(number or 0) > pattern.groups or (name and name not in pattern.groupindex):
                raise OptionError(f"RenameAttribute: -find has no group {number or name}.")

    def build(self, data: Instances) -> tuple[Rearrange, Instances]:
        pattern, count = re.compile(self.find, re.ASCII), 0 if self.replace_all else 1
        names = list(data.header.names)
        for j in self.chosen(data.header):
            names[j] = pattern.sub(self._expanded, names[j], count)
        return rearranged(data, range(len(names)), names)

    def _expanded(self, match: re.Match[str]) -> str:
        if self.remove:
            return ""
        return _REFERENCE.sub(
            lambda each: each[1] or match[each[3] or int(each[2])] or "", self.replacement
        )


class SetClass(Transform):
    class_index: int | None

    def apply(self, data: Instances) -> Instances:
        return data.with_class(self.class_index)


class ClassAssigner(Filter, name="weka.filters.unsupervised.attribute.ClassAssigner"):
    """Choose the class, for the filters that follow in a MultiFilter."""

    class_index: str = option(
        "-C", "The class: a number from 1, first, last or a name; 0 for none.", default="last"
    )

    def build(self, data: Instances) -> tuple[SetClass, Instances]:
        transform = SetClass(
            None if self.class_index == "0" else data.header.index(self.class_index)
        )
        return transform, transform.apply(data)
