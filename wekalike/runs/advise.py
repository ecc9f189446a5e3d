"""The advisor's run: try a recipe from each family of methods for a rare class, and rank them."""

import math
import textwrap
from collections.abc import Iterator
from functools import cached_property
from time import monotonic

import numpy as np

from wekalike.core import Classifier, Fitted, parse
from wekalike.core.modelfile import save
from wekalike.core.shell import shell_line
from wekalike.data import Instances
from wekalike.data.tables import text_table
from wekalike.errors import DataError, OptionError, warn
from wekalike.evaluation.counts import Counts
from wekalike.evaluation.measure_text import figure_text
from wekalike.evaluation.measures import Measure, cost_pair, find_measure
from wekalike.experiment import Comparison, Results
from wekalike.experiment.race import Race
from wekalike.experiment.storing.columns import LABEL
from wekalike.experiment.storing.tabulate import text_column
from wekalike.monitor import report_progress
from wekalike.runs.base import Result
from wekalike.runs.options import command_option
from wekalike.runs.rare_class import RareClassData, RareClassRun, filter_command
from wekalike.runs.recipes import deployed, recipes

_BESIDE = ("precision", "recall", "fpr", "auc")
_MARKS = {"better": "v", "worse": "*"}
_ROWS_THAT_SHOW_AN_ID = 30
_RANKING_GOAL = (
    " This goal judges the ranking, at each test fold's own best threshold. The command line "
    "must set one beforehand, so expect less recall, and an fpr only near the limit."
)


class AdviseResult(Result):
    """The recipes in `order` of their goal in `table`, and the `winner` as a scheme.

    `tested` has each recipe's number of folds. Those that were dropped early come last in `order`.
    """

    run: "AdviseRun"

    def __init__(
        self,
        run: "AdviseRun",
        given: RareClassData,
        schemes: dict[str, Classifier],
        goal: Measure,
        deadline: float = math.inf,
    ) -> None:
        super().__init__(run)
        self.data, self.positive, self._labeller = given
        self.goal, self.label = goal, self.data.header.class_attribute.labels[self.positive]
        self._plain = next(iter(schemes.values())).short_name()
        self.folds = _possible_folds(run.folds, self.data, self.positive)
        design = {"runs": run.runs, "folds": self.folds, "positive": self.positive}
        race = Race(schemes, [self.data], metrics=[goal.name], **design)  # type: ignore[arg-type]
        self.results, self.tested = race.run_for(goal, run.jobs, deadline - monotonic())
        self._untried = [name for name in schemes if name not in self.tested]
        self.table = self.results.compare(goal.name)
        if self.table.failed[0, self.table.baseline]:
            raise DataError(f"Plain {self._plain} failed, so nothing can be compared with it.")
        self.order = _ranked(self.table, self.tested)
        self.winner = deployed(schemes[self.table.schemes[self.order[0]]], self.label, goal)

    @cached_property
    def fitted(self) -> Fitted:
        """The winner, trained on all rows."""
        report_progress("Training the winner")
        return self.winner.fit(self.data)

    def write_files(self) -> None:
        if self.run.save:
            save(self.fitted, self.run.save)

    def pieces(self) -> Iterator[str]:
        run, goal = self.run, self.goal
        yield f"{_balance(self.data, self.positive)}\n\n"
        yield (
            f"Goal: {'high' if goal.higher_is_better else 'low'} {goal.name} for '{self.label}', "
            f"over {run.runs} x {self.folds} folds. Doing nothing is plain {self._plain}.\n\n"
        )
        yield f"{_ranking(self.results, self.table, self.order, self.tested)}\n\n"
        if (done := max(self.tested.values())) < run.runs * self.folds:
            left = f" Not tried: {', '.join(self._untried)}." if self._untried else ""
            note = f"--time ran out after {done} of the {run.runs * self.folds} folds.{left}"
            yield f"{textwrap.fill(note, 92)}\n\n"
        yield f"{textwrap.fill(_verdict(self.table, self.order[0]), 92)}\n"
        yield f"\nThe winner's command line:\n  {self.winner_command()}\n"
        if run.save:
            new = "NEW.csv" if run.file_name.lower().endswith(".csv") else "NEW.arff"
            yield f"\nSaved it, trained on all rows, as {run.save}. To use it:\n"
            yield f"  {shell_line(['wekalike', 'predict', run.save, new])}\n"

    def winner_command(self) -> str:
        """Weka's command lines take codes for numbers, so a line that labels them comes first."""
        run, first, file = self.run, "", self.run.file_name
        if self._labeller:
            first, file = filter_command(self._labeller, file, "labelled")
        target = ["-c", run.class_index] if run.class_index not in (None, "last") else []
        words = ["wekalike", self.winner.name, "-t", file, *target, *self.winner.to_args()]
        line = shell_line(map(str, words))
        return f"{first}\n  {line}" if first else line


