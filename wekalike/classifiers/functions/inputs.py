"""What the function classifiers share: turning rows into numbers, and weighing those."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from wekalike.classifiers.functions import _linear
from wekalike.core import Filter, Record, Transform
from wekalike.data import Floats, Header, Instances, SparseCells
from wekalike.errors import DataError
from wekalike.javacompat import fixed


class InputCoding(Record):
    """The filters that a scheme runs on its own input, and the columns that they leave."""

    transforms: tuple[Transform, ...]
    header: Header

    @property
    def names(self) -> list[str]:
        return [self.header.names[j] for j in self.header.inputs]

    def transformed(self, data: Instances) -> Instances:
        for transform in self.transforms:
            data = transform.apply(data)
        return data

    def apply(self, data: Instances) -> Instances:
        """The coded inputs, without the class."""
        return self.transformed(data).without_class()


def code_inputs(data: Instances, filters: Iterable[Filter]) -> tuple[InputCoding, Instances]:
    """Fit each filter to the output of the one before. The rows keep their class."""
    transforms = []
    for each in filters:
        transform, data = each.build(data)
        transforms.append(transform)
    return InputCoding(tuple(transforms), data.header), data


def refuse_unfillable(data: Instances, scheme: str) -> None:
    """A nominal attribute with no labels stays missing, and would make every sum NaN."""
    for j in data.header.inputs:
        if len(data) and (attribute := data.attributes[j]).is_nominal and not attribute.labels:
            raise DataError(
                f"{scheme} cannot use the column '{attribute.name}', which has no labels. Drop it "
                f"first, with the filter: Remove -R {j + 1}"
            )


def product(left: Floats | SparseCells, right: Floats, start: ArrayLike = 0.0) -> Floats:
    """`start + left @ right`, added term by term. Equal rows so get equal results anywhere."""
    if left.shape[1] != right.shape[0] or right.ndim != 2:
        raise DataError(f"Cannot multiply matrices of shapes {left.shape} and {right.shape}.")
    result = np.empty((left.shape[0], right.shape[1]))
    result[:] = start
    right = np.ascontiguousarray(right, dtype=float)
    if isinstance(left, SparseCells):
        _linear.add_sparse_product(left.starts, left.columns, left.values, right, result)
    else:
        _linear.add_product(np.ascontiguousarray(left, dtype=float), right, result)
    return result


def dot_products(left: SparseCells, right: SparseCells) -> Floats:
    """For each row of `left` with each of `right`, added in the order of the columns."""
    if left.width != right.width:
        raise DataError(f"Cannot multiply rows of {left.width} and {right.width} values.")
    if 8 * len(right.values) > right.shape[0] * right.width:
        return product(left, right.dense().T)
    result, by_column = np.zeros((left.shape[0], right.shape[0])), right.transposed()
    _linear.add_product_of_sparse(
        left.starts,
        left.columns,
        left.values,
        by_column.starts,
        by_column.columns,
        by_column.values,
        result,
    )
    return result


def constant_text(value: float) -> str:
    """The last term of a printed sum. Zero prints as a negative does."""
    return f" + {fixed(value, 4, 12)}" if value > 0 else f" - {fixed(-value, 4, 12)}"
