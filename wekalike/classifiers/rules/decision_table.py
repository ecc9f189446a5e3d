"""DecisionTable: a lookup table on a few well-chosen attributes."""

from dataclasses import replace

import numpy as np

from wekalike.attribute_selection.base import AttributeSearch, Subset, SubsetEvaluator
from wekalike.classifiers.distributions import normalised
from wekalike.classifiers.rules.table_merits import TableScorer, cell_numbers
from wekalike.classifiers.trees.columns import check_labels
from wekalike.core import (
    Capabilities,
    Classifier,
    Filter,
    Model,
    Transform,
    nested,
    option,
    parse,
)
from wekalike.data import Floats, Header, Instances
from wekalike.errors import DataError, OptionError
from wekalike.evaluation.protocols import class_prior
from wekalike.javacompat import java_double


class DecisionTableModel(Model):
    """The table.

    Attributes:
        bins: Makes every input nominal.
        columns: The chosen attributes, and then the class.
        cells: Each combination of those that was met, in order of arrival.
        outputs: What each cell predicts.
        fallback: What any other row gets, unless there are `neighbours` to ask.
        trained: The number of training rows.
        search: The search's lines in the report.
        slots: The size of the hash table by which Weka lists the cells; 0 as after training.
    """

    bins: Transform
    columns: Subset
    cells: Instances
    outputs: Floats
    fallback: Floats
    neighbours: Model | None
    trained: int
    search: str
    folds: int
    shows_rules: bool
    slots: int = 0

    def __post_init__(self) -> None:
        attributes = self.cells.attributes
        if not all(attributes[j].is_nominal for j in self.cells.header.inputs):
            raise ValueError("a decision table's cells must be labels")

    def distribution(self, data: Instances) -> Floats:
        return self.look_up(self.bins.apply(data))

    def look_up(self, binned: Instances) -> Floats:
        rows, size = binned.select(self.columns), len(self.cells)
        check_labels(rows)
        numbers = cell_numbers(self.cells.append(rows), rows.header.inputs)[0][size:]
        result = np.vstack([self.outputs, self.fallback])[numbers.clip(max=size)]
        if self.neighbours and (unmatched := numbers >= size).any():
            result[unmatched] = self.neighbours.distribution(rows.take(unmatched))
        return np.asarray(result)

    def describe(self, header: Header) -> str:
        test = "leave one out" if self.folds == 1 else f"{self.folds} fold"
        return (
            f"Decision Table:\n\nNumber of training instances: {self.trained}\n"
            f"Number of Rules : {len(self.cells)}\n"
            f"Non matches covered by {'IB1' if self.neighbours else 'Majority class'}.\n"
            f"{self.search}Evaluation (for feature selection): CV ({test}) \n"
            f"Feature set: {','.join(str(j + 1) for j in self.columns)}"
        ) + (self._rules() if self.shows_rules else "")

    def _rules(self) -> str:
        *inputs, target = attributes = self.cells.attributes
        width = 1 + max(len(text) for each in attributes for text in (each.name, *each.labels))
        heading = "".join(each.name.ljust(width) for each in inputs) + f"{target.name}  "
        keys, rule, lines = self.cells.values[:, :-1], "=" * (len(heading) + 10), ""
        # Weka lists a hash table.
        hashes = np.where(np.isnan(keys), 13, 5 * (keys + 1)) @ np.arange(len(inputs))
        slots = (hashes + 13 * len(inputs)) % (self.slots or int(1.5 * self.trained))
        for cell in slots.argsort(kind="stable")[::-1]:
            for each, value in zip(inputs, keys[cell].tolist(), strict=True):
                lines += ("?" if value != value else each.labels[int(value)]).ljust(width)
            output = self.outputs[cell]
            lines += target.labels[output.argmax()] if target.is_nominal else java_double(output[0])
            lines += "\n"
        return f"\n\nRules:\n{rule}\n{heading}\n{rule}\n{lines}{rule}\n\n"

    def measures(self) -> dict[str, float]:
        return {"measureNumRules": float(len(self.cells))}


