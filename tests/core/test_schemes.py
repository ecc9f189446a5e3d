import dataclasses
import itertools
import pickle
import sys
import threading
import time

import numpy as np
import pytest

import wekalike as wk
from wekalike.core import parallel
from wekalike.core.parallel import available_cores, parallel_map
from wekalike.core.words import join_options, split_options


class Toy(wk.Scheme, name="test.Toy"):
    size: int = wk.option("-N", "A size.", default=3, min=1, max=9)
    rate: float = wk.option("-R", "A rate.", default=0.5)
    pruned: bool = wk.option("-U", "Do not prune.", default=True)
    mode: str = wk.option("-M", "A mode.", default="fast", choices={"0": "fast", "1": "slow"})
    tags: tuple[str, ...] = wk.option("--tag", "A tag.", default=())


def test_one_declaration_parses_and_prints():
    toy = Toy.from_args(["--tag=a b", "-U", "-R", "1e-4", "-M", "1", "--tag", "c"])
    assert toy == Toy(rate=0.0001, pruned=False, mode="slow", tags=("a b", "c"))
    assert str(toy) == 'test.Toy -N 3 -R 1.0E-4 -U -M 1 --tag "a b" --tag c'
    assert repr(toy.replace(tags=(), pruned=True)) == "Toy(rate=0.0001, mode='slow')"


@dataclasses.dataclass(frozen=True)
class Note:
    text: str


class Learnt(wk.Record):
    size: int = 3


class Noted(Learnt, Note):
    pass


@pytest.mark.parametrize("thing", [Toy(), Learnt(), Noted("a")])
def test_schemes_and_records_cannot_be_changed(thing):
    for each in (thing, pickle.loads(pickle.dumps(thing)), dataclasses.replace(thing)):
        for name in ("size", "name", "new"):
            with pytest.raises(dataclasses.FrozenInstanceError):
                setattr(each, name, 4)
        with pytest.raises(dataclasses.FrozenInstanceError):
            del each.size
        assert each.size == 3


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ("-N 0", r"-N \(size\) must be at least 1"),
        ("-N 2.5", "must be a whole number"),
        ("-M 7", r"one of 0 \(fast\), 1 \(slow\)"),
        ("-N", "needs a value"),
        ("-N 2 -N 3", "-N twice"),
        ("-u", "no option -u. Did you mean -U"),
        ("stray", "does not expect the word 'stray'"),
        ("-- -N 2", "no nested scheme"),
    ],
)
def test_bad_options_say_what_is_wrong(args, message):
    with pytest.raises(wk.OptionError, match=message):
        Toy.from_args(args.split())


def test_python_values_are_checked_too():
    with pytest.raises(wk.OptionError, match="at most 9"):
        Toy(size=10)
    with pytest.raises(wk.OptionError, match=r"no option 'sise'\. Did you mean size"):
        Toy().replace(sise=2)


def test_quoting_nests():
    inner = join_options(["Remove", "-R", "a b"])
    outer = join_options(["-F", inner, ""])
    assert outer == r'-F "Remove -R \"a b\"" ""'
    assert split_options(split_options(outer)[1]) == ["Remove", "-R", "a b"]


def test_a_name_is_any_unique_ending():
    assert wk.parse("bayes.NaiveBayes -K") == wk.parse("weka.classifiers.bayes.NaiveBayes -K")
    with pytest.raises(wk.OptionError, match=r"(?s)ambiguous.*\.supervised.*\.unsupervised"):
        wk.parse("Discretize")
    with pytest.raises(wk.OptionError, match="Did you mean NaiveBayes"):
        wk.parse("NaveBayes")
    with pytest.raises(wk.OptionError, match="is a filter, but a classifier is needed"):
        wk.parse("Vote -B ReplaceMissingValues")


def test_deep_nesting_is_refused():
    with pytest.raises(wk.WekalikeError, match="WEKALIKE_MAX_OPTION_DEPTH"):
        wk.parse("FilteredClassifier" + " -W FilteredClassifier --" * 5000)


def test_parallel_results_keep_their_order_and_the_first_error_wins():
    def slow_square(n):
        time.sleep(0.02 * (6 - n))
        return n * n

    assert parallel_map(slow_square, range(6)) == [0, 1, 4, 9, 16, 25]
    threads = threading.active_count()
    with pytest.raises(KeyError, match="0"):
        parallel_map(lambda n: {}[slow_square(n)], range(6))
    assert threading.active_count() == threads


@pytest.mark.skipif(sys.platform != "linux" or available_cores() < 2, reason="counts no waits")
def test_a_helper_that_keeps_waiting_leaves_the_rest_to_the_others(monkeypatch):
    # Each look at the clock finds a second gone, and a million more waits.
    ticks = itertools.count()
    monkeypatch.setattr(parallel, "_usage", lambda: (tick := next(ticks), tick * 10**6))
    monkeypatch.setattr(parallel, "_HEAD_START", 0)

    def thread(n):
        time.sleep(0.02)
        return threading.current_thread()

    threads = parallel_map(thread, range(8), at_once=2)
    assert threads.count(threading.current_thread()) == 7


def test_parallel_work_can_be_held_to_one_item_at_a_time():
    def thread(n):
        time.sleep(0.03)
        return threading.current_thread()

    assert set(parallel_map(thread, range(5), at_once=1)) == {threading.current_thread()}


class Peeking(wk.Model):
    def distribution(self, data):
        return 1.0 * (data.class_values[:, None] == np.arange(data.header.num_classes))


class Cheat(wk.Classifier, name="test.Cheat"):
    def build(self, data):
        return Peeking()


def test_a_model_never_sees_the_class_of_a_test_row():
    assert wk.cross_validate(Cheat(), wk.dataset("iris"), folds=2).unclassified == 150


class Learned(wk.Model):
    shares: np.ndarray
    table: np.ndarray


def test_a_model_without_its_own_text_shows_its_small_arrays():
    text = Learned(np.array([0.25, 0.75]), np.zeros((3, 4))).describe(None)
    assert text == "Learned(shares=[0.25 0.75], table=<array 3x4>)"
