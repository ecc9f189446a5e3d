"""LibSVM's and SVMLight's files: on each line a target, then `index:value` for each non-zero."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import ClassVar

import numpy as np

from wekalike import limits
from wekalike.core import Saver, option
from wekalike.data import Attribute, Floats, Header, Instances, Ints, SparseCells
from wekalike.errors import DataError, warn
from wekalike.io.arff_rows import stays_sparse
from wekalike.io.savers import CLASS_HELP, check_holds, with_chosen_class
from wekalike.io.source import Source, shown
from wekalike.io.translated import TextLoader
from wekalike.javacompat import fixed, java_double
from wekalike.monitor import checkpoint

_DECIMAL = r"(?:[0-9]++\.?+[0-9]*+|\.[0-9]++)(?:[eE][+-]?+[0-9]++)?+"
_NUMBER = rf"[+-]?+(?:{_DECIMAL}|(?ai:nan|inf(?:inity)?))"
_PAIR = rf"[0-9]{{1,15}}+:{_NUMBER}"
_ROWS = re.compile(rf"(?:[ \t]*+(?:{_NUMBER}(?:[ \t]++{_PAIR})*+[ \t]*+)?+\n)*+")
_COMMENT = re.compile(r"#.*")
_QUERY_ID = re.compile(r"[ \t]qid:\d+")


class LibSVMLoader(TextLoader, name="weka.core.converters.LibSVMLoader"):
    """Reads LibSVM's sparse format. The target is the class, which is numeric and comes last."""

    extensions: ClassVar[tuple[str, ...]] = (".libsvm", ".libsvm.gz")

    def read(self, source: Source) -> Instances:
        parts = [_entries(source, first, block) for first, block in source.blocks()]
        if not any(len(part[0]) for part in parts):
            raise source.fault(1, "the file is empty, or holds only comments")
        targets, counts, indices, values = map(np.concatenate, zip(*parts, strict=True))
        limits.CELLS.check(len(values), source.name)
        first, last = int(indices.min(initial=1)), int(indices.max(initial=0))
        limits.ATTRIBUTES.check(last, source.name)
        if first == 0:
            warn(f"{source.name} counts its indices from 0, so its first attribute is att_0.")
        target, codes = self._class(targets)
        inputs = [Attribute(f"att_{index}") for index in range(first, last + 1)]
        header, rows = Header(source.name, (*inputs, target), len(inputs)), np.arange(len(codes))
        cells = SparseCells.from_entries(
            np.concatenate([np.repeat(rows, counts), rows]),
            np.concatenate([indices - first, np.full(len(rows), len(inputs))]),
            np.concatenate([values, codes]),
            (len(rows), len(inputs) + 1),
        )
        packed = stays_sparse(len(rows) * cells.width, len(cells.values))
        return Instances(header, cells if packed else cells.dense(), sparse=True)

    def _class(self, targets: Floats) -> tuple[Attribute, Floats]:
        return Attribute("class"), targets


class SVMLightLoader(LibSVMLoader, name="weka.core.converters.SVMLightLoader"):
    """Reads SVMLight's sparse format. The class is nominal if every target is +1 or -1."""

    extensions = (".svmlight", ".svmlight.gz")

    def _class(self, targets: Floats) -> tuple[Attribute, Floats]:
        if (np.abs(targets) != 1).any():
            return super()._class(targets)
        return Attribute.nominal("class", ("+1", "-1")), (targets < 0).astype(float)


def _entries(source: Source, first: int, block: str) -> tuple[Floats, Ints, Ints, Floats]:
    """The targets of some lines, the number of pairs on each, and their indices and values."""
    checkpoint()
    text = _QUERY_ID.sub("", _COMMENT.sub("", block)) if "#" in block or "q" in block else block
    lines = text.split("\n")
    if (good := _ROWS.match(text)) and good.end() < len(text):
        number = text.count("\n", 0, good.end())
        raise source.fault(first + number, _line_fault(lines[number]))
    filled = [number for number, line in enumerate(lines) if line.strip()]
    counts = np.array([lines[number].count(":") for number in filled], dtype=np.intp)
    numbers = np.array(text.replace(":", " ").split(), dtype=float)
    starts = np.cumsum(2 * counts + 1) - (2 * counts + 1)
    indices, values = np.delete(numbers, starts).reshape(-1, 2).T
    rows = np.repeat(np.arange(len(counts)), counts)
    if ((np.diff(indices) <= 0) & (np.diff(rows) == 0)).any():
        ordered = indices[np.lexsort((indices, rows))]
        for place in np.flatnonzero((np.diff(ordered) == 0) & (np.diff(rows) == 0))[:1]:
            cause = f"the index {ordered[place]:.0f} stands twice in the row"
            raise source.fault(first + filled[rows[place]], cause)
    return numbers[starts], counts, indices.astype(np.intp), values


