"""Find the best way to learn a rare class: try a recipe from each family, and rank them."""

from wekalike.cli.arguments import Parser
from wekalike.cli.printing import print_run

_EXAMPLE = "\n\n  wekalike imbalance paper/haberman --goal cost=1:10 --save best.model"


def run(args: list[str]) -> int:
    from wekalike.runs.advise import AdviseRun

    parser = Parser("imbalance", f"{__doc__}{_EXAMPLE}")
    parser.add_argument("file", help="a data file, or a bundled set's name")
    parser.add_options(AdviseRun.options())
    return print_run(AdviseRun(**vars(parser.parse_args(args))))
