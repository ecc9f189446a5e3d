"""Analyse saved results of experiments, ours or Weka's."""

import shlex

from wekalike.cli.arguments import Parser
from wekalike.cli.comparing import add_analysis_flags, analyse, analysis_lines, check_analysis
from wekalike.errors import warn

_EXAMPLES = """

  wekalike compare results.arff --metric f1 --metric auc --baseline J48
  wekalike compare old.arff new.csv --test friedman --plot ranks.svg"""


def run(args: list[str]) -> int:
    from wekalike.experiment import Results

    parser = Parser("compare", f"{__doc__}{_EXAMPLES}")
    parser.add_argument("results", nargs="+", metavar="RESULTS", help="result files to join")
    add_analysis_flags(parser)
    options = parser.parse_intermixed_args(args)
    check_analysis(options)
    results = Results.load(*options.results)
    for failure in results.failures:
        warn(str(failure))
    command = [shlex.join(["wekalike", "compare", *options.results]), *analysis_lines(options)]
    return analyse(results, options, command)
