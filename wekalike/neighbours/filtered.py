"""A metric that filters the rows before it measures them."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from wekalike.core import Filter, FittedFilter
from wekalike.data import Floats, Header, Instances, Ints
from wekalike.errors import DataError
from wekalike.neighbours.metric import Metric, Neighbours


class FilteredMetric(Metric):
    """Rows with the attributes of `header` pass through the `filters` to the `inner` metric."""

    header: Header
    filters: tuple[FittedFilter, ...]
    inner: Metric

    @classmethod
    def of(
        cls,
        data: Instances,
        filters: Sequence[Filter],
        build: Callable[[Instances, Metric | None], Metric],
        earlier: Metric | None = None,
    ) -> "FilteredMetric":
        """Fit the filters, or keep those of an `earlier` metric, and `build` the inner one."""
        if isinstance(earlier, FilteredMetric):
            fitted = earlier.filters
            return cls(data.header, fitted, build(_filtered(fitted, data), earlier.inner))
        fitted, rows = (), data
        for each in filters:
            transform, rows = each.fit(rows)
            fitted += (transform,)
        return cls(data.header, fitted, build(_filtered(fitted, data), None))

    def rows(self, data: Instances) -> Any:
        return data.cells

    def _values(self, rows: Floats) -> Any:
        return self.inner.rows(_filtered(self.filters, Instances(self.header, rows)))

    def between(self, points: Floats, queries: Floats) -> Floats:
        return self.inner.between(self._values(points), self._values(queries))

    def paired(self, points: Floats, queries: Floats) -> Floats:
        return self.inner.paired(self._values(points), self._values(queries))

    def search(
        self, points: Floats, queries: Floats, k: int, exclude: Ints | None = None, **rules: Any
    ) -> Iterator[Neighbours]:
        return self.inner.search(self._values(points), self._values(queries), k, exclude, **rules)

    def candidates(
        self, points: Floats, queries: Floats, k: int, skip_identical: bool = False
    ) -> Iterator[tuple[Ints, Floats]]:
        return self.inner.candidates(self._values(points), self._values(queries), k, skip_identical)

    def root(self, keys: Floats) -> Floats:
        return self.inner.root(keys)


def _filtered(filters: Sequence[FittedFilter], data: Instances) -> Instances:
    for each in filters:
        if not each.keeps(data).all():
            name = each.scheme.short_name()
            raise DataError(f"{name} drops rows, so it cannot be part of a distance. Use it first.")
        data = each.apply(data)
    return data
