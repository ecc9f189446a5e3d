"""Reading and writing result files, as ARFF or CSV."""

import csv
import io
import os
import re
from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from wekalike.core.atomic import write_text
from wekalike.data import Attribute, Instances
from wekalike.errors import FileError, OptionError, warn
from wekalike.experiment.storing import columns
from wekalike.experiment.storing.averages import without_averaging_prefix
from wekalike.io.arff_writer import header_text
from wekalike.io.files import located, read
from wekalike.io.safe_text import spreadsheet_text
from wekalike.io.source import opened
from wekalike.javacompat import fixed, quote

_BLOCK = 2000
_KNOWN = {n.lower(): n for n in columns.TEXTS | columns.FIGURES}


def check_name(path: str | os.PathLike[str]) -> str:
    """The format of a result file. Call it before long work, to refuse early."""
    match = re.search(r"\.(arff|csv)(\.gz)?$", os.fspath(path), re.IGNORECASE)
    if not match:
        raise OptionError(f"Cannot save results as {path}. End the name with .arff or .csv.")
    return match[1].lower()


def write_results(table: Instances, path: str | os.PathLike[str]) -> None:
    write_text(path, arff_lines(table) if check_name(path) == "arff" else _csv_lines(table))


def _number(value: float) -> str:
    text = repr(value)
    return fixed(value, 400) if "e" in text or "n" in text else text.removesuffix(".0")


def arff_lines(table: Instances, number: Callable[[float], str] = _number) -> Iterator[str]:
    yield header_text(table.header) + "\n"
    yield from (",".join(row) + "\n" for row in text_rows(table, quote, "?", number))


def _csv_lines(table: Instances) -> Iterator[str]:
    yield csv_line(list(map(spreadsheet_text, table.header.names)))
    yield from map(csv_line, text_rows(table, _guarded, ""))


def csv_line(cells: list[str] | tuple[str, ...]) -> str:
    # The writer quotes a carriage return only if its own line ends have one.
    csv.writer(text := io.StringIO()).writerow(cells)
    return text.getvalue().removesuffix("\r\n") + "\n"


def text_rows(
    table: Instances,
    label: Callable[[str], str],
    missing: str,
    number: Callable[[float], str] = _number,
) -> Iterator[tuple[str, ...]]:
    """The cells of each row as text. Numbers keep every digit that they have."""

    def speller(attribute: Attribute) -> Callable[[float], str]:
        labels = list(map(label, attribute.labels))
        return number if attribute.is_numeric else lambda code: labels[int(code)]

    spellers = list(map(speller, table.attributes))
    for start in range(0, len(table), _BLOCK):
        block = table.values[start : start + _BLOCK].T.tolist()
        pairs = zip(spellers, block, strict=True)
        texts = ([spell(v) if v == v else missing for v in cells] for spell, cells in pairs)
        yield from zip(*texts, strict=True)


def _guarded(text: str) -> str:
    """As `spreadsheet_text`, but a leading apostrophe gets one too, so that reading undoes it."""
    return "'" + text if text.startswith("'") else spreadsheet_text(text)


def _unguarded(text: str) -> str:
    return text[1:] if text == _guarded(text[1:]) else text


def read_results(path: str | os.PathLike[str]) -> Instances:
    """A result file of ours or of Weka's."""
    table = without_averaging_prefix(read_table(path))
    for name in (columns.DATASET, columns.RUN, columns.SCHEME):
        if name not in table.header.names:
            raise FileError(
                f"{path} holds no experiment's results: it has no column {name}. "
                "Make some with: wekalike experiment DATA -B SCHEME --output FILE"
            )
    run, scheme = (table.column(table.header.index(n)) for n in (columns.RUN, columns.SCHEME))
    if (strays := np.isnan(run + scheme)).any():
        warn(f"{path}: left out {strays.sum()} row(s) that name no run or scheme, such as totals.")
        table = table.take(~strays)
    if not len(table):
        raise FileError(f"{path} has no result rows.")
    return table


def read_table(path: str | os.PathLike[str]) -> Instances:
    """Read ARFF or CSV, with the columns that we know under the names that we write."""
    is_csv = re.search(r"\.[ct]sv(\.gz)?$", os.fspath(path), re.IGNORECASE)
    table = _read_csv(path) if is_csv else read(path, None)
    renamed, taken = {}, set(table.header.names)
    for index, each in enumerate(table.attributes):
        if (name := _known_name(each.name)) and name not in taken:
            taken.add(name)
            renamed[index] = replace(each, name=name)
    return table.with_columns({}, renamed)


def _known_name(name: str) -> str | None:
    return _KNOWN.get(name.strip().lower().replace(" ", "_"))


def _types(names: list[str]) -> dict[int, Attribute]:
    """Keys stay text however much they look like numbers, and figures must be numbers."""
    return {
        j: Attribute("", "string" if name in columns.TEXTS else "numeric")
        for j, name in enumerate(map(_known_name, names))
        if name
    }


def _read_csv(path: str | os.PathLike[str]) -> Instances:
    from wekalike.io.csv_reader import CSVLoader

    with opened(located(path)) as source:
        # Weka quotes with apostrophes, while ours guard against formulas.
        ours = re.search("(?i)wekalike[_ ]version|scheme[_ ]label", source.first_block)
        loader = CSVLoader(enclosure_characters='"') if ours else CSVLoader()
        table = loader.read(source, _types)
    changed, filled = {}, {}
    for index, each in enumerate(table.attributes):
        name = _known_name(each.name)
        labels = tuple(map(_unguarded, each.labels)) if ours else each.labels
        if name == columns.OPTIONS:
            # An empty cell is a scheme with no options, not a missing value.
            filled[index] = np.nan_to_num(table.column(index), nan=len(labels))
            labels += ("",)
        if labels:
            distinct = len(set(labels)) == len(labels)
            changed[index] = Attribute(each.name, "nominal" if distinct else "string", labels)
        elif name not in columns.TEXTS:
            changed[index] = Attribute(each.name)  # A figure that no fold has is still a figure.
    return table.with_columns(filled, changed)
