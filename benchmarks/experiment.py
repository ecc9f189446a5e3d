"""Two cores against one on the paper's experiment, and the analysis of 100,000 result rows.

    python benchmarks/experiment.py FOLDER --weka "java -cp weka.jar"

FOLDER holds the paper's data sets; `paper` is the bundled part of them. Every command runs in a
process of its own, start-up included, and the fastest of its runs counts. Needs Linux or macOS.
"""

import argparse
import os
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

import wekalike as wk

WEKALIKE = [sys.executable, "-m", "wekalike"]
SCHEMES = (
    *("NaiveBayes", "BayesNet", "BNOpt", "MBOpt", "TANOpt", "BANOpt", "EnsBNOpt"),
    "FilteredClassifier -F TomekLinks -W BayesNet",
)
DATASETS, COPIES = 100, 5  # With 2 schemes and 10 runs of 10 folds, that makes 100,000 rows.
TESTER = "weka.experiment.PairedCorrectedTTester -D 1 -R 2 -F 3 -G 4-6 -c 13 -b 1 -t"


def measure(command):
    """Wall seconds and CPU seconds."""
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"Failed: {shlex.join(command)}")
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime


def race(commands, repeats):
    """Let the commands take turns, and print each one's time as a multiple of the first's."""
    runs = [[measure(command) for command in commands.values()] for _ in range(repeats)]
    best = [min(each) for each in zip(*runs, strict=True)]
    for name, (seconds, cpu) in zip(commands, best, strict=True):
        print(f"{name:34}{seconds:7.2f} s{cpu:8.2f} CPU s{seconds / best[0][0]:7.2f} x", flush=True)


def paper_commands(data):
    line = [*WEKALIKE, "experiment", data, *(word for each in SCHEMES for word in ("-B", each))]
    line += ["--runs", "1", "--folds", "5", "--no-shuffle", "--metric", "f1"]
    return {f"the paper's experiment, --jobs {jobs}": [*line, "--jobs", jobs] for jobs in "21"}


def many_results():
    """Real rows with all their columns, repeated under other names of data sets and schemes."""
    table = wk.Experiment(["NaiveBayes", "J48"], ["diabetes"]).run().table
    rows = np.arange(len(table) * DATASETS * COPIES)
    names = table.header.names
    dataset, label, version = map(
        names.index, ("Key_Dataset", "Scheme_label", "Key_Scheme_version_ID")
    )
    large = table.take(rows % len(table))
    copy = rows // (len(table) * DATASETS)
    codes = {
        dataset: rows // len(table) % DATASETS,
        label: large.column(label) + 2 * copy,
        version: copy,
    }
    attributes = {
        j: wk.Attribute.nominal(names[j], (f"n{i}" for i in range(int(cells.max()) + 1)))
        for j, cells in codes.items()
    }
    return wk.Results(large.with_columns(codes, attributes))


def analysis_commands(folder, weka):
    results, arff, csv = many_results(), str(folder / "r.arff"), str(folder / "r.csv")
    results.save(arff)
    results.save(csv)
    print(f"{len(results):,} rows of {len(results.table.attributes)} columns")
    commands = {
        "compare, ARFF": [*WEKALIKE, "compare", arff],
        "compare, CSV": [*WEKALIKE, "compare", csv],
        "compare --test friedman": [*WEKALIKE, "compare", arff, "--test", "friedman"],
        "PairedCorrectedTTester": [*WEKALIKE, *TESTER.split(), arff],
    }
    return commands | ({"Weka's own tester": [*weka, *TESTER.split(), arff]} if weka else {})


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", nargs="?", default="paper", metavar="FOLDER")
    parser.add_argument("--weka", default="", help="the command that starts Weka")
    parser.add_argument("--only", choices=["cores", "analysis"])
    parser.add_argument("--repeats", type=int, default=3)
    given = parser.parse_args()
    if given.only != "analysis":
        race(paper_commands(given.data), given.repeats)
    if given.only != "cores":
        with tempfile.TemporaryDirectory() as folder:
            race(analysis_commands(Path(folder), shlex.split(given.weka)), given.repeats)


if __name__ == "__main__":
    main()
