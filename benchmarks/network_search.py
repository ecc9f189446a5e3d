"""Time of the search for a network's arcs on one discretised fold, beside pyAgrum's.

    python benchmarks/network_search.py letter.arff

The two take turns on one thread, and the fastest of their runs counts, in CPU seconds. pyAgrum's
learner gets its data before the clock starts; ours starts from the data set each time. Its TAN
cannot search without filling the tables, so for TAN both fill them.
"""

import argparse
import time

import pandas as pd
import pyagrum as gum
from pyagrum.skbn._learningMethods import _fitTAN

import wekalike as wk
from wekalike.classifiers.bayes import TAN, HillClimber, SimpleEstimator
from wekalike.data import cross_validation_rows
from wekalike.javacompat import Random

MOST_PARENTS = 3


def discretised_fold(path: str) -> wk.Instances:
    """The training rows of the first of ten folds, as a search receives them."""
    data = wk.read(path).labelled()
    data = data.take(next(cross_validation_rows(data, 10, Random(1)))[0])
    for name in ("supervised.attribute.Discretize", "ReplaceMissingValues"):
        data = wk.parse(name, wk.Filter).fit(data)[1]
    return data


def our_tan(data: wk.Instances) -> None:
    SimpleEstimator().estimate(data, TAN(score_type="ENTROPY").search(data, SimpleEstimator()))


def our_climb(data: wk.Instances) -> None:
    climber = HillClimber(
        max_nr_of_parents=MOST_PARENTS,
        score_type="MDL",
        init_as_naive_bayes=False,
        use_arc_reversal=True,
    )
    climber.search(data, SimpleEstimator())


def their_learner(frame: pd.DataFrame) -> gum.BNLearner:
    learner = gum.BNLearner(frame)
    learner.setNumberOfThreads(1)
    learner.useSmoothingPrior(1e-9)
    return learner


def their_tan(frame: pd.DataFrame, learner: gum.BNLearner) -> None:
    *inputs, target = frame.columns
    network = gum.BayesNet()
    for name in frame.columns:
        network.add(gum.LabelizedVariable(name, name, sorted(frame[name].cat.categories)))
    _fitTAN(frame[inputs], frame[target], network, learner, inputs, target)


def their_climb(frame: pd.DataFrame, learner: gum.BNLearner) -> None:
    learner.useGreedyHillClimbing()
    learner.useScoreBIC()
    learner.useNoPrior()
    learner.setMaxIndegree(MOST_PARENTS)
    learner.learnDAG()


def seconds(function, *args) -> float:
    start = time.process_time()
    function(*args)
    return time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", help="a data set whose class is last, such as UCI's letter")
    parser.add_argument("--repeats", type=int, default=5)
    args = parser.parse_args()
    data = discretised_fold(args.data)
    columns = {f"a{j}": column.astype(int) for j, column in enumerate(data.values.T)}
    frame = pd.DataFrame(columns).map("v{}".format).astype("category")
    print(f"{len(data):,} rows, {len(data.attributes)} nodes, pyAgrum {gum.__version__}")
    print(f"{'Search':<16}{'wekalike':>10}{'pyAgrum':>10}{'ratio':>8}")
    for name, ours, theirs in (
        ("TAN", our_tan, their_tan),
        ("hill climbing", our_climb, their_climb),
    ):
        # Scores are remembered with a data set, so each run gets a new one.
        pairs = [
            (
                seconds(ours, data.with_values(data.values)),
                seconds(theirs, frame, their_learner(frame)),
            )
            for _ in range(args.repeats)
        ]
        we, they = map(min, zip(*pairs, strict=True))
        print(f"{name:<16}{we:>10.3f}{they:>10.3f}{they / we:>7.1f}x")


if __name__ == "__main__":
    main()
