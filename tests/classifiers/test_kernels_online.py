"""What Weka's recorded output does not show: updates from Python, deviations and refusals."""

from dataclasses import replace

import numpy as np
import pytest
from weka_cases import FOLDER

import wekalike as wk
from wekalike.classifiers.functions.string_kernel import StringKernel

TEXTS, NAMED = (FOLDER / "kernels" / f"{name}.arff" for name in ("texts", "named"))


def labelled(source):
    return wk.dataset(source) if isinstance(source, str) else wk.read(source).with_class("last")


@pytest.mark.parametrize(
    ("line", "source"),
    [
        ("SGD -F 1", "diabetes"),
        ("HoeffdingTree -G 30 -H 0.5", "vote"),
        ("NaiveBayesMultinomialUpdateable", "iris"),
        ("KStar", "labor"),
        ("LWL", "labor"),
        ("SGDText -M 0 -min-coeff 0", TEXTS),
        ("NaiveBayesMultinomialText -M 0", TEXTS),
    ],
)
def test_a_stream_may_be_cut_anywhere(line, source):
    data, scheme = labelled(source), wk.parse(line)
    first, rest = data.take(np.arange(7)), data.take(np.arange(7, len(data)))
    early, whole = scheme.fit_incrementally(first), scheme.fit_incrementally(data)
    before = early.distribution(first)
    later = early.updated(rest)
    assert later.describe() == whole.describe()
    np.testing.assert_array_equal(later.distribution(first), whole.distribution(first))
    np.testing.assert_array_equal(early.distribution(first), before)


def test_gaussian_process_has_the_mean_and_deviation_of_the_textbook():
    header = wk.Header("line", (wk.Attribute("x"), wk.Attribute("y")), 1)
    fitted = wk.parse("GaussianProcesses -N 2").fit(wk.Instances(header, [[1, 1], [-1, -1]]))
    test = wk.Instances(header, [[3, np.nan]])
    # With k = (3, -3), the matrix [[2, -1], [-1, 2]] turns k into (1, -1).
    assert fitted.predict(test) == pytest.approx([2])
    assert fitted.model.deviations(test) == pytest.approx([(9 + 1 - 6) ** 0.5])


def test_string_kernel_has_the_values_of_its_paper():
    cat, car = (np.array([[ord(letter) + 1.0 for letter in word]]) for word in ("cat", "car"))
    kernel = StringKernel(subsequence_length=2)
    assert kernel.matrix(cat, car)[0, 0] == 0.5**4
    assert kernel.matrix(cat, cat)[0, 0] == 2 * 0.5**4 + 0.5**6


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2 3\n", "line 1: expected the size"),
        ("2 2\n1 0\n0\n", "line 3: expected 2 finite"),
        ("2 2\n1 0\n", "has 1 rows"),
        ("2 2\n1 0\n0 1\n", "one of the 2 rows"),
    ],
)
def test_a_faulty_kernel_matrix_is_explained(tmp_path, text, cause):
    (path := tmp_path / "k.matrix").write_text(text)
    scheme = wk.parse(["SMO", "-K", f"PrecomputedKernelMatrixKernel -M {path.as_posix()}"])
    with pytest.raises(wk.WekalikeError, match=cause):
        scheme.fit(labelled(NAMED))


@pytest.mark.parametrize(
    ("line", "source", "cause"),
    [
        ("KStar -E", "cpu", "Leave out -E"),
        ("LWL -W OneR", "iris", "WeightedInstancesHandlerWrapper"),
        ("SGD", "iris", "needs two classes"),
        ("SGD -F 2", "vote", "nominal class"),
        ('SMO -K "StringKernel -ssl 5"', TEXTS, "at least twice -ssl"),
    ],
)
def test_what_cannot_work_is_refused(line, source, cause):
    with pytest.raises(wk.WekalikeError, match=cause):
        wk.parse(line).fit(labelled(source))


@pytest.mark.parametrize("line", ["SGDText -F 1 -E 2 -normalize", "NaiveBayesMultinomialText"])
def test_a_text_model_keeps_its_stop_words(tmp_path, monkeypatch, line):
    monkeypatch.chdir(tmp_path)
    texts = wk.Attribute("text", "string", ("the cat sat", "the dog ran far"))
    header = wk.Header("pets", (texts, wk.Attribute.nominal("class", "ab")), 1)
    data = wk.Instances(header, [[0, 0], [1, 1]])
    (words := tmp_path / "words").write_text("the\n")
    (patterns := tmp_path / "patterns").write_text(".a[nt]\n")
    handler = (
        'MultiStopwords -stopwords "WordsFromFile -stopwords words" '
        '-stopwords "RegExpFromFile -stopwords patterns"'
    )
    scheme = wk.parse([*line.split(), "-M", "0", "-stopwords-handler", handler])
    fitted = scheme.fit(data)
    assert set(fitted.model.words) == {"dog", "far"}
    expected = fitted.distribution(data)
    wk.save(fitted, "text.model")

    words.write_text("dog\n")
    assert "dog" not in scheme.fit(data).model.words
    patterns.unlink()
    loaded = wk.load("text.model")
    np.testing.assert_array_equal(loaded.distribution(data), expected)
    assert set(loaded.updated(data).model.words) == {"dog", "far"}


def test_a_lazy_model_refuses_what_its_kernels_cannot_take():
    data = wk.dataset("iris")
    with pytest.raises(ValueError, match="needs a class"):
        replace(wk.parse("LWL").fit(data).model, train=data.hide_class())
    with pytest.raises(ValueError, match="one neighbour"):
        replace(wk.parse("IBk").fit(data).model, k=0)
