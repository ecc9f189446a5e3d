"""Each side of the races against Python libraries: python benchmarks/peers.py FUNCTION FILE

A function prints its answer. Those that time one call print that time first, and run on one
thread. Each imports its own library, so that the process holds no other's memory.
"""

import os
import sys
import time
from collections import Counter
from contextlib import contextmanager

TREES, TRIES, MOST_PARENTS = 100, 5, 3


@contextmanager
def clock():
    wall, cpu = time.perf_counter(), time.process_time()
    yield
    print("Elapsed time", time.perf_counter() - wall, time.process_time() - cpu)


def first_fold(path):
    """The training and test rows of the first of ten folds."""
    import wekalike as wk
    from wekalike.data import cross_validation_rows
    from wekalike.javacompat import Random

    data = wk.read(path)
    return [data.take(rows) for rows in next(cross_validation_rows(data, 10, Random(1)))]


def our_forest(path):
    from wekalike.classifiers import RandomForest

    (train, test), forest = first_fold(path), RandomForest(num_iterations=TREES, k_value=TRIES)
    with clock():
        fitted = forest.fit(train)
    print((fitted.distribution(test).argmax(axis=1) == test.class_codes).mean())


def sklearn_forest(path):
    from sklearn.ensemble import RandomForestClassifier

    train, test = first_fold(path)
    forest = RandomForestClassifier(TREES, criterion="entropy", max_features=TRIES, random_state=1)
    with clock():
        forest.fit(train.values[:, :-1], train.class_codes)
    print(forest.score(test.values[:, :-1], test.class_codes))


def discretised_fold(path):
    import wekalike as wk

    return wk.parse("supervised.attribute.Discretize", wk.Filter).fit(first_fold(path)[0])[1]


def print_links(arcs):
    """Arcs without their direction, which equally good networks do not share."""
    print(*sorted(sorted(map(int, arc)) for arc in arcs), sep="\n")


def print_description_length(values, parents):
    """The score that both climbers lower, computed apart from either."""
    import numpy as np

    def n_log_n(columns):
        counts = np.unique(values[:, columns], axis=0, return_counts=True)[1]
        return counts @ np.log(counts)

    sizes, total = values.max(axis=0) + 1, 0
    for node, each in enumerate(map(list, parents)):
        penalty = np.log(len(values)) / 2 * (sizes[node] - 1) * sizes[each].prod()
        total += n_log_n(each) - n_log_n([*each, node]) + penalty
    print(total)


def our_tan(path):
    from wekalike.classifiers.bayes import TAN, SimpleEstimator

    data, search, estimator = discretised_fold(path), TAN(score_type="ENTROPY"), SimpleEstimator()
    with clock():
        structure = search.search(data, estimator)
        estimator.estimate(data, structure)
    print_links((parent, node) for node, each in enumerate(structure.parents) for parent in each)


def our_climb(path):
    from wekalike.classifiers.bayes import HillClimber, SimpleEstimator

    data = discretised_fold(path)
    climber = HillClimber(
        max_nr_of_parents=MOST_PARENTS,
        score_type="MDL",
        init_as_naive_bayes=False,
        use_arc_reversal=True,
    )
    with clock():
        structure = climber.search(data, SimpleEstimator())
    print_description_length(data.values, structure.parents)


def agrum_learner(path):
    import pandas as pd
    import pyagrum as gum

    values = discretised_fold(path).values.astype(int)
    frame = pd.DataFrame(values).add_prefix("a").map("v{}".format).astype("category")
    learner = gum.BNLearner(frame)
    learner.setNumberOfThreads(1)
    return frame, learner


def agrum_tan(path):
    """pyAgrum's TAN cannot search without filling the tables, so both sides fill them."""
    import pyagrum as gum
    from pyagrum.skbn._learningMethods import _fitTAN

    (frame, learner), network = agrum_learner(path), gum.BayesNet()
    learner.useSmoothingPrior(1e-9)
    *inputs, target = frame.columns
    for name in frame.columns:
        network.add(gum.LabelizedVariable(name, name, sorted(frame[name].cat.categories)))
    with clock():
        network = _fitTAN(frame[inputs], frame[target], network, learner, inputs, target)
    print_links([network.variable(node).name()[1:] for node in arc] for arc in network.arcs())


def agrum_climb(path):
    frame, learner = agrum_learner(path)
    learner.useGreedyHillClimbing()
    learner.useScoreBIC()
    learner.useNoPrior()
    learner.setMaxIndegree(MOST_PARENTS)
    with clock():
        graph = learner.learnDAG()
    codes = frame.apply(lambda column: column.cat.codes).to_numpy(float)
    print_description_length(codes, map(graph.parents, range(graph.size())))


def our_read(path):
    from wekalike import read

    with clock():
        data = read(path)
    print(len(data), sum(data.column(0).tolist()))


def liac_read(path):
    import arff

    with clock(), open(path) as file:
        rows = arff.load(file)["data"]
    print(len(rows), sum(row[0] for row in rows))


def imblearn_smote(path):
    """Double the rare class, as our SMOTE does by default."""
    from imblearn.over_sampling import SMOTE

    def doubled(y):
        label, count = Counter(y.tolist()).most_common()[-1]
        return {label: 2 * count}

    resample(SMOTE(sampling_strategy=doubled), path)


def imblearn_tomeklinks(path):
    from imblearn.under_sampling import TomekLinks

    resample(TomekLinks(), path)


def resample(sampler, path):
    """A whole process on all cores. It reads and writes CSV, which is quicker for it than ARFF."""
    import pandas as pd

    frame = pd.read_csv(path)
    sampled = pd.concat(sampler.fit_resample(frame.iloc[:, :-1], frame.iloc[:, -1]), axis=1)
    sampled.round(6).to_csv(sys.stdout, index=False, header=False)


if __name__ == "__main__":
    function, path = sys.argv[1:]
    if not function.startswith("imblearn"):
        os.environ.update(WEKALIKE_THREADS="1", OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")
    globals()[function](path)
