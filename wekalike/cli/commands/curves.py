"""Draw ROC, precision-recall, cost and reliability curves, and tabulate thresholds."""

from typing import TYPE_CHECKING

from wekalike.cli import progress
from wekalike.cli.arguments import Parser
from wekalike.cli.rare_class import add_data_flags, read_data
from wekalike.errors import OptionError

if TYPE_CHECKING:
    from wekalike.data import Instances
    from wekalike.evaluation.evaluation import Evaluation

_EXAMPLE = "\n\n  wekalike curves diabetes -B NaiveBayes -B Logistic --costs 1:5 --plot curves.png"
_THRESHOLDS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)
_SUMMARY = ("auc", "auprc", "aucc", "brier")


def _parser() -> Parser:
    parser = Parser("curves", f"{__doc__}{_EXAMPLE}")
    add_data_flags(parser)
    add = parser.add_argument
    add(
        "-B",
        dest="schemes",
        action="append",
        required=True,
        metavar="SCHEME",
        help='a classifier with its options and any label, as in "nb=NaiveBayes -K"; repeat it',
    )
    add("--plot", metavar="FILE", help="draw the curves to a .svg, .png or .pdf")
    add("--costs", "--cost", metavar="FP:FN", help="such as 1:10 (default: inverse-prior)")
    add("--folds", "-x", type=int, default=10, metavar="N", help="folds (default: 10)")
    add("--seed", "-s", type=int, default=1, metavar="N", help="seed of the folds (default: 1)")
    return parser


def run(args: list[str]) -> int:
    options = _parser().parse_args(args)

    from wekalike.evaluation.protocols import cross_validate
    from wekalike.experiment.entries import labelled_schemes
    from wekalike.report.curves import curves_figure
    from wekalike.report.figures import check_picture_path, save_figure

    if options.plot:
        check_picture_path(options.plot)
    schemes, (data, positive, _) = labelled_schemes(options.schemes), read_data(options)
    costs, evaluations = _costs(options.costs, data, positive), {}
    with progress.shown():
        for label, scheme in schemes.items():
            progress.note(f"Cross-validating {label}")
            evaluations[label] = cross_validate(scheme, data, options.folds, options.seed)
        if options.plot:
            save_figure(curves_figure(evaluations, positive), options.plot)
    print(
        f"Class '{data.header.class_attribute.labels[positive]}', {options.folds}-fold "
        f"cross-validation. Cost is per row, with FP:FN = {costs}."
    )
    for label, evaluation in evaluations.items():
        print(f"\n{label}: {_scheme_text(evaluation, positive, costs)}")
    print("\nKey:", *(f"  {label}: {scheme}" for label, scheme in schemes.items()), sep="\n")
    print("\nA threshold picked from these rows looks better here than it will on new ones.")
    print("ThresholdSelector picks one within each fold.")
    return 0


def _costs(text: str | None, data: "Instances", positive: int) -> str:
    from wekalike.classifiers.imbalance.cost_sensitive import INVERSE_PRIOR, checked_costs

    try:
        costs = checked_costs(text or INVERSE_PRIOR)
    except ValueError as error:
        raise OptionError(f"--costs {error}.") from None
    weights = data.class_weights()
    return f"1:{weights.sum() / weights[positive] - 1:.4g}" if costs == INVERSE_PRIOR else costs


def _scheme_text(evaluation: "Evaluation", positive: int, costs: str) -> str:
    """The areas, and then the figures at some round thresholds and at the two best."""
    import numpy as np

    from wekalike.classifiers.imbalance.threshold import tuned_threshold
    from wekalike.data.tables import text_table
    from wekalike.evaluation.measure_text import figure_text
    from wekalike.evaluation.measures import find_measure
    from wekalike.evaluation.ranking import known_curve

    curve = known_curve(evaluation, positive)
    *_, f1, cost = shown = [
        *map(find_measure, ("precision", "recall", "fpr", "f1", f"cost={costs}"))
    ]
    points = [(threshold, "") for threshold in _THRESHOLDS]
    points += [(tuned_threshold(curve, f1)[0], "best f1")]
    points += [(tuned_threshold(curve, cost)[0], "least cost")]
    figures = np.array([measure.along(curve.counts) for measure in shown])
    rows = [["threshold", "precision", "recall", "fpr", "f1", "cost", ""]]
    for threshold, remark in sorted(points):
        place = np.searchsorted(curve.thresholds[:-1], threshold)
        rows.append([f"{threshold:.4f}", *map(figure_text, figures[:, place]), remark])
    areas = (f"{name} {figure_text(evaluation.measure(name, positive))}" for name in _SUMMARY)
    return f"{', '.join(areas)}\n{text_table(rows, left=(6,))}"
