"""Apply a saved model to new rows, and write them with their predictions as CSV."""

from wekalike.cli.arguments import Parser
from wekalike.cli.printing import print_run


def run(args: list[str]) -> int:
    from wekalike.runs.predict import PredictRun

    parser = Parser("predict", __doc__)
    parser.add_argument("model", help="a model file, saved with -d")
    parser.add_argument(
        "file", help="the rows, with the model's columns in any order; - for a pipe"
    )
    parser.add_options(PredictRun.options())
    return print_run(PredictRun(**vars(parser.parse_args(args))))
