import math

import numpy as np
import pytest

import wekalike as wk
from wekalike.clusterers import FarthestFirst, FilteredClusterer, SimpleKMeans


def numbers(*columns):
    attributes = tuple(wk.Attribute(f"x{j}") for j in range(len(columns)))
    return wk.Instances(wk.Header("numbers", attributes), np.array(columns, dtype=float).T)


def test_results_are_plain_values():
    data = numbers([0, 1, 9, 10])
    fitted = SimpleKMeans().fit(data)
    assert fitted.model.centres[fitted.assign(data), 0].tolist() == [0.5, 0.5, 9.5, 9.5]
    assert fitted.model.error == pytest.approx(4 * 0.05**2)
    assert fitted.evaluate(data).sizes.tolist() == [2, 2]
    with pytest.raises(wk.DataError, match="nominal class"):
        _ = fitted.evaluate(data).incorrect


def test_the_class_is_left_out_and_later_data_may_lack_it():
    iris = wk.dataset("iris")
    fitted = SimpleKMeans(num_clusters=3).fit(iris)
    evaluation = fitted.evaluate(iris)
    assert evaluation.incorrect == 17  # Weka's
    assert evaluation.labels == ["Iris-versicolor", "Iris-setosa", "Iris-virginica"]
    assert np.array_equal(fitted.assign(iris.select(range(4))), evaluation.clusters)


def test_a_row_midway_between_centres_goes_to_the_first():
    for seed in range(4):
        fitted = SimpleKMeans(seed=seed).fit(numbers([0, 0, 4, 4]))
        assert fitted.assign(numbers([2])).tolist() == [0]


@pytest.mark.filterwarnings("error::RuntimeWarning", "ignore::wekalike.WekalikeWarning")
@pytest.mark.parametrize(
    "spec",
    [
        "SimpleKMeans -V",
        "SimpleKMeans -M -V -init 1",
        "SimpleKMeans -M -init 3 -A ManhattanDistance",
        "FarthestFirst",
        "FilteredClusterer",
    ],
)
def test_one_row_constant_and_empty_columns_and_a_model_file(spec, tmp_path):
    data = numbers([1, 1, 1, 1], [math.nan] * 4, [0, 0, 7, 7])
    scheme = wk.parse(spec, wk.Clusterer)
    assert wk.parse(str(scheme)) == scheme
    assert scheme.fit(data.take([0])).assign(data).tolist() == [0] * 4
    fitted = scheme.fit(data)
    assert fitted.assign(data.take([])).shape == (0,)
    wk.save(fitted, tmp_path / "m")
    loaded = wk.load(tmp_path / "m", wk.FittedClusterer)
    assert str(loaded) == str(fitted)
    assert np.array_equal(loaded.assign(data), fitted.assign(data))


def test_too_few_different_rows_give_fewer_clusters_and_a_warning():
    with pytest.warns(wk.WekalikeWarning, match="found 2 clusters, not 5"):
        assert SimpleKMeans(num_clusters=5).fit(numbers([1, 1, 2])).num_clusters == 2


def test_infinite_values_are_refused():
    with pytest.raises(wk.DataError, match="'x0', whose values are infinite"):
        FarthestFirst().fit(numbers([1, math.inf]))


def test_rows_that_a_filter_drops_are_unclustered():
    data = numbers([1, 2, 8, 9])
    scheme = FilteredClusterer(filter="RemoveWithValues -C 1 -S 5")
    evaluation = scheme.fit(data).evaluate(data)
    assert evaluation.clusters[:2].tolist() == [-1, -1]
    assert "Unclustered Instances : 2" in str(evaluation)


class SignModel(wk.ClusterModel):
    count: int

    def num_clusters(self):
        return self.count

    def assign(self, data):
        return data.column(0) > 0


class Sign(wk.Clusterer):
    count: int = wk.option("-N", "The number of clusters that it claims.", default=2)

    def build(self, data):
        return SignModel(self.count)


def test_a_plugin_needs_only_build_and_its_faults_are_named():
    data = numbers([-1, 3, 4])
    assert Sign().fit(data).evaluate(data).sizes.tolist() == [1, 2]
    with pytest.raises(wk.WekalikeError, match="fault in the scheme"):
        Sign(count=1).fit(data).assign(data)


def test_a_saved_model_is_compared_with_the_classes_of_a_test_file(cli, refusal):
    cli("SimpleKMeans -t iris -N 3 -c last -d k.model")
    assert "instances :\t17.0" in cli("SimpleKMeans -l k.model -T iris -c last").out
    assert "does not fit" in refusal("SimpleKMeans -l k.model -T glass")
    assert "keeps its own options" in refusal("SimpleKMeans -l k.model -T iris -N 4")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("", "Give a training file"),
        ("-l k.model", "Add -T"),
        ("-l k.model -t iris", "with -T, not -t"),
        ("-t iris -N 0", "at least 1"),
        ("-t iris -c 1", "nominal class"),
        ("-t iris -T glass", "does not fit"),
        ("-t iris -p 9", "no attribute 9"),
        ("-t iris -A ChebyshevDistance", "Use EuclideanDistance or ManhattanDistance"),
    ],
)
def test_refusals(refusal, line, message):
    assert message in refusal("SimpleKMeans " + line)


def test_a_dendrogram_has_each_row_and_the_heights_of_the_merges(cli, tmp_path):
    fitted = wk.parse('HierarchicalClusterer -A "EuclideanDistance -D"').fit(numbers([0, 1, 10]))
    assert sorted(fitted.diagram().heights) == [0, 0, 0, 1, 9]
    assert cli("HierarchicalClusterer -t weather.numeric -c last --plot tree.svg").status == 0
    assert "Cluster 1" in (tmp_path / "tree.svg").read_text(encoding="utf-8")


def test_a_filtered_clusterer_passes_on_soft_memberships():
    data, inner = wk.read("iris").with_class(-1), "EM -N 3 -K 1"
    alone = wk.parse(inner).fit(data).distribution(data)
    wrapped = wk.parse("FilteredClusterer").replace(clusterer=wk.parse(inner)).fit(data)
    assert ((alone > 0.1) & (alone < 0.9)).any()
    assert wrapped.distribution(data).tolist() == alone.tolist()
