"""Draw ROC, precision-recall, cost and reliability curves, and tabulate thresholds."""

from wekalike.cli.arguments import Parser
from wekalike.cli.printing import print_run

_EXAMPLE = "\n\n  wekalike curves diabetes -B NaiveBayes -B Logistic --costs 1:5 --plot curves.png"


def run(args: list[str]) -> int:
    from wekalike.runs.curves import CurvesRun

    parser = Parser("curves", f"{__doc__}{_EXAMPLE}")
    parser.add_argument("file", help="a data file, or a bundled set's name")
    parser.add_options(CurvesRun.options())
    return print_run(CurvesRun(**vars(parser.parse_args(args))))
