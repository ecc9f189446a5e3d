"""What several savers share: a choice of class, gzip, and refusals of what a format cannot hold."""

from collections.abc import Collection

import numpy as np

from wekalike.core import Saver, option
from wekalike.data import Instances, SparseCells
from wekalike.data.labels import check_labels
from wekalike.errors import DataError
from wekalike.io.source import shown

CLASS_HELP = "The class: a number from 1, first, last or a name; else the data's own, or the last."


class CompressingSaver(Saver):
    """A saver with Weka's switch for gzip. Any file whose name ends in .gz is gzipped."""

    compress_output: bool = option(
        "-compress", "Gzip the file, and end its name in .gz.", default=False
    )


def with_chosen_class(data: Instances, chosen: str | None) -> Instances:
    """The data with the chosen class, or else its own, or else its last attribute."""
    return data.with_class(chosen or "last") if chosen or data.header.class_index is None else data


def check_holds(data: Instances, name: str, types: Collection[str], *, missing: bool) -> None:
    """Refuse weights, attributes not of these `types`, and missing values unless `missing`."""
    check_labels(data)
    for attribute in data.attributes:
        if attribute.type not in types:
            raise DataError(
                f"{name} cannot hold the {attribute.type} attribute {shown(attribute.name)}. "
                "Write ARFF, or convert or remove the attribute."
            )
        if attribute.weight != 1:
            raise DataError(f"{name} cannot hold the weight of '{attribute.name}'. Write ARFF.")
    if (data.weights != 1).any():
        raise DataError(f"{name} cannot hold row weights. Write ARFF, or resample the rows first.")
    stored = data.cells.values if isinstance(data.cells, SparseCells) else data.cells
    if not missing and np.isnan(stored).any():
        raise DataError(
            f"{name} cannot hold missing values. Write ARFF, or fill them in first, "
            "as with the filter ReplaceMissingValues."
        )
