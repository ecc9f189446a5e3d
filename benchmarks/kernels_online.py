"""Kernel machines, lazy learners and learners of a stream, on data that takes Weka some time."""

import shlex
from collections.abc import Iterator

from harness import Race

PACKAGES = {
    "StringKernel": "weka.classifiers.functions.supportVector",
    "BallTree": "weka.core.neighboursearch",
    "CoverTree": "weka.core.neighboursearch",
}
# A tuple stands for made-up data: its kind and its size.
JOBS = {
    "functions.SMOreg": ("numbers", 1_300),
    "functions.GaussianProcesses": ("numbers", 1_000),
    "functions.VotedPerceptron": "spambase",
    "functions.SMO -C 100 -K StringKernel": ("texts", 90, 8),
    "lazy.KStar": "segment-challenge",
    "lazy.LWL": "segment-challenge",
    "lazy.IBk -A BallTree": "spambase",
    "lazy.IBk -A CoverTree": ("numbers", 8_000),
    "trees.HoeffdingTree": "letter",
    "functions.SGD -E 1000": "spambase",
    "functions.SGDText -E 50": "ReutersGrain-test",
    "bayes.NaiveBayesMultinomialText": ("corpus", 2_000),
    "bayes.NaiveBayesMultinomialUpdateable": ("words", 60_000),
}


def races(setting) -> Iterator[Race]:
    for job, data in JOBS.items():
        path = setting.data(data) if isinstance(data, str) else setting.made_up(*data)
        scheme, *flags = (f"{PACKAGES[w]}.{w}" if w in PACKAGES else w for w in shlex.split(job))
        words = [f"weka.classifiers.{scheme}", "-t", path, "-o", "-v", *flags]
        yield setting.command(f"{job.partition('.')[2]}, {path.stem}", words)
