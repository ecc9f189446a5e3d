"""Rows that come in blocks."""

from collections.abc import Iterable, Iterator

from wekalike.data.instances import Instances

_CELLS_AT_ONCE = 1 << 19


def in_portions(blocks: Iterable[Instances], width: int) -> Iterator[Instances]:
    """The blocks, cut so that a table of `width` columns for the rows of each is small."""
    for block in blocks:
        yield from block.blocks(len(block.attributes) * max(100, _CELLS_AT_ONCE // width))