def _line_fault(line: str) -> str:
    target, *pairs = re.findall(r"[^ \t]+", line)
    if not re.fullmatch(_NUMBER, target):
        return f"a row starts with one number, its target, not {shown(target)}"
    wrong = next(pair for pair in pairs if not re.fullmatch(_PAIR, pair))
    return f"expected index:value, as in 3:0.5, with spaces between, but found {shown(wrong)}"


def padded_like(data: Instances, header: Header) -> Instances:
    """Rows of such a file with the attributes of an earlier one, whose last index may differ."""
    inputs = data.header.names[:-1]
    wider = len(inputs) > len(header.names) - 1
    shared = min(len(inputs), len(header.names) - 1)
    if len(inputs) == len(header.names) - 1 or inputs[:shared] != header.names[:shared]:
        return data
    if wider:
        warn(f"{data.header.relation}: {inputs[shared]} and later ones are new, and are left out.")
        return data.select([*range(shared), len(inputs)])
    cells, width = data.sparse_cells(), len(header.names)
    columns = np.where(cells.columns == len(inputs), width - 1, cells.columns)
    padded = Header(data.header.relation, (*header.attributes[:-1], data.attributes[-1]), width - 1)
    return data.with_values(SparseCells(cells.starts, columns, cells.values, width), padded)


class LibSVMSaver(Saver, name="weka.core.converters.LibSVMSaver"):
    """Writes LibSVM's sparse format. A label becomes its number from 0, and names are lost."""

    extensions: ClassVar[tuple[str, ...]] = LibSVMLoader.extensions
    class_index: str | None = option("-c", CLASS_HELP, default=None)

    def text(self, data: Instances) -> Iterator[str]:
        data = with_chosen_class(data, self.class_index)
        check_holds(data, "LibSVM's format", ("numeric", "nominal", "date"), missing=False)
        return _lines(data, data.class_values, java_double)

    more_text = text


class SVMLightSaver(LibSVMSaver, name="weka.core.converters.SVMLightSaver"):
    """Writes SVMLight's sparse format. Of two class labels, the first is 1 and the second -1."""

    extensions = SVMLightLoader.extensions

    def text(self, data: Instances) -> Iterator[str]:
        data = with_chosen_class(data, self.class_index)
        check_holds(data, "SVMLight's format", ("numeric", "nominal", "date"), missing=False)
        target, values = data.header.class_attribute, data.class_values
        if len(target.labels) > 2:
            raise DataError(
                f"SVMLight's format holds two classes, but {shown(target.name)} has "
                f"{len(target.labels)}. Write LibSVM's format, or merge labels first."
            )
        targets = 1 - 2 * values if target.is_nominal else values
        return _lines(data, targets, partial(fixed, decimals=18))

    more_text = text


def _lines(data: Instances, targets: Floats, spell: Callable[[float], str]) -> Iterator[str]:
    def spelled(values: Floats) -> list[str]:
        distinct, places = np.unique(values, return_inverse=True)
        texts = [spell(value) for value in distinct.tolist()]
        return [texts[place] for place in places.tolist()]

    for start in range(0, len(data), 2000):
        checkpoint()
        rows = np.arange(start, min(start + 2000, len(data)))
        cells = data.take(rows).sparse_cells()
        kept = (cells.columns != data.header.class_index) & (cells.values != 0)
        entries = zip((cells.columns[kept] + 1).tolist(), spelled(cells.values[kept]), strict=True)
        pairs = [f" {index}:{text}" for index, text in entries]
        ends = np.searchsorted(cells.rows[kept], np.arange(len(rows) + 1)).tolist()
        yield "".join(
            f"{target}{''.join(pairs[ends[i] : ends[i + 1]])}\n"
            for i, target in enumerate(spelled(targets[rows]))
        )
