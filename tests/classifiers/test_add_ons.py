"""What the recorded reports of Weka cannot show of the add-ons and the later meta-schemes."""

import numpy as np
import pytest

import wekalike as wk

IRIS = wk.dataset("iris")
GRID = (
    "GridSearch -E ACC -x-property {}minNumObj -x-expression I -x-min 2 -x-max 62 -x-step 60 "
    "-y-property {}confidenceFactor -y-expression I/20 -y-min 4 -y-max 5 -W J48"
)


@pytest.mark.parametrize(
    ("line", "cure"),
    [
        ("NaiveBayesSimple -t ionosphere", "Use NaiveBayes"),
        ("Prism -t iris", "Discretize"),
        ("ADTree -t iris", "Put it in a MultiClassClassifier"),
        ("GridSearch -t iris -W J48", "Add -E ACC"),
        ("GridSearch -t iris -E ACC -x-property depth -W J48", "confidenceFactor"),
        ("GridSearch -t cpu -x-step 4", "a whole number of -x-step"),
        ("SerializedClassifier -t iris", "-model"),
    ],
)
def test_refusals(refusal, line, cure):
    assert cure in refusal(line)


@pytest.mark.parametrize("start", ["", "classifier."])
def test_a_grid_takes_the_names_of_both_wekas(start):
    """Leaves of 62 rows cannot tell three classes of 50 apart."""
    fitted = wk.parse(GRID.format(start, start)).fit(IRIS)
    assert fitted.model.member.scheme.min_num_obj == 2


def test_a_saved_model_is_not_trained_again(tmp_path):
    tree = wk.parse("J48").fit(IRIS)
    wk.save(tree, tmp_path / "tree.model")
    scheme = wk.parse("SerializedClassifier").replace(model_file=str(tmp_path / "tree.model"))
    fitted = scheme.fit(IRIS.take(range(5)))
    np.testing.assert_array_equal(fitted.distribution(IRIS), tree.distribution(IRIS))


def test_prism_is_exact_on_rows_that_do_not_contradict_each_other():
    data = wk.dataset("contact-lenses")
    np.testing.assert_array_equal(wk.parse("Prism").fit(data).predict(data), data.class_codes)


def test_a_grid_without_a_limit_does_not_follow_an_idle_option_for_ever():
    scheme = wk.parse(
        "GridSearch -E ACC -extend-grid -max-grid-extensions -1 -x-property batchSize "
        "-x-expression I -x-min 1 -x-max 2 -y-property minBucketSize -y-expression 6+90*abs(I) "
        "-y-min -1 -y-max 1 -W OneR"
    )
    with pytest.warns(UserWarning, match="gained nothing"):
        model = scheme.fit(IRIS.select([3, 4])).model
    assert (model.extensions, model.values[1]) == (20, 6)
