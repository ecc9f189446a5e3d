"""A network's probability tables, laid out for reading."""

from itertools import product

from wekalike.classifiers.bayes.net.structure import Network
from wekalike.data import Attribute, Floats
from wekalike.javacompat.text import escape


def tables_text(network: Network) -> str:
    """A table for each node, the class first, with a line for each combination of parents."""
    header, parents = network.nodes, network.structure.parents
    return "\n".join(
        _table_text(
            header.attributes[node],
            [header.attributes[parent] for parent in parents[node]],
            network.tables[node],
        )
        for node in (header.class_column, *header.inputs)
    )


def _table_text(node: Attribute, parents: list[Attribute], table: Floats) -> str:
    names, labels = [_shown(p.name) for p in parents], [[*map(_shown, p.labels)] for p in parents]
    widths = [max(map(len, [name, *each])) for name, each in zip(names, labels, strict=True)]
    heads = [_shown(label).rjust(6) for label in node.labels]

    def line(keys: list[str] | tuple[str, ...], cells: list[str]) -> str:
        left = "".join(f"{key:{width}}  " for key, width in zip(keys, widths, strict=True))
        right = "  ".join(cell.rjust(len(head)) for cell, head in zip(cells, heads, strict=True))
        return f"  {left}| {right}\n" if parents else f"  {right}\n"

    title = f"P({_shown(node.name)}{' | ' if parents else ''}{', '.join(names)})\n"
    rows = zip(product(*labels), table.tolist(), strict=True)
    body = "".join(line(keys, [f"{share:.4f}" for share in row]) for keys, row in rows)
    return title + line(names, heads) + body


def _shown(text: str) -> str:
    """A name or label on one line, and without the quotes that Discretize puts round a bin."""
    if len(text) > 2 and text[0] == text[-1] == "'":
        text = text[1:-1]
    return text if text.isprintable() else escape(text)
