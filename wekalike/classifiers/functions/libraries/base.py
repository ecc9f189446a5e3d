"""What the two libraries' wrappers share: their options, and rows as the libraries take them."""

import math
from typing import Any

import numpy as np

from wekalike.classifiers.functions.inputs import InputCoding, code_inputs, refuse_unfillable
from wekalike.core import Capabilities, Classifier, Filter, Model, option
from wekalike.data import Floats, Instances, SparseCells
from wekalike.data.magnitudes import refuse_huge
from wekalike.errors import DataError, OptionError
from wekalike.filters.attribute.nominal_to_binary import NominalToBinary
from wekalike.filters.attribute.replace_missing import ReplaceMissingValues
from wekalike.filters.attribute.scaling import Normalize
from wekalike.javacompat import java_double, parse_double

EXTRA = "libsvm"


def positive(value: float) -> float:
    if not 0 < value < math.inf:
        raise ValueError(f"must be above 0, not {value}")
    return value


def _class_weights(text: str) -> str:
    try:
        return " ".join(java_double(positive(parse_double(word))) for word in text.split())
    except ValueError:
        raise ValueError(f'must be numbers above 0, such as "1 5", not "{text}"') from None


class LibraryModel(Model):
    """A numeric class was learnt as (y - `offset`) / `scale`."""

    coding: InputCoding
    offset: float
    scale: float


class LibraryWrapper(Classifier):
    """Base of the schemes that prepare the rows and leave the fit to a library."""

    capabilities = Capabilities(numeric_class=True)

    cost: float = option("-C", "The penalty on errors.", default=1.0, convert=positive)
    eps: float = option("-E", "The tolerance at which to stop.", default=0.001, convert=positive)
    normalize: bool = option(
        "-Z", "Scale the numbers, a numeric class too, to [0, 1].", default=False
    )
    weights: str = option(
        "-W",
        'A factor on -C for each class in turn, such as "1 5".',
        default="",
        always=False,
        convert=_class_weights,
    )

    def class_costs(self, data: Instances) -> Floats:
        """The factor of each declared class."""
        given, classes = list(map(float, self.weights.split())), data.header.num_classes
        if len(given) > classes:
            raise OptionError(
                f"{self.short_name()}: -W has {len(given)} weights, but "
                f"'{data.header.class_attribute.name}' has {classes} classes."
            )
        return np.array(given + [1.0] * (classes - len(given)))

    def prepared(self, data: Instances, binary: bool) -> tuple[LibraryModel, Instances]:
        """The coding, and the coded rows with their class."""
        refuse_huge(data, self.short_name())
        refuse_unfillable(data, self.short_name())
        filters: list[Filter] = [ReplaceMissingValues()]
        filters += [Normalize()] * self.normalize + [NominalToBinary()] * binary
        coding, rows = code_inputs(data, filters)
        if not rows.header.inputs:
            raise DataError(f"{self.short_name()} needs an attribute besides the class.")
        targets = rows.class_values
        if not self.normalize or rows.header.class_attribute.is_nominal:
            return LibraryModel(coding, 0.0, 1.0), rows
        low, width = float(targets.min()), float(np.ptp(targets)) or 1.0
        scaled = rows.with_columns({rows.header.class_column: (targets - low) / width})
        return LibraryModel(coding, low, width), scaled


def weight_flags(costs: Floats, labels: Floats) -> str:
    """The libraries' flags for the classes that occur; they complain of any other."""
    return "".join(f" -w{c} {float(costs[c])!r}" for c in set(map(int, labels)) if costs[c] != 1)


def compressed(cells: SparseCells) -> Any:
    """A copy in SciPy's form, which both libraries read without a loop over the cells."""
    from scipy.sparse import csr_matrix

    return csr_matrix((cells.values, cells.columns, cells.starts), cells.shape, copy=True)


def copied(pointer: Any, count: int) -> Floats:
    """The numbers that a library's model points to, which it frees with the model."""
    return np.array(np.ctypeslib.as_array(pointer, (count,)) if count else [], dtype=float)
