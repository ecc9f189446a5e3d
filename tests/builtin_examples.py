"""One example of every built-in scheme, and the stored model files that hold them.

`models/v1` has a file of format 1 for each scheme, with what it answered when it was saved. Every
later release must open them, so they are never rewritten. `generated.py` adds those of new schemes.
"""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np

import wekalike as wk
from wekalike.core import registry
from wekalike.testing.trials import answers, fit, runnable, sample_for

STORED = Path(__file__).resolve().parent / "models" / "v1"
NAMES = sorted(registry.builtin_names())

# Options that a scheme needs, or that keep its test short.
OPTIONS = {
    "Bagging": "-I 3",
    "BalancedRandomForest": "-I 3",
    "Blagging": "-I 3",
    "CalibratedAdaBoost": "-I 3",
    "ChangeDateFormat": "-C day",
    "CostSensitiveClassifier": "--costs inverse-prior -W NaiveBayes",
    "Decorate": "-E 3",
    "EM": "-max 3 -X 3",
    "EasyEnsemble": "-I 2 --rounds 3",
    "FixedDictionaryStringToWordVector": "-dictionary sample.dict",
    "FromFile": "-B sample.xml",
    "GridSearch": "-E RMSE -x-property KNN -x-expression I -x-min 1 -x-max 2 "
    "-y-property windowSize -y-expression 20*I -y-min 0 -y-max 1 -W IBk",
    "IterativeClassifierOptimizer": "-F 2",
    "MetaCost": "--costs inverse-prior -I 3 -W NaiveBayes",
    "MultilayerPerceptron": "-N 20",
    "PrecomputedKernelMatrixKernel": "-M sample.matrix",
    "RandomForest": "-I 5",
    "RareClassBlend": "-I 5 -X 2",
    "RareClassEnsemble": "-I 5 -X 2",
    "RepeatedHillClimber": "-U 2",
    "ReplaceMissingWithUserConstant": "-A first",
    "RotationForest": "-I 2",
    "SMOTEBagging": "-I 3",
    "SMOTEBoost": "-I 3",
    "SelfPacedEnsemble": "-I 3",
    "SerializedClassifier": "-model v1/weka.classifiers.trees.J48.model",
    "SimulatedAnnealing": "-U 30",
    "global.GeneticSearch": "-M -C -L 3 -A 4 -U 2",
    "local.GeneticSearch": "-M -C -L 3 -A 4 -U 2",
    "WrapperSubsetEval": "-F 2 -T -1 -B NaiveBayes",
}


def example(name):
    options = (text for ending, text in OPTIONS.items() if name.endswith(f".{ending}"))
    return wk.parse(f"{name} {next(options, '')}")


def rows_for(header):
    """A few rows that depend on nothing but the header."""
    texts = ("red fox", "green frog", "blue")
    attributes = [replace(a, labels=texts) if a.type == "string" else a for a in header.attributes]
    columns = [
        (np.arange(5) * (j + 2) // 2) % (len(a.labels) or 7) for j, a in enumerate(attributes)
    ]
    return wk.Instances(replace(header, attributes=attributes), np.transpose(columns))


def stored_answers():
    path = STORED / "answers.json"
    return json.loads(path.read_text()) if path.exists() else {}


def store_new_models():
    known = stored_answers()
    for name in NAMES:
        # skops ties a stored estimator to one version of scikit-learn.
        if name not in known and "sklearn" not in name and (learner := runnable(example(name))):
            fitted = fit(learner, sample_for(learner))
            wk.save(fitted, STORED / f"{name}.model")
            known[name] = answers(fitted, rows_for(fitted.header))
    lines = (f"{json.dumps(name)}: {json.dumps(known[name])}" for name in sorted(known))
    (STORED / "answers.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
