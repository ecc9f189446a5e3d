"""Every classifier at a base size, at ten times the rows, and at ten times the attributes."""

import shlex
import statistics
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from harness import Race, Result, classifier_line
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
    "bayes.BayesNet": Job(5_000, options="-D"),  # Weka's ADTree outgrows 8 GB on 100 inputs.
    "bayes.NaiveBayes": Job(5_000),
    "bayes.NaiveBayesMultinomial": Job(10_000, "numeric"),
    "bayes.NaiveBayesMultinomialText": Job(3_000, "texts"),
    "bayes.NaiveBayesMultinomialUpdateable": Job(10_000, "numeric"),
    "bayes.NaiveBayesUpdateable": Job(5_000),
    "functions.GaussianProcesses": Job(100, "regression"),
    "functions.LinearRegression": Job(5_000, "regression"),
    "functions.Logistic": Job(2_000),
    "functions.MultilayerPerceptron": Job(150, options="-H 10"),
    "functions.SGD": Job(2_000, "binary"),
    "functions.SGDText": Job(100, "texts"),
    "functions.SimpleLinearRegression": Job(10_000, "regression"),
    "functions.SimpleLogistic": Job(300),
    "functions.SMO": Job(600),
    "functions.SMOreg": Job(200, "regression"),
    "functions.VotedPerceptron": Job(1_500, "binary"),
    "lazy.IBk": Job(1_000),
    "lazy.KStar": Job(150),
    "lazy.LWL": Job(200),
    "meta.AdaBoostM1": Job(3_000, "binary"),
    "meta.AdditiveRegression": Job(3_000, "regression"),
    "meta.AttributeSelectedClassifier": Job(2_000),
    "meta.Bagging": Job(1_500),
    "meta.ClassificationViaRegression": Job(600),
    "meta.CostSensitiveClassifier": Job(3_000, "binary", f"{COSTS} {J48}"),
    "meta.CVParameterSelection": Job(300, options=f'-P "M 2 10 3" {J48}'),
    "meta.FilteredClassifier": Job(5_000),
    "meta.IterativeClassifierOptimizer": Job(300),
    "meta.LogitBoost": Job(1_500),
    "meta.MultiClassClassifier": Job(3_000),
    "meta.MultiClassClassifierUpdateable": Job(600, options=f"-W {WEKA}.functions.SGD"),
    "meta.MultiScheme": Job(2_000, options=MEMBERS),
    "meta.RandomCommittee": Job(1_500),
    "meta.RandomizableFilteredClassifier": Job(1_000),
    "meta.RandomSubSpace": Job(2_000),
    "meta.RegressionByDiscretization": Job(200, "regression"),
    "meta.Stacking": Job(600, options=f"{MEMBERS} -M {WEKA}.bayes.NaiveBayes"),
    "meta.Vote": Job(2_000, options=MEMBERS),
    "meta.WeightedInstancesHandlerWrapper": Job(2_000, options=J48),
    "misc.InputMappedClassifier": Job(2_000, options=J48),
    "rules.DecisionTable": Job(1_500),
    "rules.JRip": Job(300),
    "rules.M5Rules": Job(600, "regression"),
    "rules.OneR": Job(10_000),
    "rules.PART": Job(600),
    "rules.ZeroR": Job(10_000),
    "trees.DecisionStump": Job(10_000),
    "trees.HoeffdingTree": Job(5_000),
    "trees.J48": Job(3_000),
    "trees.LMT": Job(100),
    "trees.M5P": Job(2_000, "regression"),
    "trees.RandomForest": Job(300),
    "trees.RandomTree": Job(5_000),
    "trees.REPTree": Job(5_000),
}
# These race Weka 3.6.
ADD_ONS = {
    "bayes.AODE": Job(20_000, "nominal"),
    "bayes.NaiveBayesSimple": Job(20_000),
    "functions.LeastMedSq": Job(300, "regression"),
    "functions.RBFNetwork": Job(600, options="-R 1"),
    "lazy.IB1": Job(600),
    "meta.ClassificationViaClustering": Job(5_000),
    "meta.Decorate": Job(200),
    "meta.GridSearch": Job(200, options=f"{GRID} {J48}"),
    "meta.MetaCost": Job(600, "binary", f"{COSTS} {J48}"),
    "meta.MultiBoostAB": Job(3_000, "binary"),
    "meta.OrdinalClassClassifier": Job(3_000, "nominal"),
    "meta.RotationForest": Job(300),
    "meta.ThresholdSelector": Job(3_000, "binary"),
    "rules.DTNB": Job(200),
    "rules.Prism": Job(1_000, "nominal"),
    "rules.Ridor": Job(300),
    "trees.ADTree": Job(1_000, "binary"),
    "trees.Id3": Job(5_000, "nominal"),
    "trees.NBTree": Job(150),
    "trees.SimpleCart": Job(600),
}
# These have no peer. SerializedClassifier is left out, since it learns nothing.
RARE = """AnomalyDetector BalancedRandomForest BANOpt Blagging BNOpt CalibratedAdaBoost
CalibratedClassifier EasyEnsemble EnsBNOpt GradientBoosting MBOpt PriorCorrectedClassifier
RUSBoost SelfPacedEnsemble SMOTEBagging SMOTEBoost TANOpt"""
OURS = dict.fromkeys(RARE.split(), Job(600, "binary")) | {
    "RareClassBlend": Job(150, "binary"),
    "RareClassEnsemble": Job(150, "binary"),
    "LibLINEAR": Job(600),
    "LibSVM": Job(300),
    "ScikitLearnClassifier": Job(600),
}
JOBS = CORE | ADD_ONS | OURS


def races(setting) -> Iterator[Race]:
    for scheme, job in JOBS.items():
        if setting.only not in scheme:
            continue  # Making its data takes time.
        name = scheme if scheme in OURS else f"{WEKA}.{scheme}"
        for step, (longer, wider) in STEPS.items():
            path = setting.made_up(job.shape, job.rows * longer, INPUTS * wider)
            flags = ["-t", path, "-split-percentage", 66, "-o", "-v"]
            words = classifier_line(name, flags, shlex.split(job.options))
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
