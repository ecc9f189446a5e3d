"""Refusals of columns with so many labels, as IDs have, that a scheme's work would not end."""

from collections.abc import Iterable

from wekalike import limits
from wekalike.data.header import Header
from wekalike.data.instances import Instances
from wekalike.errors import LimitError

# A column with fewer labels is no ID.
_MANY = 100


def id_advice(header: Header, columns: Iterable[int]) -> str:
    """If one of these columns may be an ID, sentences that name it and say how to drop it."""
    j = max(columns, key=lambda j: len(header.attributes[j].labels))
    if len(header.attributes[j].labels) < _MANY:
        return ""
    count = f"'{header.names[j]}' has {len(header.attributes[j].labels):,} labels."
    if j == header.class_index:
        return f"The class {count} If it is an ID, choose another class with -c."
    return f"{count} If it is an ID, drop it first with the filter: Remove -R {j + 1}"


def refuse_many_labels(
    data: Instances, scheme: str, *, paired: bool = True, source: Header | None = None
) -> None:
    """For a scheme that makes a full column of each label of the inputs.

    Unless it works on `paired` columns, few rows make up for many labels. If the data has been
    filtered, `source` is the user's header.
    """
    header, most = source or data.header, limits.SQUARED_LABELS.value
    if paired or len(data) > most:
        for j in data.header.inputs:
            if (attribute := data.attributes[j]).is_nominal and len(attribute.labels) > most:
                raise _refusal(scheme, header, header.names.index(attribute.name))


def refuse_many_classes(data: Instances, scheme: str) -> None:
    """For a scheme whose work grows with the square of the classes."""
    if data.header.num_classes > limits.SQUARED_LABELS.value:
        raise _refusal(scheme, data.header, data.header.class_column)


def refuse_id_class(data: Instances, scheme: str) -> None:
    """Where most rows have a class of their own, even the predictions fill a square."""
    header, most = data.header, limits.SQUARED_LABELS.value
    if header.class_index is not None and most < len(data) < 2 * header.num_classes:
        refuse_many_classes(data, scheme)


def _refusal(scheme: str, header: Header, column: int) -> LimitError:
    limit = limits.SQUARED_LABELS
    return LimitError(
        f"The work of {scheme} grows with the square of the labels, so it takes at most "
        f"{limit.value:,}; the environment variable {limit.variable} raises that. "
        + (id_advice(header, [column]) or f"'{header.names[column]}' has more.")
    )
