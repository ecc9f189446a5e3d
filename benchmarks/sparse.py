"""Word counts: 50,000 sparse columns, which no scheme may unpack."""

import shlex
from collections.abc import Iterator
from dataclasses import replace

from harness import Race, same_text

SPLIT = "-t FILE -split-percentage 90 -o -v"
SMOTE = "filters.supervised.instance.SMOTE"
# A command line without its `weka.`, and the rows of its FILE.
JOBS = {
    "classifiers.lazy.IBk -t FILE -split-percentage 99 -o -v": 20_000,
    f"classifiers.functions.SGD {SPLIT} -E 10": 20_000,
    f"classifiers.functions.SMO {SPLIT}": 2_000,
    f"classifiers.functions.VotedPerceptron {SPLIT}": 20_000,
    f"classifiers.bayes.NaiveBayes {SPLIT}": 20_000,
    f"classifiers.bayes.NaiveBayesMultinomial {SPLIT}": 20_000,
    f"classifiers.trees.J48 {SPLIT}": 2_000,
    f"classifiers.trees.REPTree {SPLIT}": 2_000,
    f"classifiers.trees.RandomTree {SPLIT}": 20_000,
    f"classifiers.trees.RandomForest {SPLIT} -I 10": 20_000,
    f"classifiers.trees.DecisionStump {SPLIT}": 20_000,
    f"classifiers.rules.OneR {SPLIT}": 2_000,
    f"classifiers.rules.JRip {SPLIT}": 200,
    f"classifiers.rules.PART {SPLIT}": 200,
    f"classifiers.meta.AdaBoostM1 {SPLIT}": 200,
    "clusterers.SimpleKMeans -t FILE -c last": 2_000,
    "filters.unsupervised.attribute.Remove -R 1-1000 -i FILE": 20_000,
    "filters.unsupervised.attribute.Normalize -i FILE": 20_000,
    "filters.supervised.attribute.Discretize -c last -i FILE": 2_000,
    f"{SMOTE} -c last -i FILE": 2_000,
    "attributeSelection.InfoGainAttributeEval -i FILE": 2_000,
    "attributeSelection.CorrelationAttributeEval -i FILE": 2_000,
    "attributeSelection.ReliefFAttributeEval -i FILE": 2_000,
}


def races(setting) -> Iterator[Race]:
    for line, rows in JOBS.items():
        path = setting.made_up("words", rows)
        scheme, *flags = (path if word == "FILE" else word for word in shlex.split(line))
        title = scheme.rpartition(".")[2] + line.partition("-o -v")[2]
        race = setting.command(f"{title}, {path.stem}", [f"weka.{scheme}", *flags], scheme == SMOTE)
        yield replace(race, agree=same_text)