class TableLearner(Classifier):
    """What DecisionTable and DTNB share."""

    # Weka counts a row without a class in the prior of the first.
    capabilities = Capabilities(numeric_class=True, weights=True, unlabelled=True)
    flag_order = ("-X", "-E", "-I", "-R")

    cross_val: int = option(
        "-X", "Folds for judging attributes; 1 leaves each row out.", default=1, min=1
    )
    evaluation_measure: str | None = option(
        "-E",
        "What attributes are judged by; by default acc, or rmse for a numeric class.",
        default=None,
        choices=("acc", "rmse", "mae", "auc"),
    )
    use_ibk: bool = option(
        "-I",
        "Give a row that is not in the table its nearest row's class.",
        default=False,
        gui="useIBk",
    )
    display_rules: bool = option("-R", "Print the table.", default=False)

    def supports(self) -> Capabilities:
        numbers = self.capabilities.numeric_class and self.evaluation_measure not in ("acc", "auc")
        return replace(self.capabilities, numeric_class=numbers)

    def scorer(self, data: Instances) -> tuple[Transform, TableScorer]:
        """Cut the numbers into bins, and get ready to judge the result."""
        check_labels(data)
        if not data.labelled().weights.any():
            raise DataError(f"{self.short_name()} needs a row with a class and a weight above 0.")
        if data.header.class_attribute.is_nominal:
            cutter, usual = "supervised.attribute.Discretize -E", "acc"
            ones = np.ones(data.header.num_classes)
            labels = np.append(np.arange(len(ones)), data.class_codes.clip(min=0))
            prior = np.bincount(labels, np.append(ones, data.weights)).astype(float)
        else:
            cutter, usual, prior = "unsupervised.attribute.Discretize", "rmse", class_prior(data)
        bins, binned = parse(cutter, Filter).build(data.labelled())
        return bins, TableScorer(binned, prior, self.cross_val, self.evaluation_measure or usual)

    def table(
        self, bins: Transform, scorer: TableScorer, chosen: Subset, search: str
    ) -> DecisionTableModel:
        columns = (*chosen, scorer.data.header.class_column)
        rows = scorer.data.select(columns)
        ordered = rows.take(scorer.order)
        numbers, count = cell_numbers(ordered, rows.header.inputs)
        counts = scorer.table.fill(numbers[scorer.order.argsort()], count, scorer.order)
        if scorer.nominal:
            outputs, fallback = normalised(counts), normalised(scorer.prior[None])[0]
        else:
            fallback = scorer.prior
            outputs = np.tile(fallback, (count, 1))
            np.divide(counts[:, :1], counts[:, 1:], out=outputs, where=counts[:, 1:] > 0)
        cells = ordered.take(np.unique(numbers, return_index=True)[1]).hide_class()
        neighbours = parse("lazy.IBk", Classifier).build(ordered) if self.use_ibk else None
        facts = len(rows), search, self.cross_val, self.display_rules
        return DecisionTableModel(bins, columns, cells, outputs, fallback, neighbours, *facts)


class DecisionTable(TableLearner, name="weka.classifiers.rules.DecisionTable"):
    """Predict from the training rows that agree on a few attributes, which a search chooses.

    Numbers are cut into bins first. See Kohavi, The Power of Decision Tables (1995).
    """

    search: AttributeSearch = nested(
        "-S", "The search for attributes.", default="weka.attributeSelection.BestFirst"
    )

    def validate(self) -> None:
        if not issubclass(SubsetEvaluator, self.search.needs):
            raise OptionError(
                f"DecisionTable judges subsets of attributes, which {self.search.short_name()} "
                "cannot search. Use -S BestFirst or -S GreedyStepwise."
            )

    def build(self, data: Instances) -> DecisionTableModel:
        bins, scorer = self.scorer(data)
        found = self.search.search_in(scorer.data, scorer, scorer.data.header)
        return self.table(bins, scorer, found.attributes, found.description)
