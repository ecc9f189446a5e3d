"""Weka's table of a data set's attributes."""

import math

import numpy as np

from wekalike.core import Scheme
from wekalike.data import Attribute, Floats, Instances

__all__ = ["summary_text"]

_HEADING = "     Name                      Type  Nom  Int Real     Missing      Unique  Dist"


def summary_text(data: Instances) -> str:
    """What `weka.core.Instances FILE` prints."""
    width = len(data.attributes)
    lines = [
        f"{j + 1:{len(str(width))}} {_line(attribute, data.column(j))}\n"
        for j, attribute in enumerate(data.attributes)
    ]
    return (
        f"Relation Name:  {data.header.relation}\nNum Instances:  {len(data)}\n"
        f"Num Attributes: {width}\n\n{_HEADING}\n{''.join(lines)}"
    )


def _line(attribute: Attribute, column: Floats) -> str:
    def share(count: int) -> str:
        return f"{math.floor(100 * count / max(len(column), 1) + 0.5):3}%"

    present = column[~np.isnan(column)]
    # The bits are compared, because Weka counts 0 and -0 as two values.
    bits = np.sort(present.view(np.int64))
    counts = np.diff(np.flatnonzero(np.concatenate([[len(bits)], bits[1:] != bits[:-1], [1]])))
    whole = int(((present == np.trunc(present)) & (present >= -(2**31)) & (present < 2**31)).sum())
    kinds = (0, whole, len(present) - whole) if attribute.is_numeric else (len(present), 0, 0)
    missing, unique = len(column) - len(present), int((counts == 1).sum())
    return (
        f"{attribute.name[:25]:25}  {attribute.type[:3].title()} {' '.join(map(share, kinds))} "
        f"{missing:5} /{share(missing)} {unique:5} /{share(unique)} {len(counts):5} "
    )


class InstancesTool(Scheme, name="weka.core.Instances", kind="data tool", runs_alone=True):
    """Describes, joins or shuffles data files.

    Instances FILE                   a table of the attributes
    Instances append FIRST SECOND    the rows of both files
    Instances merge FIRST SECOND     the columns of both files
    Instances headers FIRST SECOND   whether their attributes are the same
    Instances randomize SEED FILE    the rows in a random order
    """
