"""A run gives Python what it gives the command line, and keeps its warnings to itself."""

import re
import shlex
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import wekalike as wk
from wekalike import runs
from wekalike.core import registry

TRAIN = "size,colour,kind\n" + "1,red,a\n2,red,a\n8,blue,b\n9,blue,b\n" * 3
TEST = "size,colour,kind\n9,blue,b\n1,red,a\n"

PAIRS = {
    "J48 -t iris -x 3 -M 5": lambda: runs.ClassifyRun(scheme="J48 -M 5", train="iris", folds=3),
    "J48 -t train.csv -T test.csv": lambda: runs.ClassifyRun(
        scheme=wk.parse("J48"), train=wk.read("train.csv"), test=wk.read("test.csv")
    ),
    "SimpleKMeans -t iris -c last -N 3": lambda: runs.ClusterRun(
        scheme="SimpleKMeans -N 3", train="iris", class_index="last"
    ),
    "Apriori -t weather.nominal": lambda: runs.AssociateRun(
        scheme="Apriori", train="weather.nominal"
    ),
    "InfoGainAttributeEval -i iris -x 3": lambda: runs.SelectRun(
        scheme="InfoGainAttributeEval", input="iris", folds=3
    ),
    "Standardize -i cpu": lambda: runs.FilterRun(scheme="Standardize", input="cpu"),
    "experiment iris -B ZeroR -B OneR --runs 1": lambda: runs.ExperimentRun(
        datasets=["iris"], schemes=("ZeroR", "OneR"), runs=1
    ),
    "imbalance train.csv -B OneR --runs 1 --folds 2": lambda: runs.AdviseRun(
        file="train.csv", base="OneR", runs=1, folds=2
    ),
}


def timeless(text):
    return re.sub(r"(Time taken|Elapsed time).*", "", text)


@pytest.fixture
def files(cli):
    Path("train.csv").write_text(TRAIN)
    Path("test.csv").write_text(TEST)


@pytest.mark.parametrize("line", PAIRS)
def test_python_and_the_command_line_give_the_same_text(cli, files, line):
    result = PAIRS[line]().execute(wk.Monitor())
    assert timeless(result.text()) == timeless(cli(line).out) != ""


@pytest.mark.parametrize("line", [line for line in PAIRS if ".csv" not in line])
def test_a_result_gives_its_command_its_python_and_its_page(cli, line):
    result = PAIRS[line]().execute()
    text = timeless(result.text())
    assert timeless(cli("", *shlex.split(result.command())[1:]).out) == text
    again = eval(result.run.python(), {name: getattr(runs, name) for name in runs.__all__})
    assert timeless(again.execute().text()) == text
    assert result.page().startswith("<!DOCTYPE html>")


def test_evaluate_takes_a_csv_file_whose_labels_come_in_another_order(files):
    train, test = wk.read("train.csv", "last"), wk.read("test.csv", "last")
    assert test.header.class_attribute.labels == ("b", "a")
    evaluation = wk.evaluate(wk.parse("J48").fit(train), test, train)
    assert evaluation.confusion_matrix.tolist() == [[1, 0], [0, 1]]


class Constant(wk.Model):
    def distribution(self, data):
        return np.full((len(data), data.header.num_classes), 1 / data.header.num_classes)


class Grumbler(wk.Classifier, name="test.Grumbler"):
    complaint: str = wk.option("-A", "What to warn of.", default="")

    def build(self, data):
        wk.warn(self.complaint)
        time.sleep(0.01)
        return Constant()


def test_two_runs_in_two_threads_keep_their_own_warnings():
    def warnings_of(complaint):
        run = runs.ClassifyRun(scheme=Grumbler(complaint=complaint), train="iris")
        return run.execute(wk.Monitor()).warnings

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(warnings_of, ["one", "two"])) == [("one",), ("two",)]


@pytest.mark.parametrize("scheme", ["MultilayerPerceptron -N 9000000", "Bagging -I 900000"])
def test_a_long_cross_validation_stops_within_a_second(scheme):
    started = threading.Event()
    monitor = wk.Monitor(on_progress=lambda progress: started.set())
    run = runs.ClassifyRun(scheme=scheme, train="diabetes", no_model=True, no_training_figures=True)
    with ThreadPoolExecutor(1) as pool:
        job = pool.submit(run.execute, monitor)
        assert started.wait(60)
        time.sleep(0.1)
        # Processor time, which a busy machine does not stretch.
        asked = time.process_time()
        monitor.cancel()
        with pytest.raises(wk.Cancelled):
            job.result(60)
    assert time.process_time() - asked < 1


@pytest.mark.parametrize(
    "search",
    [
        "local.SimulatedAnnealing -- -U 200000",
        "local.TabuSearch -- -U 200000",
        "local.GeneticSearch -- -M -U 2000",
    ],
)
def test_a_long_search_for_a_network_can_be_stopped(search):
    scheme, monitor = wk.parse(f"BayesNet -Q {search}"), wk.Monitor()
    data = wk.read("weather.nominal").with_class(-1)
    monitor.cancel()
    with pytest.raises(wk.Cancelled), monitor.watching():
        scheme.search_algorithm.search(data, scheme.estimator)


PLUGIN = '''
import wekalike as wk
from wekalike.runs import SchemeRun, TextResult

class CountRun(SchemeRun):
    """Count something."""
    data: str = wk.option("-t", "The data to count in.", default="iris", file="read")
    output: str | None = wk.option("-o", "Where to write.", default=None, file="write")

    def compute(self):
        wk.report_progress("Counting")
        return TextResult(self, [f"{self.configured.count(wk.read(self.data))}\\n"])

class Counter(wk.Scheme, kind=wk.Kind("counter", run=CountRun)):
    pass

class Rows(Counter, name="acme.Rows"):
    """Count the rows."""
    times: int = wk.option("-N", "A factor.", default=1)

    def count(self, data):
        return len(data) * self.times

@wk.hookimpl
def wekalike_schemes():
    return [Rows]
'''


def test_a_plugins_kind_gets_a_command_line_help_and_checks(cli, refusal, files):
    Path("counting.py").write_text(PLUGIN)
    try:
        assert cli("acme.Rows -t iris -N 2 --plugin counting.py").out == "300\n"
        assert "The data to count in." in cli("acme.Rows -h").out
        assert "would replace" in refusal("acme.Rows -t train.csv -o train.csv")
        assert cli("check acme.Rows").status == 0
    finally:
        registry.plugins.cache_clear()
