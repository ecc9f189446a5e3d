"""Opening a whole Java file: what follows the model in it, and the one line that refuses it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from wekalike import limits
from wekalike.classifiers.misc.input_mapped import InputMappedClassifier, MappedFitted
from wekalike.clusterers.base import Clusterer
from wekalike.core import Classifier, Filter, Fitted, Scheme
from wekalike.core.fitted import FittedScheme
from wekalike.core.modelfile import HeaderNeeded
from wekalike.core.shell import shell_line
from wekalike.data import Header, Instances
from wekalike.errors import FileError, LimitError, ModelFileError, warn
from wekalike.java_models.clusterers import read_clusterer
from wekalike.java_models.objects import JavaObject, Refusal
from wekalike.java_models.readers import (
    inner_header,
    read_classifier,
    read_filter,
    read_scheme,
    with_inner_class,
)
from wekalike.java_models.rows import header_in, missing_row, read_header, read_instances
from wekalike.java_models.stream import read_objects

_DATA = "weka.core.Instances"
_BUNDLES = "java.util.ArrayList", "java.util.Vector", "weka.core.FastVector"


def load_model(path: str, test_header: Header | None) -> FittedScheme:
    """The classifier, clusterer or filter in a file. `test_header` is the last resort."""
    cure = "Train it again with wekalike, which takes Weka's command line, or use it in Weka."
    with _refusing(path, ModelFileError, cure):
        saved, after = _model_and_header(path)
        scheme = read_scheme(saved, Scheme)
        if isinstance(scheme, Filter):
            return read_filter(saved, header_in(saved, "m_InputFormat"))[0]
        if isinstance(scheme, Clusterer):
            return read_clusterer(saved, after)
        return _classifier(path, saved, after, test_header)


def load_data(path: str) -> Instances:
    """The data set in a file."""
    with _refusing(path, FileError, "Save it from Weka as ARFF."):
        return read_instances(_objects(path)[0])


def _model_and_header(path: str) -> tuple[JavaObject, Header | None]:
    """A program may write the two in either order. Strings and numbers beside them are notes."""
    found = _objects(path)
    headers = [read_header(each) for each in found if each.name == _DATA]
    models = [each for each in found if each.name != _DATA]
    if not models:
        raise ModelFileError(f"{path} holds a data set, not a model. As data, it must end in .bsi.")
    if len(models) > 1:
        raise ModelFileError(
            f"{path} holds a {_one_line(models[0].name)} and a {_one_line(models[1].name)}, and "
            "only the program that saved them knows how they work together. Save each to a file of "
            "its own."
        )
    return models[0], headers[0] if headers else None


def _objects(path: str) -> list[JavaObject]:
    limits.JAVA_BYTES.check(os.path.getsize(path), path)
    found = read_objects(Path(path).read_bytes(), path)
    # Programs often save the model and its header as one array or list.
    if len(found) == 1 and isinstance(found[0], JavaObject) and found[0].name in _BUNDLES:
        found = found[0].contents()
    elif len(found) == 1 and isinstance(found[0], list):
        found = found[0]
    objects = [each for each in found if isinstance(each, JavaObject)]
    objects = [each for each in objects if not each.name.startswith("java.lang.")]
    if not objects:
        raise Refusal("Java values, but no object of Weka's")
    return objects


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


def _one_line(error: Exception | str) -> str:
    """A damaged name may hold anything, and be of any length."""
    return "".join(char if char.isprintable() else "?" for char in str(error)[:400])


def _classifier(
    path: str, saved: JavaObject, after: Header | None, test_header: Header | None
) -> Fitted:
    maps_inputs = read_scheme(saved, Classifier).maps_inputs
    if after and after.class_index is None:
        after = with_inner_class(saved, after)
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
        f"{path} was saved without a header, and its {saved.name} keeps none. It needs a file "
        "with the attributes of the training data, in their order."
    )
    if header is None:
        line = shell_line(["wekalike", saved.name, "-l", path, "-T", "FILE", "-d", "new.model"])
        raise HeaderNeeded(f"{advice} Give load() their header, or save it with one: {line}")
    try:
        return read_classifier(saved, with_inner_class(saved, header).structure())
    except Refusal as error:
        raise ModelFileError(f"{advice} With this one it is {_one_line(error)}.") from None
