"""What the generators of clusters share."""

from collections.abc import Sequence

import numpy as np

from wekalike.core import option
from wekalike.data import Attribute, Floats, Instances
from wekalike.generators.base import MOST_ATTRIBUTES, Generator, class_attribute, span_option

RULE = "-" * 46


def sizes_option() -> str:
    """Declare `-N`, the number of rows of a cluster."""
    help = "The number of rows of a cluster: from the first, up to but without the second."
    return span_option("-N", help, "1..50", least=0)


class ClusterGenerator(Generator):
    """A generator of one block of rows for each cluster."""

    num_attributes: int = option(
        "-a", "The number of attributes.", default=10, min=1, max=MOST_ATTRIBUTES
    )
    class_flag: bool = option("-c", "Add each row's cluster as the class.", default=False)

    def prints_header(self) -> bool:
        return False

    def joined(self, attributes: Sequence[Attribute], blocks: Sequence[Floats]) -> Instances:
        rows = np.concatenate(blocks)
        if not self.class_flag:
            return self.table(attributes, rows, labelled=False)
        labels = np.repeat(np.arange(len(blocks)), [len(block) for block in blocks])
        target = class_attribute(len(blocks))
        return self.table([*attributes, target], np.column_stack([rows, labels]))
