"""Data into a run: from a file, a pipe or Python."""

import sys
from collections.abc import Iterator

from wekalike.data import Header, Instances
from wekalike.errors import OptionError
from wekalike.io.files import blocks_as_marked, located, read, read_as_marked, read_text
from wekalike.io.savers import with_chosen_class

Source = str | Instances


def read_input(source: Source | None, class_index: str | None = None) -> Instances:
    """Read a file; with None or `-`, standard input.

    Without `class_index`, the data has no class unless its file marks one.
    """
    if isinstance(source, Instances):
        return source.with_class(class_index)
    if source is not None and source != "-":
        return read_as_marked(source) if class_index is None else read(source, class_index)
    if source is None and sys.stdin.isatty():
        raise OptionError("Name the input file with -i, or pipe it in.")
    return read_text(None).with_class(class_index)


def input_blocks(source: Source | None, *, streaming: bool = True) -> Iterator[Instances]:
    """`read_input` in blocks; without `streaming`, in one."""
    if isinstance(source, Instances) or not streaming or (source is None and sys.stdin.isatty()):
        return iter([read_input(source)])
    return blocks_as_marked(None if source is None or source == "-" else located(source))


def read_labelled(source: Source, class_index: str | None) -> Instances:
    """Data with the chosen class, or else its own, or else its last attribute."""
    data = source if isinstance(source, Instances) else read_input(source)
    return with_chosen_class(data, class_index)


def read_more(source: Source, header: Header) -> Instances:
    """More rows of a table, with its types and labels where the source declares none."""
    if isinstance(source, Instances):
        from wekalike.data.matching import with_labels_of

        return with_labels_of(header, source) if header.difference(source.header) else source
    from wekalike.io.for_model import read_like

    return read_like(header, source)


def more_blocks(source: Source, header: Header, *, streaming: bool = True) -> Iterator[Instances]:
    """`read_more` in blocks; without `streaming`, in one."""
    if isinstance(source, Instances) or not streaming:
        return iter([read_more(source, header)])
    from wekalike.io.for_model import blocks_like

    return blocks_like(header, source)


def is_file(path: str) -> bool:
    """Whether it can be read twice, as a pipe cannot."""
    return path != "-" and located(path).is_file()
