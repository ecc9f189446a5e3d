"""How each run of an experiment divides a data set into training and test rows."""

import math
from dataclasses import dataclass

import numpy as np

from wekalike.data import Instances, Ints
from wekalike.errors import DataError, OptionError
from wekalike.evaluation.protocols import Split, fold_splits, percentage_rows
from wekalike.javacompat import Random


@dataclass(frozen=True)
class Protocol:
    """Cross-validation in `folds` folds or, if `split` is set, training on that percentage."""

    folds: int
    split: float | None
    shuffle: bool

    def __post_init__(self) -> None:
        if self.split is None and self.folds < 2:
            raise OptionError(f"Cross-validation needs at least 2 folds, not {self.folds}.")
        if self.split is not None and not 0 < self.split < 100:
            raise OptionError(f"The split must lie between 0 and 100 percent, not {self.split:g}.")

    def __str__(self) -> str:
        """Stored in result files, and compared when a run is resumed: keep the wording."""
        how = f"{self.folds}-fold CV" if self.split is None else f"{self.split:.15g} percent split"
        return how if self.shuffle else f"{how} in file order"

    @property
    def parts(self) -> int:
        """The number of results that one run gives."""
        return self.folds if self.split is None else 1

    def splits(self, data: Instances, run: int) -> list[Split]:
        """The training and test rows of each part. The run's number is the seed."""
        if self.split is None:
            return fold_splits(data, self.folds, run if self.shuffle else None)
        if not self.shuffle:
            return [percentage_rows(data, self.split, None)]
        train, test = _stratified_split(data, self.split, Random(run))
        if not len(test):
            raise DataError(f"{self.split:g}% of {len(data)} rows leaves none to test. Use less.")
        return [(train, test)]


def _stratified_split(data: Instances, percent: float, random: Random) -> Split:
    order = random.permutation(len(data))
    if not data.header.class_attribute.is_nominal:
        return _cut(order, percent, random)
    codes = data.class_codes[order]
    # The rows without a class come last, and draw a number even if there are none.
    groups = [order[codes == code] for code in (*range(data.header.num_classes), -1)]
    cuts = [_cut(group, percent, random) for group in groups]
    train, test = (np.concatenate(side) for side in zip(*cuts, strict=True))
    return train[random.permutation(len(train))], test[random.permutation(len(test))]


def _cut(rows: Ints, percent: float, random: Random) -> Split:
    share = len(rows) * percent / 100
    size = math.floor(share) + (random.next_double() < share - math.floor(share))
    return rows[:size], rows[size:]
