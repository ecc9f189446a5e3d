"""LibSVM and LibLINEAR answer as their libraries do when these are called directly."""

import numpy as np
import pytest

import wekalike as wk

svm = pytest.importorskip("libsvm.svmutil")
linear = pytest.importorskip("liblinear.liblinearutil")


def arrays(name):
    """A set whose inputs are all numbers, in a mixed order, and scaled as by -Z."""
    data = wk.dataset(name)
    data = data.take(np.random.default_rng(1).permutation(len(data))[:150])
    data = wk.parse("Normalize").fit(data)[1]
    return data, data.without_class().values.tolist(), data.class_values.tolist()


@pytest.mark.parametrize(
    ("name", "ours", "theirs"),
    [
        ("iris", "", ""),
        ("glass", "-C 100 -G 2", "-c 100 -g 2"),
        ("glass", "-K 1 -D 2 -R 1 -C 10 -H", "-t 1 -d 2 -r 1 -c 10 -h 0"),
        ("diabetes", '-K 0 -W "1 4"', "-t 0 -w1 4"),
        ("diabetes", "-K 3 -C 30", "-t 3 -c 30"),
        ("ionosphere", "-S 1 -N 0.3", "-s 1 -n 0.3"),
        ("cpu", "-S 3 -C 100 -P 2", "-s 3 -c 100 -p 2"),
        ("cpu", "-S 4 -C 100 -N 0.2", "-s 4 -c 100 -n 0.2"),
    ],
)
def test_libsvm(name, ours, theirs):
    data, x, y = arrays(name)
    expected = svm.svm_predict(y, x, svm.svm_train(y, x, f"-q {theirs}"), "-q")[0]
    np.testing.assert_allclose(wk.parse(f"LibSVM {ours}").fit(data).predict(data), expected)


@pytest.mark.parametrize("solver", [0, 1, 2, 3, 4, 5, 6, 7, 11, 12, 13])
def test_liblinear(solver):
    """The solvers that shuffle agree only to their tolerance."""
    data, x, y = arrays("cpu" if solver > 10 else "iris")
    model = linear.train(y, x, f"-q -s {solver} -c 2 -B 1 -e 1e-6")
    ours = wk.parse(f"LibLINEAR -S {solver} -C 2 -E 1e-6").fit(data).predict(data)
    np.testing.assert_allclose(ours, linear.predict(y, x, model, "-q")[0], atol=0.01)


@pytest.mark.parametrize("name", ["glass", "diabetes"])
def test_liblinears_probabilities(name):
    data, x, y = arrays(name)
    model = linear.train(y, x, "-q -s 0 -e 0.001 -w0 3")
    ours = wk.parse('LibLINEAR -S 0 -P -B -1 -W "3"').fit(data).distribution(data)
    expected = linear.predict(y, x, model, "-q -b 1")[2]
    np.testing.assert_allclose(ours[:, model.get_labels()], expected)


@pytest.mark.parametrize(
    ("line", "cure"),
    [
        ("LibSVM -S 1 -N 0.9 -t diabetes", "Lower -N"),
        ("LibSVM -S 2 -t iris", "RemoveWithValues -H"),
        ('LibSVM -W "1 2 3" -t diabetes', "has 2 classes"),
        ('LibSVM -W "1 x" -t diabetes', "numbers above 0"),
        ("LibLINEAR -P -t iris", "Add -S 0, 6 or 7"),
        ("LibLINEAR -I 5 -t iris", "Leave out -I"),
    ],
)
def test_refusals(refusal, line, cure):
    assert cure in refusal(line)
