"""Samplers and ensembles against imbalanced-learn: python benchmarks/samplers.py SIDE JOB FILE

A side times one call on one thread. It prints the rows left, or its balanced accuracy.
"""

import os
import sys
from collections.abc import Iterator
from pathlib import Path

from harness import Race, within

UNSCALED = '-A "EuclideanDistance -D"'
# Our options, and the arguments of imbalanced-learn's class of the same name.
JOBS = {
    "EditedNearestNeighbours": (UNSCALED, {}),
    "NeighbourhoodCleaningRule": (UNSCALED, {}),
    "OneSidedSelection": (UNSCALED, {}),
    "CondensedNearestNeighbour": (UNSCALED, {}),
    "NearMiss": (UNSCALED, {}),
    "NearMiss --variant 2": (UNSCALED, {"version": 2}),
    "NearMiss --variant 3": (UNSCALED, {"version": 3}),
    "SMOTEENN": (UNSCALED, {}),
    "KMeansSMOTE": ("--share 0.05", {"cluster_balance_threshold": 0.05}),
    "RUSBoost": ("", {}),
    "EasyEnsemble": ("", {}),
    "BalancedRandomForest": ("", {}),
}
# imbalanced-learn refits its search for each row that it keeps, and needs many minutes for all.
ROWS = {"CondensedNearestNeighbour": 4_000}


def races(setting) -> Iterator[Race]:
    path, close = setting.data("ijcnn"), within(0.1, lambda p: float(p.read_text().split()[-1]))
    for job in JOBS:
        sides = ([sys.executable, __file__, side, job, str(path)] for side in ("ours", "theirs"))
        name = f"{job}, {ROWS[job]:,} rows" if job in ROWS else job
        yield Race(name, *sides, agree=close, is_call=True)


def ours(job, data):
    import wekalike as wk

    scheme = wk.parse(f"{job} {JOBS[job][0]}")
    if isinstance(scheme, wk.Filter):
        return lambda: len(scheme.fit(data)[1])
    return lambda: balanced_accuracy(data.class_codes, scheme.fit(data).predict(data))


def theirs(job, data):
    from imblearn import combine, ensemble, over_sampling, under_sampling

    name, x, y = job.split()[0], data.values[:, :-1].copy(), data.class_codes.copy()
    if kind := getattr(ensemble, f"{name}Classifier", None):
        return lambda: balanced_accuracy(y, kind(random_state=1).fit(x, y).predict(x))
    module = next(m for m in (combine, over_sampling, under_sampling) if hasattr(m, name))
    sampler = getattr(module, name)(**JOBS[job][1])
    sampler.random_state = 1
    return lambda: len(sampler.fit_resample(x, y)[1])


def balanced_accuracy(truth, guesses):
    return sum((guesses[truth == label] == label).mean() for label in (0, 1)) / 2


def main(side, job, path):
    os.environ.update(WEKALIKE_THREADS="1", OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")
    from peers import clock

    import wekalike as wk

    data = wk.read(Path(path))
    call = {"ours": ours, "theirs": theirs}[side](job, data.take(range(ROWS.get(job, len(data)))))
    with clock():
        answer = call()
    print(answer)


if __name__ == "__main__":
    main(*sys.argv[1:])
