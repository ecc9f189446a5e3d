"""Opening the model that a run applies to some data."""

import os
from typing import TypeVar

from wekalike.core import Record
from wekalike.core.modelfile import HeaderNeeded, load
from wekalike.runs.data_files import Source, read_labelled
from wekalike.runs.data_output import is_printed

R = TypeVar("R", bound=Record)


def load_for(path: str | os.PathLike[str], kind: type[R], data: Source | None) -> R:
    """A model that a Java program saved with no header at all takes that of the data."""
    try:
        return load(path, kind)
    except HeaderNeeded:
        # Standard input cannot be read a second time.
        if data is None or (isinstance(data, str) and is_printed(data)):
            raise
    return load(path, kind, header=read_labelled(data, None).header)
