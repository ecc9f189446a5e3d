"""A data set: a header, a matrix of cells and a weight for each row."""

import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, NoReturn, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wekalike import limits
from wekalike.data.arrays import as_codes
from wekalike.data.header import Attribute, Header
from wekalike.data.ranges import find_index
from wekalike.data.sparse import SparseCells, narrowing_advice
from wekalike.data.types import Bools, Floats, Ints
from wekalike.errors import DataError

T = TypeVar("T")


def _read_only(values: ArrayLike, dtype: type) -> NDArray[Any]:
    array: NDArray[Any] = np.asarray(values, dtype=dtype, order="F").view()
    array.flags.writeable = False
    return array


class Instances:
    """An immutable table of floats with NaN for missing; see `Attribute` for what a cell means.

    A column-major float array is shared, not copied, so do not write to one after passing it.
    `sparse` flags the rows that ARFF writes in sparse form: Weka seeds some generators from a
    row's text, so the form matters however the cells are stored.
    """

    header: Header
    cells: Floats | SparseCells
    weights: Floats
    sparse: Bools

    def __init__(
        self,
        header: Header,
        values: ArrayLike | SparseCells,
        weights: ArrayLike | None = None,
        sparse: ArrayLike | None = None,
    ) -> None:
        cells = values if isinstance(values, SparseCells) else _read_only(values, float)
        width = len(header.attributes)
        if len(cells.shape) != 2 or cells.shape[1] != width:
            raise DataError(f"Expected rows of {width} values, but the shape is {cells.shape}.")
        count = cells.shape[0]
        flags = isinstance(cells, SparseCells) if sparse is None else sparse
        vars(self).update(
            header=header,
            cells=cells,
            weights=_read_only(np.ones(count) if weights is None else weights, float),
            sparse=_read_only(np.full(count, flags) if np.ndim(flags) == 0 else flags, bool),
        )
        if not self.weights.shape == self.sparse.shape == (count,):
            raise DataError(f"Expected one weight and one sparse flag for each of {count} rows.")

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("Instances are immutable; use take() or a with_ method.")

    def __reduce__(self) -> tuple[Any, ...]:
        return Instances, (self.header, self.cells, self.weights, self.sparse)

    def __len__(self) -> int:
        return len(self.weights)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Instances)
            and self.header == other.header
            and np.array_equal(self.weights, other.weights)
            and np.array_equal(self.values, other.values, equal_nan=True)
        )

    __hash__ = None  # type: ignore[assignment]

    def __repr__(self) -> str:
        header = self.header
        target = (
            "no class" if header.class_index is None else f"class {header.class_attribute.name!r}"
        )
        size = f"{len(self)} rows, {len(header.names)} attributes"
        return f"<Instances {header.relation!r}: {size}, {target}>"

    def _repr_html_(self) -> str:
        from wekalike.data.markup import html_table
        from wekalike.data.text import plain_text

        shown = self.take(np.arange(min(len(self), 10))).select(range(len(self.attributes))[-30:])
        rows = (list(map(plain_text, shown.attributes, row)) for row in shown.values.tolist())
        return html_table(shown.header.names, rows, repr(self)[1:-1])

    @property
    def attributes(self) -> tuple[Attribute, ...]:
        return self.header.attributes

    @cached_property
    def values(self) -> Floats:
        """All cells as a read-only, column-major matrix. Sparse storage is unpacked for it."""
        if isinstance(self.cells, SparseCells):
            size, advice = len(self) * self.cells.width, narrowing_advice(self.cells)
            limits.CELLS.check(size, "Unpacking this sparse data", advice)
            return _read_only(self.cells.dense(), float)
        return self.cells

    def derived(self, compute: Callable[["Instances"], T]) -> T:
        """`compute(self)`, worked out once and kept for as long as this object lives.

        Schemes built on the very same rows, such as a Vote's members, share work this way.
        `compute` is the key, so pass a module's function or class, not a fresh lambda.
        """
        results: dict[object, T] = vars(self).setdefault("_derived", {})
        if compute in results:
            return results[compute]
        with vars(self).setdefault("_deriving", threading.RLock()):
            if compute not in results:
                results[compute] = compute(self)
            return results[compute]

    def sparse_cells(self) -> SparseCells:
        """The cells that are not zero, however they are stored."""
        cells = self.cells
        return cells if isinstance(cells, SparseCells) else SparseCells.from_dense(cells)

    def column(self, index: int) -> Floats:
        cells = self.cells
        return cells.column(index) if isinstance(cells, SparseCells) else cells[:, index]

    @property
    def class_values(self) -> Floats:
        cells, index = self.cells, self.header.class_column
        return cells.scanned_column(index) if isinstance(cells, SparseCells) else cells[:, index]

    @cached_property
    def class_codes(self) -> Ints:
        """The index of each row's class label, or -1 where it is missing."""
        return _read_only(as_codes(self.class_values), np.intp)

    def class_weights(self) -> Floats:
        """The total weight of each class label."""
        totals = np.bincount(self.class_codes + 1, self.weights, self.header.num_classes + 1)
        return totals[1:].astype(float)

    def class_counts(self) -> Ints:
        """The number of rows with each class label."""
        return np.bincount(self.class_codes + 1, minlength=self.header.num_classes + 1)[1:]

    def minority_class(self) -> int:
        """The label with the fewest rows among those that occur; the first on a tie."""
        counts = self.class_counts()
        return int(np.where(counts > 0, counts, len(self) + 1).argmin())

    def positive_class(self, label: str | None = None) -> int:
        """The index of a label given by name or number; the rarest for `minority` or None."""
        labels = self.header.class_attribute.labels
        if label in labels:
            return labels.index(label)
        if label is None or label.lower() == "minority":
            return self.minority_class()
        return find_index(label, labels, "class label")

    @property
    def has_equal_weights(self) -> bool:
        return bool((self.weights == self.weights[:1]).all())

    def take(self, rows: ArrayLike) -> "Instances":
        """The rows with these indices, in that order, or those where a mask is true."""
        chosen = np.asarray(rows)
        index = (
            np.flatnonzero(chosen) if chosen.dtype == bool else chosen.astype(np.intp, copy=False)
        )
        cells = self.cells
        taken = cells.take(index) if isinstance(cells, SparseCells) else cells.T.take(index, 1).T
        return Instances(self.header, taken, self.weights[index], self.sparse[index])

    def blocks(self, cells: int = 1 << 20) -> Iterator["Instances"]:
        """The rows in order, in blocks whose `values` hold about so many cells.

        A scheme that needs whole rows reads sparse data this way, with no dense copy of it all.
        """
        step = max(1, cells // max(len(self.attributes), 1))
        if len(self) <= step:
            yield self
            return
        for start in range(0, len(self), step):
            yield self.take(np.arange(start, min(start + step, len(self))))

    def labelled(self) -> "Instances":
        """The rows whose class is known."""
        unknown = np.isnan(self.class_values)
        return self.take(~unknown) if unknown.any() else self

    def select(self, columns: Sequence[int]) -> "Instances":
        """The given columns, in that order. The class stays the class if it is among them."""
        header, cells, chosen = self.header, self.cells, list(columns)
        target = chosen.index(header.class_index) if header.class_index in chosen else None
        attributes = tuple(header.attributes[j] for j in chosen)
        index = np.array(chosen, dtype=np.intp)
        selected = cells.select(index) if isinstance(cells, SparseCells) else cells.T[index].T
        return self.with_values(selected, Header(header.relation, attributes, target))

    def without_class(self) -> "Instances":
        """All columns but the class."""
        return self if self.header.class_index is None else self.select(self.header.inputs)

    def with_values(
        self, values: ArrayLike | SparseCells, header: Header | None = None
    ) -> "Instances":
        """The same rows and weights with other cells, and with `header` other attributes."""
        return Instances(header or self.header, values, self.weights, self.sparse)

    def with_columns(
        self, values: Mapping[int, ArrayLike], attributes: Mapping[int, Attribute] | None = None
    ) -> "Instances":
        """Replace the cells of some columns, and with `attributes` what they declare."""
        header = self.header
        if attributes:
            changed = tuple(attributes.get(j, old) for j, old in enumerate(header.attributes))
            header = replace(header, attributes=changed)
        if not values:
            return self.with_values(self.cells, header)
        if isinstance(self.cells, SparseCells):
            block = np.column_stack([np.broadcast_to(v, len(self)) for v in values.values()])
            return self.with_values(self.cells.with_columns(np.array(list(values)), block), header)
        matrix = self.cells.copy(order="F")
        for j, column in values.items():
            matrix[:, j] = column
        return self.with_values(matrix, header)

    def with_weights(self, weights: ArrayLike | None) -> "Instances":
        """The same rows with other weights; None gives each row weight 1."""
        return Instances(self.header, self.cells, weights, self.sparse)

    def with_class(self, column: int | str | None) -> "Instances":
        """Choose the class by index (from 0), by name, or as `first` or `last`; None unsets it."""
        header = self.header.with_class(column)
        return self if header is self.header else self.with_values(self.cells, header)

    def with_relation(self, name: str) -> "Instances":
        return self.with_values(self.cells, replace(self.header, relation=name))

    def hide_class(self) -> "Instances":
        """The same rows with every class missing."""
        if np.isnan(self.class_values).all():
            return self
        return self.with_columns({self.header.class_column: np.nan})

    def append(self, other: "Instances") -> "Instances":
        """These rows and then those of `other`, which must have the same attributes."""
        if fault := self.header.difference(other.header):
            raise DataError(f"The data sets cannot be joined: in the second, {fault}.")
        attributes = list(self.attributes)
        shifted = {}
        for j, (ours, theirs) in enumerate(zip(self.attributes, other.attributes, strict=True)):
            if ours.type in ("string", "relational") and ours is not theirs:
                shifted[j] = other.column(j) + len(ours.labels) + len(ours.bags)
                labels, bags = ours.labels + theirs.labels, ours.bags + theirs.bags
                attributes[j] = replace(ours, labels=labels, bags=bags)
        header = replace(self.header, attributes=tuple(attributes)) if shifted else self.header
        return Instances(
            header,
            _stack(self, other.with_columns(shifted)),
            np.concatenate([self.weights, other.weights]),
            np.concatenate([self.sparse, other.sparse]),
        )


def _stack(top: Instances, bottom: Instances) -> Floats | SparseCells:
    if not isinstance(top.cells, SparseCells):
        return np.concatenate([top.cells.T, bottom.values.T], axis=1).T
    return SparseCells.stacked([top.cells, bottom.sparse_cells()])
