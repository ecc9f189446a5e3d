"""What is raced. Each group of races gives one table."""

import shlex
import subprocess
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import add_ons
import growth
import kernels_online
import model_trees
import samplers
import sparse
import streaming
import unsupervised
from harness import Race, Result, lines, same_errors, within
from tables import by_job, geometric_mean

HERE = Path(__file__).parent
WEKALIKE = [sys.executable, "-m", "wekalike"]

BAYES_NET = "weka.classifiers.bayes.BayesNet -D -Q weka.classifiers.bayes.net.search"
FILTERS = "weka.filters.unsupervised.attribute"
SCHEMES = {
    "NaiveBayes": "weka.classifiers.bayes.NaiveBayes",
    "K2 -P 3": f"{BAYES_NET}.local.K2 -- -P 3",
    "TAN": f"{BAYES_NET}.local.TAN",
    "HillClimber -P 3": f"{BAYES_NET}.local.HillClimber -- -P 3",
    "global K2 -P 2": f"{BAYES_NET}.global.K2 -- -P 2",
    "J48": "weka.classifiers.trees.J48",
    "RandomForest": "weka.classifiers.trees.RandomForest",
    "OneR": "weka.classifiers.rules.OneR",
    "JRip": "weka.classifiers.rules.JRip",
    "IBk": "weka.classifiers.lazy.IBk",
    "Logistic": "weka.classifiers.functions.Logistic",
    "LinearRegression": "weka.classifiers.functions.LinearRegression",
    "SMO": "weka.classifiers.functions.SMO",
    "MultilayerPerceptron": "weka.classifiers.functions.MultilayerPerceptron",
    "FilteredClassifier": "weka.classifiers.meta.FilteredClassifier",
    "SimpleKMeans": "weka.clusterers.SimpleKMeans",
    "Apriori": "weka.associations.Apriori",
    "InfoGainAttributeEval": "weka.attributeSelection.InfoGainAttributeEval",
    "Normalize": f"{FILTERS}.Normalize",
    "ReplaceMissingValues": f"{FILTERS}.ReplaceMissingValues",
    "Discretize": "weka.filters.supervised.attribute.Discretize -c last",
    "AllFilter": "weka.filters.AllFilter",
}
LARGE = (
    "NaiveBayes", "K2 -P 3", "TAN", "HillClimber -P 3", "J48", "RandomForest", "IBk", "Logistic"
)  # fmt: skip
# In full, each of these would take Weka several minutes.
SHORTENED = {("RandomForest", "letter"): "-I 10", ("Logistic", "letter"): "-x 2 -M 20"}
QUIET = "-o -v"
IMPORT_NUMPY = "import os; os.environ['OPENBLAS_NUM_THREADS'] = '1'; import numpy; print(numpy)"


class MissingDataError(Exception):
    pass


@dataclass(frozen=True)
class Setting:
    """What starts Weka 3.9.7 and 3.6 (empty for none), where data is, and where it may be made."""

    weka: list[str]
    old_weka: list[str]
    folders: list[Path]
    scratch: Path
    only: str = ""

    def data(self, name: str) -> Path:
        for folder in [*self.folders, HERE.parent / "arff_data"]:
            for path in (folder / f"{name}.arff", folder / f"{name}.arff.gz"):
                if path.exists():
                    return path
        raise MissingDataError(f"no --data folder holds {name}.arff")

    def made_up(self, kind: str, *sizes: int) -> Path:
        path = self.scratch / f"{kind}-{'x'.join(map(str, sizes))}.arff"
        if not path.exists():
            subprocess.run(script("made_up.py", kind, *sizes, path), check=True)
        return path

    def command(self, name: str, words: list, old: bool = False) -> Race:
        """One command line, given to wekalike and to Weka, or to Weka 3.6 if it is `old`."""
        words, weka = list(map(str, words)), self.old_weka if old else self.weka
        race = Race(name, WEKALIKE + words, weka + words if weka else None)
        return replace(race, agree=same_errors) if old else race

    def scheme(self, scheme: str, data: str | Path, flags="", more="") -> Race:
        """A scheme of SCHEMES on a data set. The race's name shows `flags`, but not `more`."""
        path = self.data(data) if isinstance(data, str) else data
        full_name, *options = SCHEMES[scheme].split()
        reads = "-i" if full_name.startswith(("weka.filters", "weka.attributeSelection")) else "-t"
        words = [full_name, reads, path, *shlex.split(f"{flags} {more}"), *options]
        name = f"{scheme} {flags}".rstrip() + f", {path.name.partition('.arff')[0]}"
        return self.command(name, words)


def script(name: str, *words: object) -> list[str]:
    return [sys.executable, str(HERE / name), *map(str, words)]


def data_rows(answer: Path) -> float:
    return sum(not line.startswith("@") for line in lines(answer))


def last_number(answer: Path) -> float:
    return float(answer.read_text().split()[-1])


def has_their_links(ours: Path, theirs: Path) -> bool:
    """pyAgrum drops the weakest links of TAN's tree."""
    return set(lines(theirs)) <= set(lines(ours))


def coursework(setting: Setting) -> Iterator[Race]:
    yield Race("The floor: Python imports NumPy", [sys.executable, "-c", IMPORT_NUMPY])
    for job in [
        ("J48", "weather.nominal"),
        ("J48", "iris"),
        ("NaiveBayes", "iris"),
        ("OneR", "weather.nominal"),
        ("IBk", "glass", "-K 3"),
        ("JRip", "vote"),
        ("RandomForest", "iris"),
        ("Logistic", "diabetes"),
        ("LinearRegression", "cpu"),
        ("SimpleKMeans", "iris", "-N 3"),
        ("Apriori", "weather.nominal"),
        ("InfoGainAttributeEval", "vote"),
        ("Normalize", "iris"),
        ("Discretize", "iris"),
        ("ReplaceMissingValues", "labor"),
    ]:
        yield setting.scheme(*job)
    for scheme in ("NaiveBayes", "K2 -P 3", "TAN", "HillClimber -P 3", "J48"):
        yield setting.scheme(scheme, "credit-g")


