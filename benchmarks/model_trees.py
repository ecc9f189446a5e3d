"""Model trees, boosted regressions and decision tables, each on data that takes Weka some time."""

from collections.abc import Iterator

from harness import Race

# A number stands for so many made-up rows with a numeric class.
JOBS = {
    "functions.SimpleLinearRegression": 400_000,
    "trees.M5P": 15_000,
    "rules.M5Rules": 4_000,
    "meta.AdditiveRegression": 15_000,
    "meta.RegressionByDiscretization": 8_000,
    "meta.LogitBoost": "spambase",
    "functions.SimpleLogistic": "segment-challenge",
    "trees.LMT": "vehicle",
    "rules.DecisionTable": "spambase",
    "meta.ClassificationViaRegression": "spambase",
    "meta.IterativeClassifierOptimizer": "segment-challenge",
    "rules.DTNB": "segment-challenge",
    "functions.LeastMedSq": 2_000,
}
ADD_ONS = {"rules.DTNB", "functions.LeastMedSq"}


def races(setting) -> Iterator[Race]:
    for scheme, data in JOBS.items():
        path = setting.made_up("numbers", data) if isinstance(data, int) else setting.data(data)
        name = f"{scheme.partition('.')[2]}, {path.stem}"
        words = [f"weka.classifiers.{scheme}", "-t", path, "-o", "-v"]
        yield setting.command(name, words, old=scheme in ADD_ONS)
