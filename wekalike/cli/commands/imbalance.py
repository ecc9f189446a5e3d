"""Find the best way to learn a rare class: try a recipe from each family, and rank them."""

import argparse
import shlex
import textwrap
from pathlib import Path
from typing import TYPE_CHECKING

from wekalike.cli import progress
from wekalike.cli.arguments import Parser
from wekalike.cli.rare_class import add_data_flags, filter_command, read_data
from wekalike.errors import DataError, OptionError, warn

if TYPE_CHECKING:
    from wekalike.core import Classifier
    from wekalike.data import Instances
    from wekalike.evaluation.measures import Measure
    from wekalike.experiment import Comparison, Results

_EXAMPLE = "\n\n  wekalike imbalance paper/haberman --goal cost=1:10 --save best.model"
_BESIDE = ("precision", "recall", "fpr", "auc")
_MARKS = {"better": "v", "worse": "*"}
_ROWS_THAT_SHOW_AN_ID = 30
_RANKING_GOAL = (
    " This goal judges the ranking, at each test fold's own best threshold. The command line "
    "must set one beforehand, so expect less recall, and an fpr only near the limit."
)


def _parser() -> Parser:
    parser = Parser("imbalance", f"{__doc__}{_EXAMPLE}")
    add_data_flags(parser)
    add = parser.add_argument
    add(
        "--goal",
        default="f1",
        metavar="MEASURE",
        help="f1 (the default), gmean, auc, cost=1:10, recall@fpr=0.05, or any other measure",
    )
    add("--save", metavar="MODEL", help="train the winner on all rows, and save it")
    add(
        "-B",
        dest="base",
        default="RandomForest",
        metavar="SCHEME",
        help="the classifier that is resampled, weighted and tuned (default: RandomForest)",
    )
    add("--runs", type=int, default=3, metavar="N", help="cross-validations (default: 3)")
    add("--folds", type=int, default=5, metavar="N", help="folds of each (default: 5)")
    add("--jobs", type=int, metavar="N", help="cores to use (default: all)")
    return parser


def run(args: list[str]) -> int:
    options = _parser().parse_args(args)

    from wekalike.core import Classifier, parse
    from wekalike.core.modelfile import save
    from wekalike.evaluation.measures import find_measure
    from wekalike.experiment.recipes import deployed, recipes

    goal, base = find_measure(options.goal), parse(options.base, Classifier)
    _check_goal(goal)
    if options.save:
        _check_model_path(options.save, options.file)
    data, positive, labeller = read_data(options)
    base.admit(data.with_weights(None))
    _warn_of_identifiers(data, options.file)
    label = data.header.class_attribute.labels[positive]
    schemes = recipes(base, data, positive, goal)
    with progress.shown():
        results = _results(options, schemes, data, positive, goal.name)
    table = results.compare(goal.name)
    if table.failed[0, table.baseline]:
        raise DataError(f"Plain {base.short_name()} failed, so nothing can be compared with it.")
    order = _ranked(table)
    winner = deployed(schemes[table.schemes[order[0]]], label, goal)
    print(f"{_balance(data, positive)}\n")
    print(
        f"Goal: {'high' if goal.higher_is_better else 'low'} {goal.name} for '{label}', over "
        f"{options.runs} x {options.folds} folds. Doing nothing is plain {base.short_name()}.\n"
    )
    print(f"{_ranking(results, table, order)}\n\n{textwrap.fill(_verdict(table, order[0]), 92)}")
    print(f"\nThe winner's command line:\n  {_command(winner, options, labeller)}")
    # The ranking comes first, so that a path that cannot be written does not lose it.
    if options.save:
        with progress.shown():
            progress.note("Training the winner")
            save(winner.fit(data), options.save)
        print(f"\nSaved it, trained on all rows, as {options.save}. To use it:")
        new = "NEW.csv" if options.file.lower().endswith(".csv") else "NEW.arff"
        print(f"  {shlex.join(['wekalike', 'predict', options.save, new])}")
    return 0


def _check_goal(goal: "Measure") -> None:
    import numpy as np

    from wekalike.evaluation.counts import Counts
    from wekalike.evaluation.measures import cost_pair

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


def _check_model_path(path: str, file: str) -> None:
    from wekalike.cli.data_files import same_file
    from wekalike.core.atomic import check_folder

    if same_file(path, file):
        raise OptionError(f"--save would replace the data {file}. Choose another name.")
    check_folder(Path(path))


def _warn_of_identifiers(data: "Instances", file: str) -> None:
    """A tree splits on a name and learns nothing, and a row number may give the class away."""
    import numpy as np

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


def _results(
    options: argparse.Namespace,
    schemes: dict[str, "Classifier"],
    data: "Instances",
    positive: int,
    goal: str,
) -> "Results":
    from wekalike.experiment import Experiment

    label, rare = data.header.class_attribute.labels[positive], int(data.class_counts()[positive])
    if rare < 2:
        raise DataError(
            f"The class '{label}' has one row, so nothing can be both learnt and tested. "
            "Name another with --positive, or correct the label if it is mistyped."
        )
    if rare < options.folds:
        warn(f"The class '{label}' has only {rare} rows, so there are only {rare} folds.")
        options.folds = rare
    experiment = Experiment(
        schemes, [data], runs=options.runs, folds=options.folds, positive=positive, metrics=[goal]
    )
    return experiment.run(
        jobs=options.jobs, progress=lambda done, total: progress.note(f"Fold {done} of {total}")
    )


def _ranked(table: "Comparison") -> list[int]:
    """The best mean first. Doing nothing wins a tie."""
    import numpy as np

    means = table.mean[0].round(9)
    if np.isnan(means).all():
        raise DataError(f"No recipe has a value for {table.metric} here. Choose another --goal.")
    return [int(s) for s in np.argsort(-means if table.higher_is_better else means, kind="stable")]


def _balance(data: "Instances", positive: int) -> str:
    from wekalike.data.tables import text_table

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


def _ranking(results: "Results", table: "Comparison", order: list[int]) -> str:
    from wekalike.data.tables import text_table
    from wekalike.evaluation.measure_text import figure_text

    beside = {name: results.compare(name).mean[0] for name in _BESIDE if name != table.metric}
    rows = [["", "Recipe", table.metric, "deviation", "", *beside]]
    for rank, s in enumerate(order, 1):
        own = [figure_text(each[0, s], 3) for each in (table.mean, table.deviation)]
        mark = "failed" if table.failed[0, s] else _MARKS.get(table.verdict(0, s), "")
        others = (figure_text(means[s], 3) for means in beside.values())
        rows.append([str(rank), table.schemes[s], *own, mark, *others])
    key = f"v better, * worse than doing nothing (corrected paired t-test at {table.alpha:g})"
    return "\n".join([text_table(rows, left=(1, 4)), "", key, *table.notes])


def _verdict(table: "Comparison", best: int) -> str:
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


def _command(scheme: "Classifier", options: argparse.Namespace, labeller: str | None) -> str:
    """Weka's command lines take codes for numbers, so a line that labels them comes first."""
    first, file = (
        filter_command(labeller, options.file, "labelled") if labeller else ("", options.file)
    )
    target = [] if options.c == "last" else ["-c", options.c]
    line = shlex.join(["wekalike", scheme.name, "-t", file, *target, *scheme.to_args()])
    return f"{first}\n  {line}" if first else line
