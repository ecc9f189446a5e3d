"""Every classifier at a base size, at ten times the rows, and at ten times the attributes."""

import shlex
import statistics
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from harness import Race, Result
from tables import head, line, peaks, times

INPUTS = 10
STEPS = {"base": (1, 1), "rows": (10, 1), "attributes": (1, 10)}
WEKA = "weka.classifiers"
J48 = f"-W {WEKA}.trees.J48"
MEMBERS = f"-B {WEKA}.trees.J48 -B {WEKA}.bayes.NaiveBayes"
COSTS = '-cost-matrix "[0 1; 3 0]"'
GRID = (
    "-E ACC -filter weka.filters.AllFilter -x-property classifier.minNumObj -x-expression I "
    "-x-min 2 -x-max 10 -x-step 4 -y-property classifier.confidenceFactor -y-expression I/20 "
    "-y-min 4 -y-max 6"
)


class Job(NamedTuple):
    """The base rows are few enough that Weka needs only seconds for ten times as many."""

    rows: int
    shape: str = "mixed"
    options: str = ""


CORE = {
    "bayes.BayesNet": Job(10_000),
    "bayes.NaiveBayes": Job(10_000),
    "bayes.NaiveBayesMultinomial": Job(20_000, "numeric"),
    "bayes.NaiveBayesMultinomialText": Job(5_000, "texts"),
    "bayes.NaiveBayesMultinomialUpdateable": Job(20_000, "numeric"),
    "bayes.NaiveBayesUpdateable": Job(10_000),
    "functions.GaussianProcesses": Job(150, "regression"),
    "functions.LinearRegression": Job(10_000, "regression"),
    "functions.Logistic": Job(3_000),
    "functions.MultilayerPerceptron": Job(200, options="-H 10"),
    "functions.SGD": Job(3_000, "binary"),
    "functions.SGDText": Job(150, "texts"),
    "functions.SimpleLinearRegression": Job(20_000, "regression"),
    "functions.SimpleLogistic": Job(400),
    "functions.SMO": Job(1_000),
    "functions.SMOreg": Job(300, "regression"),
    "functions.VotedPerceptron": Job(2_000, "binary"),
    "lazy.IBk": Job(1_500),
    "lazy.KStar": Job(200),
    "lazy.LWL": Job(250),
    "meta.AdaBoostM1": Job(5_000, "binary"),
    "meta.AdditiveRegression": Job(5_000, "regression"),
    "meta.AttributeSelectedClassifier": Job(3_000),
    "meta.Bagging": Job(2_000),
    "meta.ClassificationViaRegression": Job(1_000),
    "meta.CostSensitiveClassifier": Job(4_000, "binary", f"{COSTS} {J48}"),
    "meta.CVParameterSelection": Job(500, options=f'-P "M 2 10 3" {J48}'),
    "meta.FilteredClassifier": Job(8_000),
    "meta.IterativeClassifierOptimizer": Job(400),
    "meta.LogitBoost": Job(2_000),
    "meta.MultiClassClassifier": Job(4_000),
    "meta.MultiClassClassifierUpdateable": Job(1_000, options=f"-W {WEKA}.functions.SGD"),
    "meta.MultiScheme": Job(3_000, options=MEMBERS),
    "meta.RandomCommittee": Job(2_000),
    "meta.RandomizableFilteredClassifier": Job(1_500),
    "meta.RandomSubSpace": Job(3_000),
    "meta.RegressionByDiscretization": Job(2_000, "regression"),
    "meta.Stacking": Job(800, options=f"{MEMBERS} -M {WEKA}.bayes.NaiveBayes"),
    "meta.Vote": Job(3_000, options=MEMBERS),
    "meta.WeightedInstancesHandlerWrapper": Job(3_000, options=J48),
    "misc.InputMappedClassifier": Job(3_000, options=J48),
    "rules.DecisionTable": Job(2_000),
    "rules.JRip": Job(500),
    "rules.M5Rules": Job(800, "regression"),
    "rules.OneR": Job(15_000),
    "rules.PART": Job(800),
    "rules.ZeroR": Job(20_000),
    "trees.DecisionStump": Job(15_000),
    "trees.HoeffdingTree": Job(8_000),
    "trees.J48": Job(4_000),
    "trees.LMT": Job(150),
    "trees.M5P": Job(3_000, "regression"),
    "trees.RandomForest": Job(600),
    "trees.RandomTree": Job(8_000),
    "trees.REPTree": Job(8_000),
}
# These race Weka 3.6.
ADD_ONS = {
    "bayes.AODE": Job(10_000, "nominal"),
    "bayes.NaiveBayesSimple": Job(20_000),
    "functions.LeastMedSq": Job(500, "regression"),
    "functions.RBFNetwork": Job(1_000, options="-R 1"),
    "lazy.IB1": Job(1_000),
    "meta.ClassificationViaClustering": Job(8_000),
    "meta.Decorate": Job(300),
    "meta.GridSearch": Job(300, options=f"{GRID} {J48}"),
    "meta.MetaCost": Job(1_000, "binary", f"{COSTS} {J48}"),
    "meta.MultiBoostAB": Job(4_000, "binary"),
    "meta.OrdinalClassClassifier": Job(2_000),
    "meta.RotationForest": Job(400),
    "meta.ThresholdSelector": Job(5_000, "binary"),
    "rules.DTNB": Job(300),
    "rules.Prism": Job(400, "nominal"),
    "rules.Ridor": Job(400),
    "trees.ADTree": Job(1_500, "binary"),
    "trees.Id3": Job(8_000, "nominal"),
    "trees.NBTree": Job(200),
    "trees.SimpleCart": Job(1_000),
}
# These have no peer. SerializedClassifier is left out, since it learns nothing.
RARE = """AnomalyDetector BalancedRandomForest BANOpt Blagging BNOpt CalibratedAdaBoost
CalibratedClassifier EasyEnsemble EnsBNOpt GradientBoosting MBOpt PriorCorrectedClassifier
RUSBoost SelfPacedEnsemble SMOTEBagging SMOTEBoost TANOpt"""
OURS = dict.fromkeys(RARE.split(), Job(1_000, "binary")) | {
    "RareClassBlend": Job(200, "binary"),
    "RareClassEnsemble": Job(200, "binary"),
    "LibLINEAR": Job(1_000),
    "LibSVM": Job(500),
    "ScikitLearnClassifier": Job(1_000),
}
JOBS = CORE | ADD_ONS | OURS


