"""Reading new rows for a model: its columns and labels are found by name."""

import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from wekalike.core import Loader
from wekalike.data import Attribute, Floats, Header, Instances
from wekalike.data.matching import Matching, with_labels_of
from wekalike.errors import DataError, did_you_mean, warn
from wekalike.io.arff_words import any_number
from wekalike.io.csv_reader import CSVLoader
from wekalike.io.files import blocks_as_marked, format_of, located, read_text
from wekalike.io.libsvm import LibSVMLoader, padded_like
from wekalike.io.rows import number_text
from wekalike.io.source import opened, shown


def read_for(header: Header, path: str) -> Instances:
    """Read a file, or `-` for standard input. A CSV column gets its type from `header`."""
    found = None if path == "-" else located(path)
    loader = format_of(found, Loader) if found else None
    types = partial(types_for, header)
    if found is None or loader is None:
        return read_text(found, types)
    if issubclass(loader, LibSVMLoader):
        return padded_like(loader().load(found), header)
    if loader is not CSVLoader:
        return loader().load(found)
    with opened(found) as source:
        return CSVLoader().read(source, types)


def blocks_for(header: Header, path: str) -> Iterator[Instances]:
    """`read_for` in blocks."""
    found = None if path == "-" else located(path)
    if found and issubclass(format_of(found, Loader) or Loader, LibSVMLoader):
        return iter([read_for(header, path)])
    return blocks_as_marked(found, partial(types_for, header))


def read_like(header: Header, path: str) -> Instances:
    """Read more rows of a table. CSV declares no labels, so it takes those of `header`.

    A label that `header` lacks is added at the end, where comparing the headers shows it.
    """
    return _labelled_like(header, read_for(replace(header, class_index=None), path))


def blocks_like(header: Header, path: str) -> Iterator[Instances]:
    """`read_like` in blocks."""
    return map(partial(_labelled_like, header), blocks_for(replace(header, class_index=None), path))


def _labelled_like(header: Header, data: Instances) -> Instances:
    pairs = list(zip(data.attributes, header.attributes, strict=False))
    texts = {
        j: _spelled_as(given, wanted)
        for j, (given, wanted) in enumerate(pairs)
        if given.type == "string" and wanted.is_nominal
    }
    # As in Weka, labels that a file declares must be in the order of the header's.
    labelled = with_labels_of(header, data.with_columns({}, texts)) if texts else data
    return data.with_columns(
        {j: labelled.column(j) for j in texts}, {j: labelled.attributes[j] for j in texts}
    )


def types_for(model: Header, names: list[str]) -> dict[int, Attribute]:
    """A model's numbers and dates are read as such, and every other column stays text."""
    given = Header("", tuple(map(Attribute, dict.fromkeys(names))))
    namesakes = Matching(model, given, ignore_case=True, trim=True).namesakes
    numeric = {
        given.names[source]: model.attributes[j]
        for j in model.inputs
        if (source := namesakes[j]) is not None and model.attributes[j].is_numeric
    }
    return {j: numeric.get(name, Attribute("", "string")) for j, name in enumerate(names)}


def matched(
    data: Instances,
    header: Header,
    name: str,
    *,
    keep_class: bool = False,
    warned: set[str] | None = None,
) -> Instances:
    """The rows with the attributes of `header`. `name` is their source, for messages.

    `warned` gathers the columns with new labels, so that a later block does not warn again.
    """
    warned = set() if warned is None else warned
    sources = _sources(header, data.header, name)
    if (
        keep_class
        and header.class_index is not None
        and header.class_attribute.name in data.header.names
    ):
        sources[header.class_index] = data.header.names.index(header.class_attribute.name)
    changed = {
        source: _retyped(data, source, header.attributes[j], name)
        for j, source in sources.items()
        if data.attributes[source].type != header.attributes[j].type
    }
    data = data.with_columns(
        {source: values for source, (_, values) in changed.items()},
        {source: attribute for source, (attribute, _) in changed.items()},
    ).select(list(sources.values()) or [0])
    matching = Matching(header, data.header, ignore_case=True, trim=True)
    for j in header.inputs:
        if j not in matching.sources:
            raise DataError(f"In {name}, {shown(header.names[j])} has other attributes inside.")
    for column, labels in matching.unknown_labels(data).items():
        listed = ", ".join(map(shown, labels[:5])) + ", ..." * (len(labels) > 5)
        if column not in warned:
            warn(f"{name}: the model has not seen {listed} in {shown(column)}; taken as missing.")
        warned.add(column)
    rows = matching.apply(data)
    return rows if keep_class or header.class_index is None else rows.hide_class()


def _sources(wanted: Header, given: Header, name: str) -> dict[int, int]:
    """The column of the file for each of the model's inputs."""
    namesakes = Matching(wanted, given, ignore_case=True, trim=True).namesakes
    exact = set(wanted.names)
    sources = {
        j: source
        for j in wanted.inputs
        if (source := namesakes[j]) is not None
        and (given.names[source] == wanted.names[j] or given.names[source] not in exact)
    }
    if absent := [wanted.names[j] for j in wanted.inputs if j not in sources]:
        listed = ", ".join(map(shown, absent[:10])) + ", ..." * (len(absent) > 10)
        hint = did_you_mean(absent[0], [each for each in given.names if each not in exact])
        raise DataError(
            f"{name} lacks the column(s) {listed}, which the model needs.{hint} "
            "Rename a column, or add one; its cells may be missing."
        )
    return sources


def _retyped(
    data: Instances, column: int, wanted: Attribute, name: str
) -> tuple[Attribute, Floats]:
    """A column in the type that the model has, where its values allow that."""
    given, values = data.attributes[column], data.column(column)
    known = ~np.isnan(values)
    if wanted.type in ("nominal", "string") and given.type in ("nominal", "string"):
        attribute = replace(given, type=wanted.type)
        return (_spelled_as(attribute, wanted) if wanted.is_nominal else attribute), values
    if wanted.is_nominal and given.type == "numeric":
        numbers = np.unique(values[known])
        attribute = Attribute.nominal(given.name, (number_text(n, None) for n in numbers.tolist()))
        codes = np.where(known, np.searchsorted(numbers, values), np.nan)
        return _spelled_as(attribute, wanted), codes
    if known.any():
        raise DataError(
            f"In {name}, {shown(given.name)} is {given.type}, but the model needs it to be "
            f"{wanted.type}. Change its declaration."
        )
    return replace(wanted, name=given.name), values


def _meaning(label: str) -> float | str:
    number = any_number(label)
    return unicodedata.normalize("NFKC", label) if number is None else number


def _spelled_as(given: Attribute, wanted: Attribute) -> Attribute:
    """Labels in the model's spelling: a spreadsheet turns 01 into 1, and macOS splits accents."""
    spellings: dict[float | str, list[str]] = {}
    for label in wanted.labels:
        spellings.setdefault(_meaning(label), []).append(label)
    labels, taken = list(given.labels), set(given.labels)
    for place, label in enumerate(labels):
        same = spellings.get(_meaning(label), [])
        if len(same) == 1 and same[0] not in taken:
            labels[place] = same[0]
            taken.add(same[0])
    return replace(given, labels=tuple(labels))
