"""The standard imbalanced ensembles, against imbalanced-learn and by hand."""

import numpy as np
import pytest
from imblearn import ensemble
from sklearn.metrics import balanced_accuracy_score

import wekalike as wk

RANDOM = np.random.default_rng(3)
Y = RANDOM.choice(3, 2600, p=(0.8, 0.12, 0.08))
X = RANDOM.normal(2.0 * (Y[:, None] == np.arange(4)), 1)
SEEN = []


class Spy(wk.Classifier, name="test.Spy"):
    """Notes the rows that it is given."""

    capabilities = wk.Capabilities(weights=True)

    def build(self, data):
        SEEN.append(data)
        return wk.parse("NaiveBayes").build(data)


def score(spec, y):
    data = wk.from_numpy(X, y.astype(str))
    fitted = wk.parse(spec).fit(data.take(range(600)))
    return balanced_accuracy_score(y[600:].astype(str), fitted.predict_labels(data)[600:])


@pytest.mark.parametrize("y", [Y, Y // 2], ids=["three classes", "two"])
@pytest.mark.parametrize(
    ("name", "size", "seeds"),
    [("RUSBoost", 10, 30), ("EasyEnsemble", 1, 4), ("BalancedRandomForest", 20, 4)],
)
def test_the_mean_score_is_imbalanced_learns(name, size, seeds, y):
    peers = [
        getattr(ensemble, f"{name}Classifier")(n_estimators=size, random_state=s)
        for s in range(seeds)
    ]
    guesses = [peer.fit(X[:600], y[:600]).predict(X[600:]) for peer in peers]
    theirs = np.mean([balanced_accuracy_score(y[600:], each) for each in guesses])
    ours = np.mean([score(f"{name} -I {size} -S {seed}", y) for seed in range(seeds)])
    assert ours == pytest.approx(theirs, abs=0.04)


def samples(spec):
    SEEN.clear()
    data = wk.from_numpy(X[:300], Y[:300].astype(str))
    wk.parse(spec).replace(classifier=Spy()).fit(data)
    return data, SEEN


def test_smote_bagging_draws_a_tenth_more_for_each_bag():
    data, bags = samples("SMOTEBagging")
    size = data.class_counts().max()
    assert all(bag.class_counts().tolist() == [size] * 3 for bag in bags)
    drawn = sorted(np.isin(bag.column(0), data.column(0)).sum() for bag in bags)
    assert drawn == [size + 2 * (size * tenths // 10) for tenths in range(1, 11)]


def test_smote_boost_makes_new_rows_in_each_round_and_weighs_the_mistakes():
    data, (first, second) = samples("SMOTEBoost -I 2")
    counts = data.class_counts()
    assert (
        first.class_counts().tolist()
        == np.where(counts < counts.max(), 2 * counts, counts).tolist()
    )
    assert not np.isin(second.column(0)[300:], first.column(0)).any()
    wrong = wk.parse("NaiveBayes").fit(first).predict(data) != data.class_values
    assert second.weights[:300][wrong].min() > np.median(second.weights[:300][~wrong])


def test_self_paced_samples_are_balanced_and_grow_harder():
    data, bags = samples("SelfPacedEnsemble -I 20")
    assert all(bag.class_counts().tolist() == [data.class_counts().min()] * 3 for bag in bags)
    # A common row is hard if its first input is low.
    ease = [bag.column(0)[bag.class_codes == data.class_counts().argmax()].mean() for bag in bags]
    assert np.mean(ease[-5:]) < np.mean(ease[:3]) - 0.2


@pytest.mark.parametrize(
    "name",
    [
        "RUSBoost",
        "SMOTEBoost",
        "SMOTEBagging",
        "EasyEnsemble",
        "BalancedRandomForest",
        "SelfPacedEnsemble",
    ],
)
def test_labels_gaps_and_three_classes_are_learned_together(name):
    y = Y[:300]
    values = np.column_stack([y, X[:300, 0], y]).astype(float)
    values[::7, 0] = values[::5, 1] = np.nan
    label, target = (wk.Attribute.nominal(each, ("a", "b", "c")) for each in ("label", "class"))
    data = wk.Instances(wk.Header("mixed", (label, wk.Attribute("x"), target), 2), values)
    assert balanced_accuracy_score(y, wk.parse(f"{name} -I 10").fit(data).predict(data)) > 0.8
