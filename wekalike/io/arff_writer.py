"""Writing ARFF as Weka does."""

from collections.abc import Iterator

from wekalike.data import Attribute, Header, Instances
from wekalike.data.text import row_text, weight_text
from wekalike.javacompat import java_double, quote


def attribute_text(attribute: Attribute) -> str:
    """The `@attribute` line."""
    kind = (
        "{" + ",".join(map(quote, attribute.labels)) + "}"
        if attribute.is_nominal
        else attribute.type
    )
    weight = "" if attribute.weight == 1 else f" {{{java_double(attribute.weight)}}}"
    return f"@attribute {quote(attribute.name)} {kind}{weight}"


def header_text(header: Header) -> str:
    """Everything up to and including the `@data` line."""
    lines = "".join(attribute_text(attribute) + "\n" for attribute in header.attributes)
    return f"@relation {quote(header.relation)}\n\n{lines}\n@data\n"


def arff_text(data: Instances, decimals: int = 6) -> Iterator[str]:
    """The text that Weka's commands print, piece by piece."""
    yield header_text(data.header) + "\n"
    for row in range(len(data)):
        yield row_text(data, row, decimals) + weight_text(data.weights[row], decimals) + "\n"
