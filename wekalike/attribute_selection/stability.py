"""Cross-validating a selection: how much it depends on the rows that it was made from."""

from dataclasses import dataclass

import numpy as np

from wekalike.attribute_selection.base import AttributeSearch, Evaluator, Selection
from wekalike.attribute_selection.text import number_width
from wekalike.core.parallel import parallel_map
from wekalike.data import Floats, Header, Instances, cross_validation_rows
from wekalike.errors import OptionError
from wekalike.javacompat import Random, fixed, ordered_sum, weka_argsort


@dataclass(frozen=True)
class SelectionFolds:
    """One selection from the training rows of each fold."""

    selections: tuple[Selection, ...]
    seed: int

    @property
    def header(self) -> Header:
        """The attributes that were selected from."""
        return self.selections[0].header

    @property
    def counts(self) -> dict[str, int]:
        """In how many folds each attribute was selected."""
        chosen = [j for selection in self.selections for j in selection.attributes]
        counts = np.bincount(np.array(chosen, dtype=np.intp), minlength=len(self.header.names))
        return {self.header.names[j]: int(counts[j]) for j in self.header.inputs}

    def merits_and_ranks(self) -> tuple[Floats, Floats]:
        """Each of shape (folds, attributes). Ranks start at 1; an unranked attribute has 0."""
        merits, ranks = np.zeros((2, len(self.selections), len(self.header.names)))
        for fold, selection in enumerate(self.selections):
            for rank, (j, merit) in enumerate(selection.found.ranking or (), 1):
                merits[fold, j], ranks[fold, j] = merit, rank
        return merits, ranks

    def __str__(self) -> str:
        header = self.header
        stratified = header.class_index is not None and header.class_attribute.is_nominal
        ranked = self.selections[0].found.ranking is not None
        return (
            f"\n\n=== Attribute selection {len(self.selections)} fold cross-validation "
            f"{'(stratified), ' if stratified else ''}seed: {self.seed} ===\n\n"
            + (self._rank_table() if ranked else self._count_table())
        )

    def _count_table(self) -> str:
        width, folds = number_width(self.header), len(self.selections)
        return "number of folds (%)  attribute\n" + "".join(
            f"{count:12}({fixed(count / folds * 100, 0, 3)} %)  {j + 1:{width}} {name}\n"
            for j, (name, count) in zip(self.header.inputs, self.counts.items(), strict=True)
        )

    def _rank_table(self) -> str:
        width = number_width(self.header)
        (merit, merit_sd), (rank, rank_sd) = map(_mean_and_deviation, self.merits_and_ranks())
        return "average merit      average rank  attribute\n" + "".join(
            f"{fixed(merit[j], 3, 6)} +-{fixed(merit_sd[j], 3, 6)}   "
            f"{fixed(rank[j], 1, width + 2)} +-{fixed(rank_sd[j], 2, 5)}  "
            f"{j + 1:{width}} {self.header.names[j]}\n"
            for j in weka_argsort(rank).tolist()
            if rank[j] > 0
        )


def _mean_and_deviation(values: Floats) -> tuple[Floats, Floats]:
    total, folds = ordered_sum(values, 0), len(values)
    variance = (ordered_sum(values * values, 0) - total * total / folds) / folds
    return total / folds, np.sqrt(np.maximum(variance, 0))


def cross_validate_selection(
    evaluator: Evaluator,
    data: Instances,
    search: AttributeSearch | str | None = None,
    folds: int = 10,
    seed: int = 1,
) -> SelectionFolds:
    """Select attributes anew on the training rows of each fold."""
    rows = [train for train, _ in cross_validation_rows(data, folds, Random(seed))]
    selections = parallel_map(lambda train: evaluator.fit(data.take(train), search), rows)
    if selections[0].transform is not None:
        raise OptionError(
            f"{evaluator.short_name()} makes other attributes in each fold, so the folds cannot "
            "be compared. Leave out -x."
        )
    return SelectionFolds(tuple(selections), seed)
