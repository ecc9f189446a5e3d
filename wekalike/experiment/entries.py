"""The schemes and data sets of an experiment, each under a short name of its own."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from wekalike.core import Classifier, Filter, Scheme, parse
from wekalike.core.words import join_options
from wekalike.data import Instances, find_index
from wekalike.errors import DataError, FileError, OptionError
from wekalike.experiment.storing.checksums import checksums
from wekalike.experiment.storing.columns import DATASET
from wekalike.io.datasets import datasets
from wekalike.io.files import read

Source = Instances | str | os.PathLike[str]
_DATA_FILE = re.compile(r"\.(arff|csv|tsv)(\.gz)?$", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Dataset:
    """A data set as an experiment uses it.

    Attributes:
        name: What tables and result files call it.
        data: Its rows, with the class set.
        source: The file or bundled name that it was read from; empty if it came from memory.
        checksum: The SHA-256 of that file, or else of the header and cells.
        positive: The index of the class that per-class measures describe.
        copies: The SHA-256 of the file's text with LF, and with CRLF, at the ends of its lines.
    """

    name: str
    data: Instances
    source: str
    checksum: str
    positive: int
    copies: tuple[str, ...] = ()

    @property
    def positive_label(self) -> str | None:
        labels = self.data.header.class_attribute.labels
        return labels[self.positive] if labels else None


def labelled_schemes(
    given: Iterable[Classifier | str] | Mapping[str, Classifier | str],
) -> dict[str, Classifier]:
    """The schemes by label. Text may carry its label, as in `nb=NaiveBayes`."""
    pairs = list(given.items()) if isinstance(given, Mapping) else list(map(_split_label, given))
    labels, schemes = [label for label, _ in pairs], [_classifier(each) for _, each in pairs]
    if twice := [label for label, count in Counter(labels).items() if label and count > 1]:
        raise OptionError(f"Two schemes have the label '{twice[0]}'. Rename one of them.")
    plain = [label or short_label(scheme) for label, scheme in zip(labels, schemes, strict=True)]
    return dict(zip(distinct_names(plain), schemes, strict=True))


def distinct_names(names: list[str]) -> list[str]:
    """Number the repeats: `J48`, `J48#2`."""
    taken: dict[str, None] = {}
    for name in names:
        numbered = (name if copy == 1 else f"{name}#{copy}" for copy in range(1, len(names) + 2))
        taken[next(n for n in numbered if n not in taken and (n == name or n not in names))] = None
    return list(taken)


def _split_label(scheme: Classifier | str) -> tuple[str, Classifier | str]:
    if not isinstance(scheme, str):
        return "", scheme
    # An equals sign among the options, after the first flag, belongs to the scheme.
    label, equals, _ = re.split(r"\s-\S", scheme)[0].rpartition("=")
    return label.strip(), scheme[len(label + equals) :]


def _classifier(scheme: Classifier | str) -> Classifier:
    if not isinstance(scheme, Classifier | str):
        raise OptionError(f"An experiment needs classifiers or option strings, not {scheme!r}.")
    return parse(scheme, Classifier) if isinstance(scheme, str) else scheme


def short_label(scheme: Classifier) -> str:
    members = scheme.members()
    if scheme.short_name() != "FilteredClassifier":
        return scheme.short_name()
    filters = [each.short_name() for each in members if isinstance(each, Filter)]
    return "+".join(filters + [short_label(m) for m in members if isinstance(m, Classifier)])


def scheme_key(scheme: Scheme) -> tuple[str, str]:
    """The name and options that stand for a scheme in a result file."""
    return scheme.name or type(scheme).__name__, join_options(scheme.to_args())


def load_datasets(
    given: Iterable[Source] | Mapping[str, Source],
    class_index: int | str | None,
    positive: int | str,
) -> list[Dataset]:
    """Read files, folders and bundled sets. Each is named after its relation, as in Weka."""
    if isinstance(given, Mapping):
        found = list(map(_read, given.values()))
    else:
        found = [pair for source in given for pair in _read_all(source)]
    tables, paths = [table for table, _ in found], [path for _, path in found]
    names = list(given) if isinstance(given, Mapping) else _names(tables, paths)
    loaded = []
    for name, table, path in zip(names, tables, paths, strict=True):
        try:
            data = _with_class(table, class_index)
            checksum, copies = checksums(data, path)
            loaded.append(Dataset(name, data, path, checksum, _index(data, positive), copies))
        except (DataError, OptionError) as error:
            raise type(error)(f"{path or name}: {error}") from None
    return loaded


def _read(source: Source) -> tuple[Instances, str]:
    return (source, "") if isinstance(source, Instances) else (read(source), os.fspath(source))


def _read_all(source: Source) -> list[tuple[Instances, str]]:
    """The data sets in a folder, which may be the bundled `paper`; else the one that is given."""
    if isinstance(source, Instances) or os.path.isfile(source):
        return [_read(source)]
    text = os.fspath(source)
    if not os.path.isdir(text):
        bundled = [name for name in datasets() if name.startswith(text.rstrip("/") + "/")]
        return list(map(_read, bundled or [text]))
    names = sorted(n for n in os.listdir(text) if _DATA_FILE.search(n) and not n.startswith("."))
    pairs = (_read(os.path.join(text, name)) for name in names)
    # Results are often saved beside the data that they are about.
    if found := [pair for pair in pairs if DATASET not in pair[0].header.names]:
        return found
    raise FileError(f"The folder {text} holds no .arff or .csv file of data.")


def _names(tables: list[Instances], paths: list[str]) -> list[str]:
    if twice := [path for path, count in Counter(paths).items() if path and count > 1]:
        raise OptionError(f"The data set {twice[0]} is given twice.")
    # A filter appends its whole command line to the relation, which then names nothing well.
    names = [table.header.relation.partition("-weka.filters.")[0] or "data" for table in tables]
    for shorten in (os.path.basename, str):
        counts = Counter(names)
        names = [
            _DATA_FILE.sub("", shorten(path)) if path and counts[name] > 1 else name
            for name, path in zip(names, paths, strict=True)
        ]
    return distinct_names(names)


def _with_class(data: Instances, class_index: int | str | None) -> Instances:
    if class_index is not None or data.header.class_index is None:
        data = data.with_class(-1 if class_index is None else class_index)
    target = data.header.class_attribute
    if not (target.is_nominal or target.is_numeric):
        raise DataError(f"The class '{target.name}' is a {target.type}. Choose another with -c.")
    if np.isnan(data.class_values).all():
        raise DataError(f"No row has a value for the class '{target.name}'.")
    return data


def _index(data: Instances, positive: int | str) -> int:
    target = data.header.class_attribute
    if not target.is_nominal:
        if isinstance(positive, str) and positive != "minority":
            raise OptionError(f"The class '{target.name}' is numeric, so it has no positive label.")
        return 0
    if isinstance(positive, str):
        return data.positive_class(positive)
    return find_index(str(positive + 1), target.labels, "class label")
