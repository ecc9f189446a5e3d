"""Rerun the experiment of Thai-Nghe, Do and Schmidt-Thieme (2010) on a folder of data sets.

    python benchmarks/paper.py FOLDER --output results/

It prints the F1 table, wins/ties/losses and the average of each measure, and with --output saves
the folds' results and the recall and G-mean bar charts. `paper` is the bundled part of the data.
"""

import argparse
import os
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np

import wekalike as wk
from wekalike.report.figures import colours, new_figure, save_figure

PAPER = ["NB", "BN", "SMOTE", "TLINK", "BNOpt", "MBOpt", "TANOpt", "BANOpt", "EnsBNOpt"]
OURS = ["Tomek", "RareClassEnsemble", "RareClassBlend"]


def sampled(sampler):
    return wk.parse(f'FilteredClassifier -F "{sampler}" -W BayesNet')


def scheme(column):
    """The scheme behind a column. BayesNet's default search is K2 with one parent."""
    smotes = tuple(sampled(f"SMOTE -P {percent}") for percent in (50, 100, 200))
    return {
        "NB": "NaiveBayes",
        "BN": "BayesNet",
        "SMOTE": wk.parse("MultiScheme -X 5 --metric f1").replace(classifiers=smotes),
        "TLINK": sampled("TomekLinks --one-way"),
        "Tomek": sampled("TomekLinks"),
    }.get(column, column)


def table(title, head, rows):
    print(f"\n## {title}\n\n| {' | '.join(head)} |\n|{'---|' * len(head)}")
    for name, cells in rows:
        texts = (cell if isinstance(cell, str) else f"{cell:.3f}" for cell in cells)
        print(f"| {name} | {' | '.join(texts)} |")


def print_tables(results, test, times):
    names, f1 = results.schemes, results.compare("f1")
    rows = [*zip(results.datasets, f1.mean, strict=True), ("Average", f1.average)]
    table("F1 of the rare class", ["Data set", *names], rows)
    tallies = {
        name: ["/".join(map(str, each)) for each in results.compare("f1", name, test=test).tallies]
        for name in names[:4]
    }
    rows = [(name, [c if c != "0/0/0" else "" for c in cells]) for name, cells in tallies.items()]
    table(f"Wins/ties/losses in F1 ({test} t-test at 0.05)", ["Against", *names], rows)
    rows = [
        (name, results.compare(name).average) for name in ("recall", "precision", "auc", "gmean")
    ]
    seconds = [
        sum(
            results.scores(f"UserCPU_Time_{phase}", name, dataset).sum()
            for dataset in results.datasets
            for phase in ("training", "testing")
        )
        for name in names
    ]
    if times:
        rows.append(("CPU seconds, in all", [f"{each:.0f}" for each in seconds]))
    table("Averages over the data sets", ["Measure", *names], rows)


def bar_chart(results, measure):
    means, count = results.compare(measure).mean, len(results.schemes)
    figure = new_figure(max(7, 0.08 * means.size), 5)
    axes, places = figure.subplots(), np.arange(len(means))
    for s, (name, colour) in enumerate(zip(results.schemes, colours(count), strict=True)):
        shift = 0.85 * ((s + 0.5) / count - 0.5)
        axes.bar(places + shift, means[:, s], 0.85 / count, label=name, color=colour)
    axes.set_xticks(places, results.datasets, rotation=45, ha="right")
    axes.set(ylabel=measure, ylim=(0, 1), xlim=(-0.6, len(means) - 0.4))
    figure.legend(loc="outside upper center", ncols=min(count, 6))
    return figure


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("data", nargs="+", help="a folder of data sets, or data files")
    add("--columns", nargs="+", choices=PAPER + OURS, default=PAPER, help="default: the paper's")
    add("--shuffle", action="store_true", help="the folds of -s 1, not the paper's")
    add("--test", choices=["corrected", "paired"], default="corrected")
    add("--output", type=Path, help="a folder for results.csv, recall.png and gmean.png")
    add("--jobs", type=int)
    add("--times", action="store_true", help="share no work between columns, and time each")
    given = parser.parse_args()
    schemes = {column: scheme(column) for column in given.columns}
    experiment = wk.Experiment(
        schemes, given.data, runs=1, folds=5, shuffle=given.shuffle, share=not given.times
    )
    results = experiment.run(jobs=given.jobs)
    print_tables(results, given.test, given.times)
    if given.output:
        given.output.mkdir(parents=True, exist_ok=True)
        results.save(given.output / "results.csv", overwrite=True)
        for measure in ("recall", "gmean"):
            save_figure(bar_chart(results, measure), given.output / f"{measure}.png")


if __name__ == "__main__":
    try:
        main()
    except wk.WekalikeError as error:
        raise SystemExit(str(error)) from None
