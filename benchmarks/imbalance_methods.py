"""The methods of benchmarks/imbalance.py.

Each takes training and test rows, and returns the test rows' scores for the rare class, and which
of them it flags. Peers get a column for each label of a nominal attribute.
"""

from contextlib import suppress

import numpy as np
from imblearn import ensemble as balanced
from sklearn.ensemble import ExtraTreesClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score, precision_recall_curve
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import wekalike as wk

INNER = StratifiedKFold(5, shuffle=True, random_state=1)


def matrix(data):
    columns = [(data.column(j)[:, None], data.attributes[j].labels) for j in data.header.inputs]
    return np.hstack([c == np.arange(len(labels)) if labels else c for c, labels in columns]) * 1.0


def best_threshold(truth, scores):
    """Midway between the two scores where F1 is highest."""
    precision, recall, cuts = precision_recall_curve(truth, scores)
    best = np.argmax((precision * recall / np.maximum(precision + recall, 1e-12))[:-1])
    return (cuts[best] + cuts[max(best - 1, 0)]) / 2


def tuned(make):
    """A peer whose threshold is tuned on five inner folds, or out of bag if it has bags."""

    def method(train, test):
        x, y = matrix(train), train.class_codes
        model = make().fit(x, y)
        held = getattr(model, "oob_decision_function_", None)
        if held is None:
            held = cross_val_predict(make(), x, y, cv=INNER, method="predict_proba")
        scores = model.predict_proba(matrix(test))[:, 1]
        return scores, scores >= best_threshold(y, held[:, 1])

    return method


def lightgbm():
    from lightgbm import LGBMClassifier

    return LGBMClassifier(n_jobs=1, verbose=-1, random_state=1)


def catboost():
    """It picks a learning rate to suit the rounds. Its defaults, 1,000 and 254, cost far more."""
    from catboost import CatBoostClassifier

    return CatBoostClassifier(
        200, border_count=64, thread_count=1, verbose=0, allow_writing_files=False, random_seed=1
    )


def svm(train, test):
    """Of nine RBF machines, the one with the best average precision on the inner folds."""
    scaler, y = StandardScaler().fit(matrix(train)), train.class_codes
    x, new = scaler.transform(matrix(train)), scaler.transform(matrix(test))
    grid = [SVC(C=c, gamma=g / x.shape[1]) for c in (1, 10, 100) for g in (0.1, 0.5, 2.5)]
    held = [cross_val_predict(each, x, y, cv=INNER, method="decision_function") for each in grid]
    best = np.argmax([average_precision_score(y, each) for each in held])
    margins = grid[best].fit(x, y).decision_function(new)
    sigmoid = LogisticRegression(C=100).fit(held[best][:, None], y)
    return sigmoid.predict_proba(margins[:, None])[:, 1], margins >= best_threshold(y, held[best])


def as_published(make):
    """An ensemble that balances the classes itself, and so flags at a half."""

    def method(train, test):
        for seed in range(1, 100):
            # RUSBoost gives up if its first member is no better than chance.
            with suppress(ValueError):
                model = make(random_state=seed).fit(matrix(train), train.class_codes)
                break
        scores = model.predict_proba(matrix(test))[:, 1]
        return scores, scores > 0.5

    return method


def ours(spec):
    """A scheme of wekalike. Its scores are taken from before a tuned threshold stretches them."""

    def method(train, test):
        fitted = wk.parse(spec).fit(train)
        scores = fitted.distribution(test)[:, 1]
        threshold = getattr(fitted.model, "threshold", None)
        cut = threshold.value if threshold else 0.5
        return np.interp(scores, [0, 0.5, 1], [0, cut, 1]), scores > 0.5

    return method


PEERS = {
    "LightGBM": tuned(lightgbm),
    "CatBoost": tuned(catboost),
    "sklearn forest": tuned(lambda: RandomForestClassifier(oob_score=True, random_state=1)),
    "sklearn extra trees": tuned(lambda: ExtraTreesClassifier(random_state=1)),
    "sklearn SVM": svm,
    "imblearn BalancedRandomForest": as_published(balanced.BalancedRandomForestClassifier),
    "imblearn EasyEnsemble": as_published(balanced.EasyEnsembleClassifier),
    "imblearn RUSBoost": as_published(balanced.RUSBoostClassifier),
}
OURS = ["RareClassEnsemble", "RareClassBlend"]
