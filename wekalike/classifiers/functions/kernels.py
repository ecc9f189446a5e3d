"""Kernels: the similarities between rows that a support vector machine works with."""

import math
from collections.abc import Iterator

import numpy as np

from wekalike import limits
from wekalike.classifiers.functions import _smo
from wekalike.classifiers.functions.inputs import product
from wekalike.core import Kind, Scheme, option
from wekalike.data import Floats, Instances, SparseCells
from wekalike.errors import DataError, WekalikeError
from wekalike.javacompat import java_double
from wekalike.monitor import checkpoint

_PACKAGE = "weka.classifiers.functions.supportVector"
_POLYNOMIAL, _NORMALISED, _RADIAL, _PEARSON = range(4)

# The cache holds all pairs, or so many. A linear machine asks for few of them again.
_ALL_PAIRS, _LINEAR_PAIRS, _OTHER_PAIRS = 1 << 20, 1 << 18, 1 << 22
_BLOCK_CELLS = 1 << 19


class Kernel(Scheme, kind=Kind("kernel", hosts=["SMO"])):
    """A similarity between rows of numbers, for SMO. Only `matrix` must be written."""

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

    def gram(self, rows: SparseCells) -> _smo.Gram:
        """The values for all pairs of training rows, as the solver asks for them."""
        limits.CELLS.check(rows.shape[0] ** 2, f"{self.short_name()} on all pairs of rows")
        return _gram(rows, (_POLYNOMIAL, 1, 0), self.between(rows, rows.dense()).ravel())


def row_blocks(rows: Instances, support: SparseCells) -> Iterator[tuple[slice, Floats]]:
    """The rows and their places, in dense blocks that are small enough to meet all of `support`."""
    size = max(8, _BLOCK_CELLS // max(*support.shape, 1))
    for start in range(0, len(rows), size):
        checkpoint()
        stop = min(start + size, len(rows))
        yield slice(start, stop), rows.take(np.arange(start, stop)).values


def _squares(rows: SparseCells) -> Floats:
    return np.bincount(rows.rows, rows.values**2, rows.shape[0]).astype(float)


def _gram(rows: SparseCells, formula: tuple[int, float, float], table: Floats) -> _smo.Gram:
    arrays = rows.starts, rows.columns, rows.values
    return _smo.Gram(*arrays, rows.width, _squares(rows), formula, table)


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
        _smo.apply_formula(*self.formula(), result, squares, _squares(support))
        return result

    def gram(self, rows: SparseCells) -> _smo.Gram:
        largest = _squares(rows).max(keepdims=True)
        own = largest[None].copy()
        _smo.apply_formula(*self.formula(), own, largest, largest)
        if np.isinf(own).any():
            raise DataError(
                f"{self.short_name()} has no finite value for some rows. "
                "Use a smaller exponent, or scale the attributes with SMO's -N 0."
            )
        size = rows.shape[0] ** 2
        if size > _ALL_PAIRS:
            size = min(size, _LINEAR_PAIRS if self.is_linear() else _OTHER_PAIRS)
        return _gram(rows, self.formula(), np.full(0 if self.cache_size < 0 else size, np.nan))


class PolyKernel(_DotKernel, name=f"{_PACKAGE}.PolyKernel"):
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


class NormalizedPolyKernel(PolyKernel, name=f"{_PACKAGE}.NormalizedPolyKernel"):
    """The cosine of the angle between two rows, raised to a power."""

    def formula(self) -> tuple[int, float, float]:
        return _NORMALISED, self.exponent, self.use_lower_order

    def describe(self) -> str:
        term = "(<{}>+1)^{}" if self.use_lower_order else "<{}>^{}"
        xy, xx, yy = (term.format(p, java_double(self.exponent)) for p in ("x,y", "x,x", "y,y"))
        order = " with lower order" if self.use_lower_order else ""
        return f"Normalized Poly Kernel{order}: K(x,y) = {xy}/({xx}*{yy})^(1/2)"


class RBFKernel(_DotKernel, name=f"{_PACKAGE}.RBFKernel"):
    """A Gaussian of the distance between two rows: exp(-gamma * distance^2)."""

    flag_order = ("-C", "-G")

    gamma: float = option("-G", "How fast similarity falls.", default=0.01, min=0, max=1e100)

    def formula(self) -> tuple[int, float, float]:
        return _RADIAL, self.gamma, 0

    def describe(self) -> str:
        return f"RBF Kernel: K(x,y) = exp(-{java_double(self.gamma)}*(x-y)^2)"


class Puk(_DotKernel, name=f"{_PACKAGE}.Puk"):
    """The Pearson VII kernel of Üstün, Melssen and Buydens (2006)."""

    omega: float = option("-O", "The shape of the tails.", default=1.0, min=0.001, max=1e100)
    sigma: float = option("-S", "The width at half height.", default=1.0, min=1e-100, max=1e100)

    def formula(self) -> tuple[int, float, float]:
        return _PEARSON, self.omega, 2 * math.sqrt(2 ** (1 / self.omega) - 1) / self.sigma

    def describe(self) -> str:
        return "Puk kernel"
