"""Kernels: the similarities between rows that a support vector machine works with."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from wekalike import limits
from wekalike.classifiers.functions import _gram
from wekalike.classifiers.functions.inputs import InputCoding, code_inputs, dot_products, product
from wekalike.core import Capabilities, Filter, Kind, Scheme, option
from wekalike.data import Floats, Header, Instances, SparseCells
from wekalike.data.text import cell_text
from wekalike.errors import DataError, WekalikeError
from wekalike.javacompat import fixed, java_double
from wekalike.monitor import checkpoint

PACKAGE = "weka.classifiers.functions.supportVector"
_POLYNOMIAL, _NORMALISED, _RADIAL, _PEARSON = range(4)

# The values that a solver keeps: for whole rows, and for pairs of free rows. A linear classifier
# asks for few of the former again, so it keeps them only if they all fit in a small table.
_ROW_CELLS, _LINEAR_CELLS, _FREE_CELLS = 1 << 23, 1 << 20, 1 << 23
_BLOCK_CELLS = 1 << 19


class Kernel(Scheme, kind=Kind("kernel", hosts=["SMO"])):
    """A similarity between rows of numbers, for SMO and others. Only `matrix` must be written."""

    debug: bool = option("-output-debug-info", "Accepted as in Weka; no effect.", default=False)

    def matrix(self, left: Floats, right: Floats) -> Floats:
        """The kernel's value for each row of `left` with each of `right`, shape (left, right)."""
        raise NotImplementedError(f"{type(self).__name__} must define matrix(left, right)")

    def describe(self) -> str:
        """The kernel as the report names it."""
        return str(self)

    def is_linear(self) -> bool:
        """Whether this is the plain dot product, so that a machine is just a weight vector."""
        return False

    def between(self, support: SparseCells, rows: Floats) -> Floats:
        """`matrix` for rows that are stored sparsely."""
        limits.CELLS.check(math.prod(support.shape), f"Unpacking the rows for {self.short_name()}")
        result = np.array(self.matrix(support.dense(), rows), dtype=float, order="C")
        if result.shape != (support.shape[0], len(rows)) or np.isnan(result).any():
            raise WekalikeError(
                f"{self.short_name()} must give a number for each pair of rows. "
                "That is a fault in the kernel."
            )
        return result

    def similarities(
        self, support: SparseCells, rows: SparseCells
    ) -> Iterator[tuple[slice, Floats]]:
        """`between` for any number of rows: the places of each block of them, and its values."""
        for places, block in row_blocks(rows, max(support.shape)):
            yield places, self.between(support, block.dense())

    def all_pairs(self, rows: SparseCells) -> Floats:
        """The value for each pair of these rows."""
        return self.between(rows, rows.dense())

    def own_values(self, rows: SparseCells) -> Floats:
        """The value for each row with itself."""
        singles = (rows.take(np.array([i])) for i in range(rows.shape[0]))
        return np.array([self.all_pairs(row)[0, 0] for row in singles])

    def gram(self, rows: SparseCells, sums_rows: bool = False) -> _gram.Gram:
        """The values as a solver asks for them; if it `sums_rows`, even for a linear kernel."""
        limits.CELLS.check(rows.shape[0] ** 2, f"{self.short_name()} on all pairs of rows")
        return _gram.Gram(rows, _squares(rows), (_POLYNOMIAL, 1, 0), self.all_pairs(rows))

    def narrowed(self, capabilities: Capabilities) -> Capabilities:
        """What a learner can handle with this kernel."""
        return capabilities

    def coded(
        self, data: Instances, cleaners: Sequence[Filter], scalers: Sequence[Filter]
    ) -> tuple[InputCoding, Instances]:
        """The rows as numbers, given the filters that the learner would use."""
        return code_inputs(data, [*cleaners, *scalers])

    def vector_texts(self, header: Header, vectors: SparseCells) -> list[str]:
        """Some coded rows as a model prints them, with an empty cell for the class."""
        columns = []
        for place, j in enumerate(header.inputs):
            values, codes = np.unique(vectors.column(place), return_inverse=True)
            texts = [cell_text(header.attributes[j], value) for value in values.tolist()]
            columns.append(np.array(texts, dtype=object)[codes].tolist())
        columns.insert(header.class_column, [""] * vectors.shape[0])
        return [" ".join(cells) for cells in zip(*columns, strict=True)]


def counts_text(evaluations: int, requests: int) -> str:
    """The line about a solver's work."""
    cached = f" ({fixed(100 * (1 - evaluations / requests), 3)}% cached)" if evaluations > 0 else ""
    return f"Number of kernel evaluations: {evaluations}{cached}"


def work_done(gram: _gram.Gram) -> tuple[int, int]:
    """How many values were worked out, and how many were asked for."""
    return gram.evaluations, max(gram.requests, gram.evaluations)


def free_rows(gram: _gram.Gram) -> _gram.FreeRows:
    return _gram.FreeRows(gram, _FREE_CELLS)


