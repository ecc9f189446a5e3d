"""Opening a whole Java file: what follows the model in it, and the one line that refuses it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from wekalike import limits
from wekalike.classifiers.misc.input_mapped import InputMappedClassifier, MappedFitted
from wekalike.clusterers.base import Clusterer
from wekalike.core import Classifier, Filter, Fitted, Scheme
from wekalike.core.fitted import FittedScheme
from wekalike.core.modelfile import HeaderNeeded
from wekalike.data import Header, Instances
from wekalike.errors import FileError, LimitError, ModelFileError, warn
from wekalike.java_models.clusterers import read_clusterer
from wekalike.java_models.objects import JavaObject, Refusal
from wekalike.java_models.readers import (
    inner_class,
    inner_header,
    read_classifier,
    read_filter,
    read_scheme,
)
from wekalike.java_models.rows import header_in, missing_row, read_header, read_instances
from wekalike.java_models.stream import read_objects

_DATA = "weka.core.Instances"


def load_model(path: str, test_header: Header | None) -> FittedScheme:
    """The classifier, clusterer or filter in a file. `test_header` is the last resort."""
    cure = "Train it again with wekalike, which takes Weka's command line, or use it in Weka."
    with _refusing(path, ModelFileError, cure):
        saved, *rest = _objects(path)
        if saved.name == _DATA:
            raise ModelFileError(f"{path} holds a data set, not a model. Name it .bsi to read it.")
        scheme = read_scheme(saved, Scheme)
        after = read_header(rest[0]) if rest and isinstance(rest[0], JavaObject) else None
        if isinstance(scheme, Filter):
            return read_filter(saved, header_in(saved, "m_InputFormat"))[0]
        if isinstance(scheme, Clusterer):
            return read_clusterer(saved, after)
        return _classifier(path, saved, after, test_header)


def load_data(path: str) -> Instances:
    """The data set in a file."""
    with _refusing(path, FileError, "Save it from Weka as ARFF."):
        return read_instances(_objects(path)[0])


def _objects(path: str) -> list[Any]:
    limits.JAVA_BYTES.check(os.path.getsize(path), path)
    found = read_objects(Path(path).read_bytes(), path)
    if len(found) == 1 and isinstance(found[0], list):
        # Programs often save the model and its header as one array.
        found = found[0]
    if not isinstance(found[0], JavaObject):
        raise Refusal("Java values, but no object of Weka's")
    return found


@contextmanager
def _refusing(path: str, error_class: type[FileError], cure: str) -> Iterator[None]:
    try:
        with np.errstate(all="ignore"):
            yield
    except Refusal as error:
        raise error_class(f"{path} holds {_one_line(error)}. {cure}") from None
    except (ModelFileError, LimitError, MemoryError, FileNotFoundError, PermissionError):
        raise
    except EOFError:
        raise error_class(f"{path} is cut short, or damaged. Copy it again.") from None
    except Exception as error:
        # Damage can surface as almost any error of the parser, of NumPy or of a constructor.
        raise error_class(f"{path} is damaged ({_one_line(error)}). Copy it again.") from error


def _one_line(error: Exception) -> str:
    """A damaged name may hold anything, and be of any length."""
    return "".join(char if char.isprintable() else "?" for char in str(error)[:400])


def _classifier(
    path: str, saved: JavaObject, after: Header | None, test_header: Header | None
) -> Fitted:
    maps_inputs = read_scheme(saved, Classifier).maps_inputs
    header = (None if maps_inputs else after) or inner_header(saved)
    fitted = read_classifier(saved, header) if header else _headless(path, saved, test_header)
    if isinstance(fitted.scheme, InputMappedClassifier):
        fitted = MappedFitted(fitted.scheme, fitted.header, fitted.model)
    # Parts that do not fit each other show here, and not in the middle of someone's work.
    fitted.distribution(missing_row(fitted.header))
    if after is None:
        origin = "the one inside the model" if header else "that of the test data"
        warn(f"{path} has no header after the model, so {origin} is used.")
    return fitted


def _headless(path: str, saved: JavaObject, header: Header | None) -> Fitted:
    advice = (
        f"{path} was saved without a header, and its {saved.name} keeps none. Use it with an ARFF "
        "file that has the attributes of the training data, or give load() their header."
    )
    if header is None:
        raise HeaderNeeded(advice)
    if (target := inner_class(saved)) in header.names:
        header = header.with_class(header.names.index(target))
    try:
        return read_classifier(saved, header.structure())
    except Refusal as error:
        raise ModelFileError(f"{advice} With this one it is {_one_line(error)}.") from None
