"""Testing on rows that come in blocks, of which only the latest is held."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from wekalike.core import Fitted
from wekalike.data import Floats, Instances, Ints
from wekalike.data.blocks import in_portions
from wekalike.evaluation.areas import AreaSums
from wekalike.evaluation.evaluation import Evaluation
from wekalike.evaluation.figures import SummaryFigures
from wekalike.evaluation.protocols import class_prior, evaluate
from wekalike.evaluation.text import Layout
from wekalike.javacompat import ordered_sum

if TYPE_CHECKING:
    from wekalike.evaluation.costs import CostMatrix


@dataclass(frozen=True, eq=False, repr=False)
class _Continued(Evaluation):
    """One block's rows, whose sums go on from those of all `earlier` rows, in Weka's order.

    So its figures are those of all rows so far, provided that each block was asked for them.
    """

    earlier: dict[str, Floats] = field(default_factory=dict)
    area_sums: AreaSums | None = None

    @cached_property
    def sums(self) -> dict[str, Floats]:
        return dict(self.earlier)

    def _sum(self, name: str, values: Floats) -> float:
        self.sums[name] = np.array([ordered_sum(np.append(self.earlier.get(name, 0.0), values))])
        return float(self.sums[name][0])

    def _tallied(self, pairs: Ints, weights: Floats) -> tuple[Ints, Floats]:
        before = self.earlier.get("cells", np.empty((3, 0)))
        pairs = np.hstack([before[:2].astype(np.intp), pairs])
        labels, table = super()._tallied(pairs, np.append(before[2], weights))
        filled = np.nonzero(table)
        self.sums["cells"] = np.array([labels[filled[0]], labels[filled[1]], table[filled]])
        return labels, table

    @cached_property
    def _areas(self) -> Floats:
        assert self.area_sums is not None
        return self.area_sums.areas()


def evaluate_blocks(
    fitted: Fitted,
    blocks: Iterable[Instances],
    prior: Floats | None,
    costs: "CostMatrix | None",
    layout: Layout,
) -> Evaluation:
    """An evaluation that has the figures which `layout` prints, but not the rows behind them."""
    header = fitted.header
    has_table = header.class_attribute.is_nominal and layout.per_class
    areas = AreaSums(header.num_classes) if has_table and layout.shows_areas else None
    latest: _Continued | None = None
    for block in in_portions(blocks, header.num_classes):
        part = replace(evaluate(fitted, block), priors=None if prior is None else prior[None])
        earlier: dict[str, Floats] = {} if latest is None else latest.sums
        latest = _Continued(**vars(part.with_costs(costs)), earlier=earlier, area_sums=areas)
        SummaryFigures.of(latest, information=layout.information, regions=layout.shows_regions)
        if areas:
            areas.add(part.distribution, part.actual, part.weights)
    assert latest is not None
    return latest


class ClassTotals:
    """Gathers, from blocks of training rows, what ZeroR would predict."""

    def __init__(self) -> None:
        self._summary: Instances | None = None

    def passing(self, blocks: Iterable[Instances]) -> Iterator[Instances]:
        for block in blocks:
            targets = block.select([block.header.class_column]).labelled()
            self._summary = _summed(
                targets if self._summary is None else self._summary.append(targets)
            )
            yield block

    def prior(self) -> Floats:
        assert self._summary is not None
        return class_prior(self._summary)


def _summed(targets: Instances) -> Instances:
    """A few weighted rows that have the same class shares, or the same mean."""
    if targets.header.class_attribute.is_nominal:
        labels = np.arange(targets.header.num_classes)[:, None]
        return Instances(targets.header, labels, targets.class_weights())
    return Instances(targets.header, [class_prior(targets)], [ordered_sum(targets.weights)])
