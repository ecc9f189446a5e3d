"""StringKernel: texts are alike if they share subsequences of characters."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from wekalike import limits
from wekalike.classifiers.functions._subsequences import Subsequences
from wekalike.classifiers.functions.inputs import InputCoding, code_inputs
from wekalike.classifiers.functions.kernels import PACKAGE, Kernel
from wekalike.core import Capabilities, Filter, Transform, option
from wekalike.data import Attribute, Floats, Header, Instances, SparseCells
from wekalike.data.arrays import as_codes
from wekalike.errors import DataError, OptionError
from wekalike.javacompat import quote
from wekalike.monitor import checkpoint

_ENCODING = "utf-16-le", "surrogatepass"


class Spelling(Transform):
    """Turns the text in `column` into a row of its UTF-16 units, each plus 1, after the class."""

    column: int

    def apply(self, data: Instances) -> Instances:
        texts = (*data.attributes[self.column].labels, "")
        encoded = [texts[code].encode(*_ENCODING) for code in as_codes(data.column(self.column))]
        sizes = np.array([len(text) // 2 for text in encoded], dtype=np.intp)
        rows, starts = np.repeat(np.arange(len(data)), sizes), np.append(0, sizes.cumsum())
        units = np.frombuffer(b"".join(encoded), "<u2") + 1.0
        width, classes = int(sizes.max(initial=0)), data.header.class_index is not None
        cells = SparseCells(starts, np.arange(len(rows)) - starts[rows], units, width + classes)
        target = data.header.attributes[data.header.class_column :][:1] if classes else ()
        places = (Attribute(f"{target[0].name if classes else ''} {k}") for k in range(width))
        header = Header(data.header.relation, (*places, *target), width if classes else None)
        spelt = data.with_values(cells, header)
        return spelt.with_columns({width: data.class_values}) if classes else spelt


class StringKernel(Kernel, name=f"{PACKAGE}.StringKernel"):
    """The subsequences that two texts share, each discounted by its span (Lodhi et al., 2002).

    It reads the first string attribute, and there may be no other kind. A missing text is empty.
    """

    pruning_method: int = option(
        "-P", "1 counts only pairs whose spans fit in -ssl-max.", default=0, choices=(0, 1)
    )
    cache_size: int = option("-C", "Accepted as in Weka; no effect.", default=250007)
    internal_cache_size: int = option("-IC", "Accepted as in Weka; no effect.", default=200003)
    decay: float = option(
        "-L", "The discount for each character spanned.", default=0.5, min=0, max=1, gui="lambda"
    )
    subsequence_length: int = option("-ssl", "A subsequence's length.", default=3, min=1, max=1000)
    max_subsequence_length: int = option(
        "-ssl-max", "The most that two spans may add up to.", default=9, max=10000
    )
    use_normalization: bool = option(
        "-N", "Scale so that a text gives 1 with itself.", default=False
    )

    def validate(self) -> None:
        if self.max_subsequence_length < 2 * self.subsequence_length:
            raise OptionError("StringKernel: -ssl-max must be at least twice -ssl. Raise it.")

    def describe(self) -> str:
        return self.name

    def narrowed(self, capabilities: Capabilities) -> Capabilities:
        return replace(capabilities, numeric=False, nominal=False, string=True)

    def coded(
        self, data: Instances, cleaners: Sequence[Filter], scalers: Sequence[Filter]
    ) -> tuple[InputCoding, Instances]:
        column = next((j for j in data.header.inputs if data.attributes[j].type == "string"), None)
        if column is None:
            raise DataError("StringKernel needs a string attribute. NominalToString makes one.")
        scaling, scaled = code_inputs(data, scalers)
        spelling = Spelling(column)
        coding = InputCoding((*scaling.transforms, spelling), data.header.structure())
        return coding, spelling.apply(scaled)

    def vector_texts(self, header: Header, vectors: SparseCells) -> list[str]:
        units = np.split((vectors.values - 1).astype("<u2"), vectors.starts[1:-1])
        cells = ["" if j == header.class_index else "?" for j in range(len(header.names))]
        before, after = cells[: header.inputs[0]], cells[header.inputs[0] + 1 :]
        texts = (quote(each.tobytes().decode(*_ENCODING)) for each in units[: vectors.shape[0]])
        return [" ".join([*before, text, *after]) for text in texts]

    def matrix(self, left: Floats, right: Floats) -> Floats:
        return self.between(SparseCells.from_dense(left), right)

    def between(self, support: SparseCells, rows: Floats) -> Floats:
        texts, comparer = SparseCells.from_dense(rows), self._comparer(support)
        result = np.empty((len(rows), support.shape[0]))
        for i, out in enumerate(result):
            checkpoint()
            comparer.compare(_text(texts, i), support.starts, support.values, out)
        if self.use_normalization:
            result = _normalised(result, self._squares(texts), self._squares(support))
        return np.ascontiguousarray(result.T)

    def all_pairs(self, rows: SparseCells) -> Floats:
        result, comparer = np.empty((rows.shape[0],) * 2), self._comparer(rows)
        for i, out in enumerate(result):
            checkpoint()
            comparer.compare(_text(rows, i), rows.starts, rows.values, out[: i + 1])
            result[:i, i] = out[:i]
        if self.use_normalization:
            result = _normalised(result, result.diagonal(), result.diagonal())
            np.fill_diagonal(result, 1)
        return result

    def _squares(self, rows: SparseCells) -> Floats:
        result, comparer = np.empty(rows.shape[0]), self._comparer(rows)
        for i in range(len(result)):
            comparer.compare(_text(rows, i), rows.starts[i:], rows.values, result[i : i + 1])
        return result

    def _comparer(self, rows: SparseCells) -> Subsequences:
        length, longest = self.subsequence_length, int(np.diff(rows.starts).max(initial=0))
        gaps = self.max_subsequence_length - 2 * length if self.pruning_method else -1
        limits.CELLS.check(length * (gaps + 2) * longest, "StringKernel's table")
        return Subsequences(length, self.decay, gaps, longest)


def _text(rows: SparseCells, i: int) -> Floats:
    return rows.values[rows.starts[i] : rows.starts[i + 1]]


def _normalised(values: Floats, left: Floats, right: Floats) -> Floats:
    """A text that is too short to have a subsequence is like no other."""
    sizes = np.sqrt(np.outer(left, right))
    return np.asarray(values / np.where(sizes > 0, sizes, 1))