def large(setting: Setting) -> Iterator[Race]:
    for data in ("letter", "spambase"):
        for scheme in LARGE:
            flags = SHORTENED.get((scheme, data), "")
            yield setting.scheme(scheme, data, flags, QUIET)


def others(setting: Setting) -> Iterator[Race]:
    yield setting.scheme("SMO", "credit-g")
    yield setting.scheme("MultilayerPerceptron", "diabetes")
    yield setting.scheme("global K2 -P 2", "credit-g")
    yield setting.scheme("Apriori", "supermarket")
    yield setting.scheme("SimpleKMeans", "letter", "-N 10")


def text(setting: Setting) -> Iterator[Race]:
    def words(data: list, vector_flags: str, member: str) -> list:
        vectors = f"{FILTERS}.StringToWordVector {vector_flags}"
        return [SCHEMES["FilteredClassifier"], *data, *QUIET.split(), "-F", vectors, "-W", member]

    train, test = setting.data("ReutersGrain-train"), setting.data("ReutersGrain-test")
    bayes = "weka.classifiers.bayes.NaiveBayesMultinomial"
    line = words(["-t", train, "-T", test], "-W 1000 -C -L", bayes)
    yield setting.command("NaiveBayesMultinomial, ReutersGrain", line)
    line = words(["-t", test, "-x", 3], "-W 200", SCHEMES["J48"])
    yield setting.command("J48 -x 3, ReutersGrain-test", line)
    corpus = ["-t", setting.made_up("corpus", 20_000), "-split-percentage", 90]
    line = words(corpus, "-W 50000 -C -T -I -N 1 -L", bayes)
    race = setting.command("NaiveBayesMultinomial, 20,000 documents", line)
    yield replace(race, peer=None)


def loading(setting: Setting) -> Iterator[Race]:
    for rows in (2_000, 20_000, 200_000):
        path = setting.made_up("table", rows)
        words = ["weka.core.Instances", path]
        yield setting.command(f"Instances, {path.stem}", words)
    yield setting.scheme("AllFilter", setting.made_up("table", 20_000))
    yield replace(setting.scheme("TAN", path, more=QUIET), peer=None)


def libraries(setting: Setting) -> Iterator[Race]:
    def calls(name: str, job: str, peer: str, path: Path, **more) -> Race:
        sides = (script("peers.py", f"{side}_{job}", path) for side in ("our", peer))
        return Race(name, *sides, is_call=True, **more)

    letter, ijcnn = setting.data("letter"), setting.data("ijcnn")
    close = within(0.01, last_number)
    yield calls("100 trees, letter; scikit-learn", "forest", "sklearn", letter, agree=close)
    yield calls("TAN, a fold of letter; pyAgrum", "tan", "agrum", letter, agree=has_their_links)
    yield calls("Hill climbing, the same; pyAgrum", "climb", "agrum", letter, agree=close)
    yield calls("Reading table-20000; liac-arff", "read", "liac", setting.made_up("table", 20_000))
    csv = setting.scratch / "ijcnn.csv"
    subprocess.run([*WEKALIKE, "convert", ijcnn, "--output", csv], check=True)
    for sampler in ("SMOTE", "TomekLinks"):
        yield Race(
            f"{sampler}, ijcnn; imbalanced-learn",
            [*WEKALIKE, sampler, "-i", str(ijcnn), "-c", "last"],
            script("peers.py", f"imblearn_{sampler.lower()}", csv),
            agree=within(0.01, data_rows),
        )


def experiments(setting: Setting) -> Iterator[Race]:
    folder = setting.data("ijcnn").parent
    yield Race("The paper's nine columns", script("paper.py", folder))
    columns = ["NB", "BN", "Tomek", "BNOpt", "MBOpt", "TANOpt", "BANOpt", "EnsBNOpt"]
    two, one = (script("paper.py", folder, "--jobs", n, "--columns", *columns) for n in (2, 1))
    yield Race("The paper's experiment on two cores; on one", two, one)
    path = setting.made_up("results", 100_000)
    yield Race("compare, 100,000 result rows", [*WEKALIKE, "compare", str(path)])
    tester = "weka.experiment.PairedCorrectedTTester -D 1 -R 2 -F 3 -G 4-6 -c 13 -b 1 -t"
    yield setting.command("PairedCorrectedTTester, the same; Weka", [*tester.split(), path])
    yield Race("demo", [*WEKALIKE, "demo"])


class Group(NamedTuple):
    races: Callable[[Setting], Iterator[Race]]
    summary: Callable[[list[Result]], Iterator[str]] = lambda results: iter(())
    table: Callable[[Iterator[Result], list[str]], Iterator[str]] = by_job


GROUPS = {
    "coursework": Group(coursework),
    "large": Group(large, geometric_mean),
    "others": Group(others),
    "model-trees": Group(model_trees.races, geometric_mean),
    "kernels-online": Group(kernels_online.races, geometric_mean),
    "add-ons": Group(add_ons.races, geometric_mean),
    "unsupervised": Group(unsupervised.races),
    "text": Group(text),
    "sparse": Group(sparse.races),
    "loading": Group(loading),
    "streaming": Group(streaming.races),
    "libraries": Group(libraries),
    "samplers": Group(samplers.races),
    "experiments": Group(experiments),
    "growth": Group(growth.races, growth.summary, growth.table),
}
