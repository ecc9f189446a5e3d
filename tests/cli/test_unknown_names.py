"""An unknown name suggests another only if it is a slip of the keys, or does the same job."""

import pytest

from wekalike import Scheme
from wekalike.builtin.absent import _ELSEWHERE, _NEAREST, _WITHOUT_EQUAL
from wekalike.core import registry


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("weka.classifiers.trees.FT -t iris", "does not have. The nearest is LMT."),
        ("Vote -t iris -B NNge", "The nearest is IBk."),
        ("KMeans -t iris", "Weka's name for it is SimpleKMeans."),
        ("RandomForrest -t iris", "Did you mean RandomForest?"),
        ("Logisitc -t iris", "Did you mean Logistic?"),
        ("ibk -t iris", "Did you mean IBk?"),
    ],
)
def test_the_same_job_is_suggested(refusal, line, message):
    assert message in refusal(line)


@pytest.mark.parametrize(
    "name", ["UserClassifier", "OneClassClassifier", "IsolationForest", "XGBoost", "MISMO"]
)
def test_a_shared_word_suggests_nothing(refusal, name):
    message = refusal(f"weka.classifiers.misc.{name} -t iris")
    assert name in message
    assert "Did you mean" not in message
    assert "nearest" not in message


def test_absent_schemes_are_absent_and_those_suggested_are_not():
    ours = {name.rpartition(".")[2].lower() for name in registry.builtin_names()}
    absent = " ".join([_WITHOUT_EQUAL, *_NEAREST.values(), *_ELSEWHERE.values()])
    assert not ours & set(absent.lower().split())
    for suggested in [*_NEAREST, *_ELSEWHERE]:
        assert registry.find(suggested, Scheme).name.endswith(suggested)
