"""Analyse saved results of experiments, ours or Weka's."""

from wekalike.cli.arguments import Parser
from wekalike.cli.comparing import add_flags, print_tables

_EXAMPLES = """

  wekalike compare results.arff --metric f1 --metric auc --baseline J48
  wekalike compare old.arff new.csv --test friedman --plot ranks.svg"""


def run(args: list[str]) -> int:
    from wekalike.runs.experiment import CompareRun

    parser = Parser("compare", f"{__doc__}{_EXAMPLES}")
    parser.add_argument("results", nargs="+", metavar="RESULTS", help="result files to join")
    add_flags(parser, CompareRun)
    return print_tables(CompareRun(**vars(parser.parse_intermixed_args(args))).execute())