def races(setting) -> Iterator[Race]:
    for scheme, job in JOBS.items():
        if setting.only not in scheme:
            continue  # Making its data takes time.
        name = scheme if scheme in OURS else f"{WEKA}.{scheme}"
        for step, (longer, wider) in STEPS.items():
            path = setting.made_up(job.shape, job.rows * longer, INPUTS * wider)
            words = [name, "-t", path, "-split-percentage", 66, "-o", "-v"]
            words += shlex.split(job.options)
            race = setting.command(f"{scheme}, {step}", words, scheme in ADD_ONS)
            yield replace(race, peer=None) if scheme in OURS else race


def table(results: Iterable[Result], clocks: list[str]) -> Iterator[str]:
    """One line for a scheme's three races, in CPU time alone."""
    steps = ("Base", "10 x rows", "10 x attributes")
    columns = [name for step in steps for name in (step, "Weka's", "Ratio")]
    yield head("Classifier", "Base rows", *columns, "Peak MB", "Weka's")
    for three in zip(*[iter(results)] * len(STEPS), strict=False):
        scheme = three[0].race.name.partition(",")[0]
        cells = [cell for each in three for cell in times(each, "cpu_seconds")]
        yield line([scheme.rpartition(".")[2], f"{JOBS[scheme].rows:,}", *cells, *peaks(three[1])])


def summary(results: list[Result]) -> Iterator[str]:
    for step in ("rows", "attributes"):
        raced = [each for each in results if each.peer and each.race.name.endswith(step)]
        if ratios := [each.ratio() for each in raced]:
            yield (
                f"- At ten times the {step}, the geometric mean of {len(ratios)} ratios is "
                f"**{statistics.geometric_mean(ratios):.1f}**, and the lowest is {min(ratios):.1f}."
            )
