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
from wekalike.experiment import columns
from wekalike.io.arff_writer import header_text
from wekalike.io.files import located, read
from wekalike.io.safe_text import spreadsheet_text
from wekalike.io.source import opened
from wekalike.javacompat import fixed, quote

_BLOCK = 2000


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
    table = read_table(path)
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
    """Read ARFF, or CSV with the key columns kept as text however much they look like numbers."""
    if not re.search(r"\.csv(\.gz)?$", os.fspath(path), re.IGNORECASE):
        return read(path, None)
    from wekalike.io.csv_reader import CSVLoader

    with opened(found := located(path)) as source:
        heads = (line for line in source.first_block.split("\n", 50)[:50] if "Key_" in line)
        names = set(re.findall(r"\w+", next(heads, "")))
    loader = CSVLoader(nominal_attributes=",".join(sorted(names & columns.TEXTS)))
    ours = columns.WRITER in names
    table = (loader.replace(enclosure_characters='"') if ours else loader).load(found)
    changed = {}
    for index, each in enumerate(table.attributes):
        if each.name not in columns.TEXTS and not each.labels:
            changed[index] = Attribute(each.name)  # A figure that no fold has is still a figure.
        elif ours:
            changed[index] = replace(each, labels=tuple(map(_unguarded, each.labels)))
    return table.with_columns({}, changed)
