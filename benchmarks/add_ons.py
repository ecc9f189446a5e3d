"""Committees and the add-ons of Weka 3.6, each on data that takes Weka some time."""

from collections.abc import Iterator

from harness import Race, classifier_line

# A data set's name, or the kind, rows and inputs of a made-up one; and any options.
JOBS = {
    "meta.MultiClassClassifier": "segment-challenge",
    "meta.MultiClassClassifierUpdateable -W weka.classifiers.functions.SGD": "segment-challenge",
    "meta.RandomCommittee": "spambase",
    "meta.RandomSubSpace": "spambase",
    "meta.RandomizableFilteredClassifier": ("mixed", 8_000, 10),
    "meta.WeightedInstancesHandlerWrapper -W weka.classifiers.trees.J48": "spambase",
}
ADD_ONS = {
    "trees.SimpleCart": "page-blocks",
    "trees.ADTree": ("binary", 5_000, 10),
    "trees.NBTree": "credit-g",
    "rules.Ridor": "page-blocks",
    "rules.Prism": "nursery",
    "meta.RotationForest": "segment-challenge",
    "meta.Decorate": "vehicle",
    "meta.MultiBoostAB": "spambase",
    "functions.RBFNetwork -R 1": "spambase",
    "meta.ClassificationViaClustering": "letter",
    "meta.OrdinalClassClassifier": "page-blocks",
    "bayes.NaiveBayesSimple": ("mixed", 100_000, 10),
}


def races(setting) -> Iterator[Race]:
    for job, data in (JOBS | ADD_ONS).items():
        scheme, *options = job.split()
        path = setting.data(data) if isinstance(data, str) else setting.made_up(*data)
        words = classifier_line(f"weka.classifiers.{scheme}", ["-t", path, "-o", "-v"], options)
        yield setting.command(f"{scheme.partition('.')[2]}, {path.stem}", words, job in ADD_ONS)
