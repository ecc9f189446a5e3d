"""Show and run an experiment on bundled imbalanced data."""

import shlex

from wekalike.cli.arguments import Parser
from wekalike.cli.commands import experiment
from wekalike.core.shell import continued
from wekalike.javacompat.arithmetic import COMPILED

_SETS = "paper/abalone paper/haberman paper/hepatitis paper/hypothyroid paper/pima paper/winered"
_SCHEMES = (
    "-B NaiveBayes -B BayesNet",
    '-B "SMOTE=FilteredClassifier -F SMOTE -W BayesNet"',
    '-B "Tomek=FilteredClassifier -F TomekLinks -W BayesNet"',
    "-B EnsBNOpt",
)


def run(args: list[str]) -> int:
    Parser("demo", __doc__).parse_args(args)
    # Without compiled kernels, the whole experiment would take many minutes.
    sets, runs = (_SETS, 3) if COMPILED else ("paper/haberman paper/hepatitis", 1)
    lines = (sets, *_SCHEMES, f"--runs {runs} --folds 5 --metric f1")
    print(f"wekalike experiment {continued(lines)}\n", flush=True)
    return experiment.run(shlex.split(" ".join(lines)))
