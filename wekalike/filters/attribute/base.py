"""What several attribute filters share."""

from wekalike.core import Filter, option
from wekalike.data import Header, Instances


class WeightKeeper(Filter):
    """A filter whose rows keep their weights, whether or not it takes them into account."""

    def check(self, data: Instances) -> None:
        # So lacking `weights` only makes a FilteredClassifier resample.
        super().check(data.with_weights(None))


class ClassSparingFilter(Filter):
    """An unsupervised filter that leaves the class alone unless it is told otherwise."""

    ignore_class: bool = option(
        "-unset-class-temporarily", "Treat the class like any other attribute.", default=False
    )

    def open_columns(self, header: Header) -> tuple[int, ...]:
        """The attributes that the filter may change."""
        return tuple(range(len(header.attributes))) if self.ignore_class else header.inputs
