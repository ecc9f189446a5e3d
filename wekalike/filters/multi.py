"""MultiFilter: several filters in a row."""

from dataclasses import replace

import numpy as np

from wekalike.core import Capabilities, Filter, FittedFilter, Seeded, Transform, nested
from wekalike.data import Bools, Header, Instances


class FilterChain(Transform):
    steps: tuple[FittedFilter, ...]

    def apply(self, data: Instances) -> Instances:
        for step in self.steps:
            data = step.apply(data)
        return data

    def keeps(self, data: Instances) -> Bools:
        kept = np.ones(len(data), dtype=bool)
        for step in self.steps:
            kept[np.flatnonzero(kept)] = step.keeps(data)
            data = step.apply(data)
        return kept

    def unread(self, header: Header) -> set[int]:
        return self.steps[0].unread(header) if self.steps else set()


class MultiFilter(Seeded, Filter, name="weka.filters.MultiFilter"):
    """Apply several filters, each to the output of the one before.

    The seed replaces that of every member that lets its owner seed it.
    """

    row_by_row = True
    flag_order = ("-output-debug-info", "-do-not-check-capabilities", "-F", "-S")

    filters: tuple[Filter, ...] = nested(
        "-F", "A filter, with its options.", default=("weka.filters.AllFilter",)
    )

    def supports(self) -> Capabilities:
        # Only the first member sees the data as it is. Weka never resamples for a member.
        members = [member.supports() for member in self.filters] or [self.capabilities]
        independent = all(member.row_independent for member in members)
        return replace(
            members[0],
            weights=True,
            row_independent=independent,
            resamples=any(member.resamples for member in members),
            oversamples=any(member.oversamples for member in members),
        )

    def fit(self, data: Instances) -> tuple[FittedFilter, Instances]:
        # A report shows the members' options as they were used, new seeds included.
        fitted, output = super().fit(data)
        assert isinstance(fitted.transform, FilterChain)
        used = self.replace(filters=tuple(step.scheme for step in fitted.transform.steps))
        relation = fitted.relation.removesuffix(self.relation_suffix()) + used.relation_suffix()
        fitted = FittedFilter(used, fitted.header, fitted.transform, relation)
        return fitted, output.with_relation(relation)

    def build(self, data: Instances) -> tuple[FilterChain, Instances]:
        steps = []
        for member in self.filters:
            step, data = member.reseeded(self.seed).fit(data)
            steps.append(step)
        return FilterChain(tuple(steps)), data
