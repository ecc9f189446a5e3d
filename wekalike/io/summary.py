"""Weka's table of a data set's attributes."""

from collections.abc import Iterable

import numpy as np

from wekalike.core import Kind, Scheme
from wekalike.data import Attribute, Floats, Instances, SparseCells
from wekalike.javacompat import java_round

_HEADING = "     Name                      Type  Nom  Int Real     Missing      Unique  Dist"


def summary_text(data: Instances) -> str:
    """What `weka.core.Instances FILE` prints."""
    width = len(data.attributes)
    lines = [
        f"{j + 1:{len(str(width))}} {_line(data.attributes[j], stored, len(data))}\n"
        for j, stored in enumerate(_stored_columns(data))
    ]
    return (
        f"Relation Name:  {data.header.relation}\nNum Instances:  {len(data)}\n"
        f"Num Attributes: {width}\n\n{_HEADING}\n{''.join(lines)}"
    )


def _stored_columns(data: Instances) -> Iterable[Floats]:
    cells = data.cells
    if not isinstance(cells, SparseCells):
        return list(cells.T)
    ends = np.bincount(cells.columns, minlength=cells.width).cumsum()
    return np.split(cells.values[np.argsort(cells.columns)], ends[:-1])


def _line(attribute: Attribute, stored: Floats, rows: int) -> str:
    """One attribute's figures. The cells that are not `stored` are zeros."""

    def share(count: int) -> str:
        return f"{java_round(100 * count / max(rows, 1)):3}%"

    present, zeros = stored[~np.isnan(stored)], rows - len(stored)
    # The bits are compared, because Weka counts 0 and -0 as two values.
    counts = np.unique(present.view(np.int64), return_counts=True)[1]
    counts = np.append(counts, zeros) if zeros else counts
    real = int(((present != np.trunc(present)) | (present < -(2**31)) | (present >= 2**31)).sum())
    known, unique = len(present) + zeros, int((counts == 1).sum())
    kinds = (0, known - real, real) if attribute.is_numeric else (known, 0, 0)
    missing = rows - known
    return (
        f"{attribute.name[:25]:25}  {attribute.type[:3].title()} {' '.join(map(share, kinds))} "
        f"{missing:5} /{share(missing)} {unique:5} /{share(unique)} {len(counts):5} "
    )


class InstancesTool(
    Scheme,
    name="weka.core.Instances",
    kind=Kind("data tool", "wekalike.runs.data_tool:DataToolRun"),
):
    """Describes, joins or shuffles data files.

    Instances FILE                   a table of the attributes
    Instances append FIRST SECOND    the rows of both files
    Instances merge FIRST SECOND     the columns of both files
    Instances headers FIRST SECOND   whether their attributes are the same
    Instances randomize SEED FILE    the rows in a random order
    """
