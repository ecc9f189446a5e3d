"""Time and peak memory of text classification on a large made-up corpus, beside Weka.

    python benchmarks/text.py --weka "java -Xmx8g -cp weka.jar"

The job is a FilteredClassifier of StringToWordVector and NaiveBayesMultinomial, whole process.
It fails if wekalike needs 1 GB or more.
"""

import argparse
import shlex
import tempfile
from pathlib import Path

import numpy as np
from loading import WEKALIKE, measure

WORDS, LENGTH, LABELS = 60_000, 250, "abcd"
FILTER = "weka.filters.unsupervised.attribute.StringToWordVector -W 50000 -C -T -I -N 1 -L"


def write_corpus(path: Path, documents: int) -> None:
    """Word frequencies fall off by a power law, and each class shifts the ranks a little."""
    random = np.random.default_rng(1)
    bounds = np.cumsum(np.arange(1, WORDS + 1) ** -0.85)
    with path.open("w") as file:
        file.write("@relation corpus\n@attribute text string\n")
        file.write(f"@attribute topic {{{','.join(LABELS)}}}\n@data\n")
        for row in range(documents):
            label = row % len(LABELS)
            ranks = np.searchsorted(bounds, random.random(LENGTH) * bounds[-1]) + label
            file.write(f"'{' '.join(f'w{rank}' for rank in ranks.tolist())}',{LABELS[label]}\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--weka", default="", help="the command that starts Weka")
    parser.add_argument("--documents", type=int, default=20_000)
    parser.add_argument("--folds", type=int, default=10)
    given = parser.parse_args()
    programs = {"wekalike": WEKALIKE} | ({"Weka": shlex.split(given.weka)} if given.weka else {})
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "corpus.arff"
        write_corpus(path, given.documents)
        words = ["weka.classifiers.meta.FilteredClassifier", "-t", str(path), "-o", "-v"]
        words += ["-x", str(given.folds), "-F", FILTER]
        words += ["-W", "weka.classifiers.bayes.NaiveBayesMultinomial"]
        costs = {name: measure(start + words) for name, start in programs.items()}
    print(f"{'':10}{'s':>8}{'CPU s':>8}{'MB':>8}   the same, as ratios to wekalike")
    for name, cost in costs.items():
        ratios = "".join(f"{a / b:8.2f}" for a, b in zip(cost, costs["wekalike"], strict=True))
        print(f"{name:10}{cost.seconds:8.2f}{cost.cpu_seconds:8.2f}{cost.megabytes:8.0f}{ratios}")
    if costs["wekalike"].megabytes >= 1000:
        raise SystemExit("wekalike needed 1 GB or more.")


if __name__ == "__main__":
    main()