class AdviseRun(RareClassRun[AdviseResult]):
    """Find the best way to learn a rare class."""

    flag_order = ("-c", "--positive")

    goal: str = command_option(
        "--goal MEASURE",
        "f1 (the default), gmean, auc, cost=1:10, recall@fpr=0.05, or any other measure",
        "f1",
    )
    save: str | None = command_option(
        "--save MODEL", "train the winner on all rows, and save it", None, file="write"
    )
    base: str | Classifier = command_option(
        "-B SCHEME",
        "the classifier that is resampled, weighted and tuned (default: RandomForest)",
        "RandomForest",
        accepts=(Classifier,),
    )
    runs: int = command_option("--runs N", "cross-validations (default: 2)", 2)
    folds: int = command_option("--folds N", "folds of each (default: 5)", 5)
    jobs: int | None = command_option("--jobs N", "cores to use (default: all)", None)
    time: float | None = command_option(
        "--time SECONDS", "end within this time, on as many folds as it allows", None, min=0.1
    )

    def _deadline(self) -> float:
        """When the race must end, so that there is time left to report, and to train the winner."""
        if self.time is None:
            return math.inf
        return monotonic() + (self.time - min(self.time / 4, 1.5)) * (0.75 if self.save else 1)

    def compute(self) -> AdviseResult:
        deadline, goal = self._deadline(), find_measure(self.goal)
        base = parse(self.base, Classifier) if isinstance(self.base, str) else self.base
        _check_goal(goal)
        given = self.read_data()
        base.admit(given.data.with_weights(None))
        _warn_of_identifiers(given.data, self.file_name)
        schemes = recipes(base, given.data, given.positive, goal)
        return AdviseResult(self, given, schemes, goal, deadline)

    def words(self) -> list[str]:
        return ["imbalance", self.file_name, *self.flag_words()]


def _check_goal(goal: Measure) -> None:
    if goal.name.startswith("cost="):
        try:
            cost_pair(goal.name.removeprefix("cost="))
        except ValueError as error:
            raise OptionError(f"The costs of --goal {error}.") from None
    if goal.of_counts and not goal.of_evaluation:
        # TP, FP, FN and TN of a perfect classifier, and of those that flag all rows or none.
        counts = Counts(*np.array([[1.0, 0, 0, 9], [1, 9, 0, 0], [0, 0, 1, 9]]).T)
        perfect, *blind = goal.merit(goal.along(counts))
        if np.isfinite(perfect) and max(blind) >= perfect:
            warn(
                f"Flagging {'every' if blind[0] >= perfect else 'no'} row gives the best "
                f"{goal.name} there is, so the winner may be useless. A goal such as f2, "
                "cost=1:10 or recall@fpr=0.05 counts both kinds of error."
            )


def _warn_of_identifiers(data: Instances, file: str) -> None:
    """A tree splits on a name and learns nothing, and a row number may give the class away."""
    for j in data.header.inputs if len(data) >= _ROWS_THAT_SHOW_AN_ID else ():
        attribute, column = data.attributes[j], data.column(j)
        if attribute.is_nominal:
            is_identifier = len(np.unique(column)) > 0.9 * len(data)
        else:
            is_identifier = np.array_equal(column, column[0] + np.arange(len(data)))
        if is_identifier:
            command = filter_command(f"Remove -R {j + 1}", file, "without-id")[0]
            warn(
                f"The column '{attribute.name}' seems only to identify the rows, which misleads "
                f"most recipes. To drop it:\n  {command}"
            )