def row_blocks(rows: SparseCells, cells: int) -> Iterator[tuple[slice, SparseCells]]:
    """The rows and their places, in blocks that stay small if each row takes so many cells."""
    count = rows.shape[0]
    size = max(8, _BLOCK_CELLS // max(cells, len(rows.values) // max(count, 1), 1))
    for start in range(0, count, size):
        checkpoint()
        stop = min(start + size, count)
        yield slice(start, stop), rows.take(np.arange(start, stop))


def _squares(rows: SparseCells) -> Floats:
    return np.bincount(rows.rows, rows.values**2, rows.shape[0]).astype(float)


class _DotKernel(Kernel):
    """A kernel that follows from dot products, and that the solver works out as it goes."""

    cache_size: int = option(
        "-C", "-1 turns the cache off; other sizes have no effect.", default=250007, min=-1
    )

    def formula(self) -> tuple[int, float, float]:
        raise NotImplementedError

    def matrix(self, left: Floats, right: Floats) -> Floats:
        return self.between(SparseCells.from_dense(left), right)

    def between(self, support: SparseCells, rows: Floats) -> Floats:
        result = product(support, rows.T)
        squares = _squares(SparseCells.from_dense(rows))
        _gram.apply_formula(*self.formula(), result, squares, _squares(support))
        return result

    def similarities(
        self, support: SparseCells, rows: SparseCells
    ) -> Iterator[tuple[slice, Floats]]:
        squares = _squares(support)
        for places, block in row_blocks(rows, support.shape[0]):
            result = dot_products(support, block)
            _gram.apply_formula(*self.formula(), result, _squares(block), squares)
            yield places, result

    def all_pairs(self, rows: SparseCells) -> Floats:
        self._check_finite(_squares(rows))
        result = np.empty((rows.shape[0],) * 2)
        for places, values in self.similarities(rows, rows):
            result[:, places] = values
        return result

    def gram(self, rows: SparseCells, sums_rows: bool = False) -> _gram.Gram:
        count, squares = rows.shape[0], _squares(rows)
        self._check_finite(squares)
        kept = min(count, _ROW_CELLS // count)
        if self.cache_size < 0 or (self.is_linear() and not sums_rows and count**2 > _LINEAR_CELLS):
            kept = 0
        table = np.empty((kept, count))
        table.view(np.uint8).fill(255)  # NaN, and bytes are set much sooner than numbers.
        return _gram.Gram(rows, squares, self.formula(), table)

    def _check_finite(self, squares: Floats) -> None:
        largest = squares.max(keepdims=True, initial=0)
        own = largest[None].copy()
        _gram.apply_formula(*self.formula(), own, largest, largest)
        if np.isinf(own).any():
            raise DataError(
                f"{self.short_name()} has no finite value for some rows. "
                "Use a smaller exponent, or scale the attributes with -N 0."
            )


class PolyKernel(_DotKernel, name=f"{PACKAGE}.PolyKernel"):
    """The dot product, raised to a power."""

    exponent: float = option("-E", "The power.", default=1.0, min=0, max=1000)
    use_lower_order: bool = option("-L", "Add 1 to the dot product first.", default=False)

    def formula(self) -> tuple[int, float, float]:
        return _POLYNOMIAL, self.exponent, self.use_lower_order

    def is_linear(self) -> bool:
        return self.formula() == (_POLYNOMIAL, 1, 0)

    def describe(self) -> str:
        name = "Linear" if self.exponent == 1 else "Poly"
        power = "" if self.exponent == 1 else f"^{java_double(self.exponent)}"
        if self.use_lower_order:
            base = "(<x,y> + 1)" if power else "<x,y> + 1"
            return f"{name} Kernel with lower order: K(x,y) = {base}{power}"
        return f"{name} Kernel: K(x,y) = <x,y>{power}"


class NormalizedPolyKernel(PolyKernel, name=f"{PACKAGE}.NormalizedPolyKernel"):
    """The cosine of the angle between two rows, raised to a power."""

    def formula(self) -> tuple[int, float, float]:
        return _NORMALISED, self.exponent, self.use_lower_order

    def describe(self) -> str:
        term = "(<{}>+1)^{}" if self.use_lower_order else "<{}>^{}"
        xy, xx, yy = (term.format(p, java_double(self.exponent)) for p in ("x,y", "x,x", "y,y"))
        order = " with lower order" if self.use_lower_order else ""
        return f"Normalized Poly Kernel{order}: K(x,y) = {xy}/({xx}*{yy})^(1/2)"


class RBFKernel(_DotKernel, name=f"{PACKAGE}.RBFKernel"):
    """A Gaussian of the distance between two rows: exp(-gamma * distance^2)."""

    flag_order = ("-C", "-G")

    gamma: float = option("-G", "How fast similarity falls.", default=0.01, min=0, max=1e100)

    def formula(self) -> tuple[int, float, float]:
        return _RADIAL, self.gamma, 0

    def describe(self) -> str:
        return f"RBF Kernel: K(x,y) = exp(-{java_double(self.gamma)}*(x-y)^2)"


class Puk(_DotKernel, name=f"{PACKAGE}.Puk"):
    """The Pearson VII kernel of Üstün, Melssen and Buydens (2006)."""

    omega: float = option("-O", "The shape of the tails.", default=1.0, min=0.001, max=1e100)
    sigma: float = option("-S", "The width at half height.", default=1.0, min=1e-100, max=1e100)

    def formula(self) -> tuple[int, float, float]:
        return _PEARSON, self.omega, 2 * math.sqrt(2 ** (1 / self.omega) - 1) / self.sigma

    def describe(self) -> str:
        return "Puk kernel"
