"""Small made-up data sets: an ordinary one, and awkward ones that a scheme must survive."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from wekalike.core import Capabilities
from wekalike.data import Attribute, Header, Instances, SparseCells

_ROWS = 36
_WORDS = ("red fox", "the red hen", "a green frog", "green grass", "blue sky", "the deep blue sea")


def ordinary(
    capabilities: Capabilities, numeric_class: bool = False, classes: int = 2
) -> Instances:
    """Rows with each kind of input that is handled, most of which say something about the class."""
    random = np.random.default_rng(1)
    target = random.permutation(np.maximum(np.arange(_ROWS) % (classes + 1) - 1, 0))
    hint = np.where(random.random(_ROWS) < 0.75, target, random.integers(0, 3, _ROWS))
    colours = ("red", "green", "blue") if capabilities.many_labels else ("red", "green")
    columns = {
        Attribute("size"): abs(2 * target + random.normal(2, 1, _ROWS)).round(2),
        Attribute.nominal("colour", colours): hint % len(colours),
        Attribute("count"): random.integers(0, 4, _ROWS),
        Attribute.nominal("answer", ("no", "yes")): random.integers(0, 2, _ROWS),
        Attribute("day", "date", date_format="yyyy-MM-dd"): 864e5 * random.integers(0, 9, _ROWS),
        Attribute("text", "string", _WORDS): 2 * hint + random.integers(0, 2, _ROWS),
    }
    columns = {each: cells for each, cells in columns.items() if getattr(capabilities, each.type)}
    if numeric_class or not capabilities.nominal_class:
        columns[Attribute("class")] = (3 * target + random.normal(5, 1, _ROWS)).round(2)
    else:
        columns[Attribute.nominal("class", "abc"[:classes])] = target
    header = Header("sample", tuple(columns), len(columns) - 1)
    return Instances(header, np.column_stack(list(columns.values())))


def awkward(data: Instances, capabilities: Capabilities) -> Iterator[tuple[str, Instances]]:
    """Variations on an ordinary sample, each with its description. Some may not be handled."""
    width, target = len(data.attributes), data.header.class_column
    holes = np.random.default_rng(2).random(data.values.shape) < 0.15
    holes[:, target] = False
    yield "missing values", data.with_values(np.where(holes, np.nan, data.values))
    yield "a column with no values", data.with_columns({0: np.nan})
    yield (
        "missing classes",
        data.with_columns({target: np.where(holes[:, 0], np.nan, data.class_values)}),
    )
    yield "constant inputs", data.with_columns(dict.fromkeys(data.header.inputs, 1))
    yield "one class only", data.with_columns({target: 1})
    yield "the class first", data.select(range(width)[::-1])
    yield "no inputs", data.select([target])
    yield "one row", data.take([0])
    yield "no rows", data.take([])
    yield "row weights", data.with_weights(np.arange(len(data)) % 4 / 2)
    yield "sparse rows", Instances(data.header, SparseCells.from_dense(data.values))
    yield "no class", data.with_class(None)
    yield "three classes", ordinary(capabilities, classes=3)
    yield "a numeric class", ordinary(capabilities, numeric_class=True)
    if data.header.class_attribute.is_nominal:
        unused = replace(data.header.class_attribute, labels=("a", "b", "unused"))
        yield "a class without rows", data.with_columns({}, {target: unused})