def _possible_folds(folds: int, data: Instances, positive: int) -> int:
    label, rare = data.header.class_attribute.labels[positive], int(data.class_counts()[positive])
    if rare < 2:
        raise DataError(
            f"The class '{label}' has one row, so nothing can be both learnt and tested. "
            "Name another with --positive, or correct the label if it is mistyped."
        )
    if rare < folds:
        warn(f"The class '{label}' has only {rare} rows, so there are only {rare} folds.")
    return min(rare, folds)


def _ranked(table: Comparison, tested: dict[str, int]) -> list[int]:
    """Of the recipes that lasted longest, the best mean first. Doing nothing wins a tie."""
    means = table.mean[0].round(9)
    if np.isnan(means).all():
        raise DataError(f"No recipe has a value for {table.metric} here. Choose another --goal.")
    folds = np.array([tested[name] for name in table.schemes]) * ~np.isnan(means)
    return [int(s) for s in np.lexsort((-means if table.higher_is_better else means, -folds))]


def _balance(data: Instances, positive: int) -> str:
    counts, target = data.class_counts(), data.header.class_attribute
    rows = [
        [
            f"  {label}",
            str(count),
            f"{count / counts.sum():.1%}",
            "#" * round(40 * count / counts.max()),
        ]
        for label, count in zip(target.labels, counts.tolist(), strict=True)
    ]
    others = counts.sum() / counts[positive] - 1
    title = f"Class balance of '{target.name}': {others:.1f} other rows"
    return f"{title} for each '{target.labels[positive]}'\n{text_table(rows, left=(0, 3))}"


def _ranking(results: Results, table: Comparison, order: list[int], tested: dict[str, int]) -> str:
    beside = {name: results.compare(name).mean[0] for name in _BESIDE if name != table.metric}
    rows = [["", "Recipe", table.metric, "deviation", "", *beside, "folds"]]
    for rank, s in enumerate(order, 1):
        own = [figure_text(each[0, s], 3) for each in (table.mean, table.deviation)]
        mark = "failed" if table.failed[0, s] else _MARKS.get(table.verdict(0, s), "")
        others = (figure_text(means[s], 3) for means in beside.values())
        rows.append(
            [str(rank), table.schemes[s], *own, mark, *others, str(tested[table.schemes[s]])]
        )
    key = f"v better, * worse than doing nothing (corrected paired t-test at {table.alpha:g})"
    if len(set(tested.values())) > 1:
        key += "\nRecipes with fewer folds fell behind and were dropped. Their means are rougher."
    # What is said of folds without a value should not be about those that were never run.
    codes, labels = text_column(results.table, LABEL)
    lasted = np.array([tested.get(label or "") == max(tested.values()) for label in labels])
    notes = Results(results.table.take(lasted[codes])).compare(table.metric).notes
    return "\n".join([text_table(rows, left=(1, 4)), "", key, *notes])


def _verdict(table: Comparison, best: int) -> str:
    name, plain = table.schemes[best], "Nothing beats doing nothing"
    if best == table.baseline:
        text = f"{plain}: the plain classifier has the best mean."
    elif not (table.outcome[0] > 0).any():
        text = (
            f"{plain}: no recipe is significantly better. The winner by its mean is {name}, "
            "but that lead may be chance, and the plain classifier is a fair choice."
        )
    elif table.outcome[0, best] > 0:
        text = f"The winner is {name}, which is significantly better than doing nothing."
    else:
        text = f"The winner is {name}, though only recipes with a lower rank lead significantly."
    return (
        f"{text} The winner's own score is optimistic, since it was picked as the best of "
        f"{len(table.schemes)} on these same folds. For a figure to quote, test it on new rows."
    ) + _RANKING_GOAL * table.metric.startswith("recall@")
