import itertools

import numpy as np
import pytest

import wekalike as wk
from wekalike.associations import Apriori, best_rules, item_sets


def baskets(values):
    attributes = tuple(wk.Attribute.nominal(f"a{j}", "012") for j in range(values.shape[1]))
    return wk.Instances(wk.Header("baskets", attributes), values)


def test_a_rule_is_plain_values():
    rule = Apriori().fit(wk.dataset("weather.nominal")).rules[0]
    assert (rule.premise, rule.consequence) == ((("outlook", "overcast"),), (("play", "yes"),))
    assert (rule.support, rule.confidence) == (4 / 14, 1)
    assert rule.lift == pytest.approx(14 / 9)
    assert rule.leverage == pytest.approx(4 / 14 - 4 * 9 / 14**2)


@pytest.mark.parametrize("metric", ["confidence", "lift", "leverage", "conviction"])
def test_the_best_rules_are_those_of_a_full_count_whatever_the_piece_size(metric, monkeypatch):
    values = np.random.default_rng(3).choice([0, 0, 0, 1, np.nan], (70, 5))
    found = []
    for sides in itertools.product([None, *itertools.product((0, 1), "pc")], repeat=5):
        premise, consequence = (
            [values[:, j] == side[0] for j, side in enumerate(sides) if side and side[1] == name]
            for name in "pc"
        )
        if premise and consequence:
            counts = [int(np.all(each, 0).sum()) for each in (premise, consequence)]
            if (both := int(np.all(premise + consequence, 0).sum())) >= 7:
                found.append((getattr(wk.AssociationRule((), (), *counts, both, 70), metric), both))
    scheme = Apriori(num_rules=40, metric_type=metric, min_metric=0, delta=0.9)
    whole = scheme.fit(baskets(values))
    assert [(getattr(r, metric), r.count) for r in whole.rules] == sorted(found, reverse=True)[:40]
    monkeypatch.setattr(item_sets, "PIECE", 4)
    monkeypatch.setattr(best_rules, "PIECE", 4)
    assert str(scheme.fit(baskets(values))) == str(whole)


def test_class_rules_predict_the_class_that_is_set():
    rules = Apriori(car=True).fit(wk.dataset("weather.nominal").with_class("humidity")).rules
    assert {rule.consequence[0][0] for rule in rules} == {"humidity"}


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("car", [False, True])
def test_data_without_values_has_no_rules(car):
    fitted = Apriori(car=car).fit(baskets(np.full((3, 2), np.nan)))
    assert fitted.rules == ()
    assert "No large itemsets" in str(fitted)


def test_options_parse_back():
    assert wk.parse(str(Apriori(metric_type="lift"))) == Apriori(metric_type="lift")
    assert "-T 2 -C 0.1 " in str(Apriori().replace(metric_type="leverage"))


def test_saved_rules_open_again(cli):
    printed = cli("Apriori -t weather.nominal -I --save rules.model").out
    assert printed.startswith(str(wk.load("rules.model", wk.FittedAssociator)))


@pytest.mark.parametrize("variable", ["WEKALIKE_MAX_ITEM_SETS", "WEKALIKE_MAX_CANDIDATE_RULES"])
def test_a_search_that_explodes_is_refused(variable, monkeypatch):
    monkeypatch.setenv(variable, "500")
    with pytest.raises(wk.WekalikeError, match=variable):
        Apriori(metric_type="lift").fit(baskets(np.zeros((4, 12))))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("", "Give the data with -t"),
        ("-t iris", "numeric attribute 'sepallength'. Use the filter Discretize first."),
        ("-t vote -A -T 1", "by confidence alone"),
        ("-t vote -A -c 40", "no attribute 40"),
        ("-t vote -C 90", "0.9 for 90%"),
        ("-t vote -D 0", "at least"),
        ("-t vote -M 10", "at most 1"),
        ("-t vote -B ,", "two characters"),
    ],
)
def test_refusals(refusal, line, message):
    assert message in refusal("Apriori " + line)
