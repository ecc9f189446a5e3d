"""Options that name attributes, labels or rows."""

import re

from wekalike.core import Filter, option
from wekalike.data import Header, select_range
from wekalike.errors import DataError


def range_option(
    flag: str, what: str = "The attributes", *, default: str = "first-last", always: bool = True
) -> str:
    """Declare a range. As in Weka, it prints back without spaces around its commas."""
    return option(
        flag,
        f"{what}, such as 1,3-last; names will do too.",
        default=default,
        always=always,
        convert=lambda text: ",".join(filter(None, (part.strip() for part in text.split(",")))),
    )


def attribute_option(what: str = "The attribute", *, default: str = "last") -> str:
    """Declare `-C`, which names one attribute."""
    return option("-C", f"{what}: a number from 1, first, last or a name.", default=default)


class RangeFilter(Filter):
    """A filter of the attributes in a range, or of those outside it."""

    attribute_indices: str = range_option("-R")
    invert_selection: bool = option("-V", "Act on the attributes outside the range.", default=False)

    def chosen(self, header: Header, *types: str) -> list[int]:
        """The chosen attributes, rising; if `types` are given, only those of these types."""
        listed = select_range(self.attribute_indices, header.names, invert=self.invert_selection)
        return [j for j in sorted(set(listed)) if not types or header.attributes[j].type in types]


def nominal_column(scheme: Filter, header: Header, column: str) -> int:
    """Find an attribute that must be nominal."""
    index = header.index(column)
    attribute = header.attributes[index]
    if not attribute.is_nominal:
        raise DataError(
            f"{scheme.short_name()} needs a nominal attribute, but '{attribute.name}' is "
            f"{attribute.type}. Choose another with -C."
        )
    return index


def regular_expression(text: str) -> str:
    """For an option's `convert`: refuse what is not a regular expression."""
    try:
        re.compile(text)
    except re.error as error:
        raise ValueError(f"must be a regular expression, not {text!r} ({error.msg})") from None
    return text
