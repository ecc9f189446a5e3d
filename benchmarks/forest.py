"""Time the fitting of a random forest against scikit-learn's, both on one core.

    python benchmarks/forest.py letter.arff

The two take turns, and the median ratio counts. Both split by entropy, grow full trees and try
the same number of attributes at each node. The file must have numeric inputs and a nominal class.
The exit status is 1 if ours is the slower.
"""

import argparse
import math
import os
import statistics
import sys
import time


def cpu_seconds(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("file")
    parser.add_argument("--trees", type=int, default=100)
    parser.add_argument("--repeats", type=int, default=3)
    given = parser.parse_args()

    # Both libraries read their thread counts when they are imported.
    os.environ.update(WEKALIKE_THREADS="1", OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")
    from sklearn.ensemble import RandomForestClassifier

    import wekalike as wk
    from wekalike.classifiers import RandomForest

    data = wk.read(given.file).with_class("last")
    x, y = data.values[:, :-1], data.class_codes
    tries = int(math.log2(x.shape[1])) + 1
    ours = RandomForest(num_iterations=given.trees, k_value=tries)
    peer = RandomForestClassifier(
        given.trees, criterion="entropy", max_features=tries, random_state=1
    )
    runs = [
        (cpu_seconds(lambda: ours.fit(data)), cpu_seconds(lambda: peer.fit(x, y)))
        for _ in range(given.repeats)
    ]
    ratio = statistics.median(theirs / mine for mine, theirs in runs)
    mine, theirs = map(statistics.median, zip(*runs, strict=True))
    print("| Trees | CPU s | scikit-learn | Ratio |\n|---|---|---|---|")
    print(f"| {given.trees} | {mine:.2f} | {theirs:.2f} | {ratio:.1f} |")
    return 0 if ratio >= 1 else 1


if __name__ == "__main__":
    sys.exit(main())
