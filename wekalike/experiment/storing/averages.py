"""A result table averaged over one of its keys."""

from dataclasses import replace

import numpy as np

from wekalike.data import Attribute, Floats, Header, Instances
from wekalike.errors import warn
from wekalike.experiment.storing.tabulate import RELATION, grouped


def averaged(table: Instances, field: str, count: int, *, deviations: bool) -> Instances:
    """A row for each `count` rows that differ only in the key `field`. Others are left out."""
    names = table.header.names
    keys = [name for name in names if name.startswith("Key_") and name != f"Key_{field}"]
    groups, _ = grouped(table, keys)
    sizes = np.bincount(groups)
    for size in np.unique(sizes[sizes != count])[:1]:
        warn(f"Averages over {field} that have {size} result(s), not {count} (-X), are left out.")
    order = np.argsort(groups, kind="stable")
    members = order[sizes[groups[order]] == count].reshape(-1, count)
    firsts = table.take(members[:, 0])
    made = [(table.attributes[j], firsts.column(j)) for j in map(names.index, keys)]
    made.append((Attribute(f"Num_{field}"), np.full(len(members), float(count))))
    prefix = "Avg_" * deviations
    for j, attribute in enumerate(table.attributes):
        if attribute.name.startswith("Key_"):
            continue
        if not attribute.is_numeric:
            made.append((Attribute(prefix + attribute.name, "string"), firsts.column(j)))
            continue
        mean, deviation = _moments(table.column(j)[members])
        made.append((Attribute(prefix + attribute.name), mean))
        made += [(Attribute(f"Dev_{attribute.name}"), deviation)] * deviations
    attributes, cells = zip(*made, strict=True)
    return Instances(Header(RELATION, attributes), np.array(cells).T)


def without_averaging_prefix(table: Instances) -> Instances:
    """The table with each column `Avg_NAME` as `NAME`, by which measures are found."""
    names = table.header.names
    plain = {
        j: replace(table.attributes[j], name=name[4:])
        for j, name in enumerate(names)
        if name.startswith("Avg_") and name[4:] not in names
    }
    return table.with_columns({}, plain)


def _moments(rows: Floats) -> tuple[Floats, Floats]:
    """Each row's mean and deviation by Weka's running update, so that equal values give 0."""
    mean, squares = np.zeros(len(rows)), np.zeros(len(rows))
    with np.errstate(invalid="ignore"):
        for count, values in enumerate(rows.T, 1):
            step = values - mean
            mean += step / count
            squares += step * (values - mean)
        return mean, np.sqrt(squares / (rows.shape[1] - 1))
