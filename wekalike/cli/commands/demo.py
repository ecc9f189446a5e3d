"""Show and run an experiment on bundled imbalanced data."""

import shlex

from wekalike.cli.arguments import Parser
from wekalike.cli.commands import experiment

_LINES = (
    "paper/abalone paper/haberman paper/hepatitis paper/hypothyroid paper/pima paper/winered",
    "-B NaiveBayes -B BayesNet",
    '-B "SMOTE=FilteredClassifier -F SMOTE -W BayesNet"',
    '-B "Tomek=FilteredClassifier -F TomekLinks -W BayesNet"',
    "-B EnsBNOpt --runs 3 --folds 5 --metric f1",
)


def run(args: list[str]) -> int:
    Parser("demo", __doc__).parse_args(args)
    print("wekalike experiment " + " \\\n  ".join(_LINES) + "\n", flush=True)
    return experiment.run(shlex.split(" ".join(_LINES)))
