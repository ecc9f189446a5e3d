"""Writing ARFF as Weka does, or with every digit."""

import re
from collections.abc import Iterator

import numpy as np

from wekalike.data import Attribute, Header, Instances
from wekalike.data.labels import check_labels
from wekalike.io.rows import RoundingSaver, RowWriter, arff_word
from wekalike.io.savers import CompressingSaver
from wekalike.javacompat import java_double

# liac-arff does not escape names, and writes an empty text or a `?` as a missing value.
_SAFE_IN_LIAC = r"[\w.+\-/:<>=()]+( [\w.+\-/:<>=()]+)*"


class ArffSaver(CompressingSaver, RoundingSaver, name="weka.core.converters.ArffSaver"):
    """Writes an ARFF file, gzipped if its name ends in .gz."""

    extensions = (".arff", ".arff.gz")

    def text(self, data: Instances) -> Iterator[str]:
        return arff_text(data, self.decimals, gap=False)

    def more_text(self, data: Instances) -> Iterator[str]:
        return RowWriter(data, self.decimals).pieces()


def attribute_text(attribute: Attribute) -> str:
    """The `@attribute` line; for a relational attribute, all lines up to its `@end`."""
    name, kind = arff_word(attribute.name), str(attribute.type)
    if attribute.is_nominal:
        kind = "{" + ",".join(map(arff_word, attribute.labels)) + "}"
    elif attribute.type == "date":
        from wekalike.javacompat.dates import ISO_PATTERN

        kind = f"date {arff_word(attribute.date_format or ISO_PATTERN)}"
    weight = "" if attribute.weight == 1 else f" {{{java_double(attribute.weight)}}}"
    inner = [*map(attribute_text, attribute.inner), f"@end {name}"] if attribute.inner else []
    return "\n".join([f"@attribute {name} {kind}{weight}", *inner])


def header_text(header: Header) -> str:
    """Everything up to and including the `@data` line."""
    lines = "".join(attribute_text(attribute) + "\n" for attribute in header.attributes)
    return f"@relation {arff_word(header.relation)}\n\n{lines}\n@data\n"


def arff_text(data: Instances, decimals: int | None = 6, *, gap: bool = True) -> Iterator[str]:
    """The text that Weka's commands print, piece by piece.

    `decimals=None` writes every digit. `gap` is the blank line after `@data`.
    """
    if decimals is None and _suits_liac(data):
        yield from _liac_text(data)
        return
    yield header_text(data.header) + "\n" * gap
    yield from RowWriter(data, decimals).pieces()


def _suits_liac(data: Instances) -> bool:
    """Whether liac-arff writes this data so that it and Weka read all of it back."""
    attributes = data.attributes
    texts = [data.header.relation, *(text for a in attributes for text in (a.name, *a.labels))]
    return bool(
        len(data)
        and attributes
        and all(a.type in ("numeric", "string") or a.labels for a in attributes)
        and all(a.weight == 1 for a in attributes)
        and (data.weights == 1).all()
        and not data.sparse.any()
        and isinstance(data.cells, np.ndarray)
        and not np.isinf(data.values).any()
        and all(map(re.compile(_SAFE_IN_LIAC).fullmatch, texts))
    )


def _liac_text(data: Instances) -> Iterator[str]:
    import arff

    check_labels(data)
    attributes = data.attributes
    declared = [(a.name, list(a.labels) if a.is_nominal else a.type.upper()) for a in attributes]
    step = 10 + 100_000 // len(attributes)
    # liac-arff wants a list of rows, so it gets a block at a time and repeats the header.
    for start in range(0, len(data), step):
        rows = [
            list(map(_liac_cell, attributes, row))
            for row in data.values[start : start + step].tolist()
        ]
        content = {"relation": data.header.relation, "attributes": declared, "data": rows}
        text: str = arff.dumps(content)
        yield text.partition("\n@DATA\n")[2] if start else text


def _liac_cell(attribute: Attribute, value: float) -> float | str:
    return attribute.labels[int(value)] if attribute.labels and value == value else value
