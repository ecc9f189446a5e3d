import re
import shlex
import time

import numpy as np
import pytest
from sklearn import metrics

import wekalike as wk
from wekalike.evaluation.measures import find_measure
from wekalike.experiment.race import Race
from wekalike.report.curves import curves_figure
from wekalike.runs import advise, recipes


@pytest.fixture
def few_recipes(monkeypatch):
    """Keep only the quick recipes."""
    whole = recipes.recipes
    quick = (recipes.NOTHING, "SMOTE", "undersampling", "cost weights", "anomaly detector")
    monkeypatch.setattr(
        advise, "recipes", lambda *given: {k: v for k, v in whole(*given).items() if k in quick}
    )


def winner(text):
    return text.split("command line:\n  wekalike ")[1].splitlines()[0]


def test_metrics_adds_a_column_for_each_class_after_wekas_report(cli):
    plain, more = (
        cli(f"NaiveBayes -t diabetes -o -v {flag}").out for flag in ("", "--metrics all")
    )
    assert "=== Measures" not in plain
    # Weka's confusion matrix is 422 78 / 104 164.
    assert re.search(rf"\nnpv +{164 / 242:.4f} +{422 / 526:.4f}  high", more)


def test_metrics_is_checked_before_the_run(refusal):
    assert "Did you mean f1" in refusal("ZeroR -t iris --metrics auc,f_1")
    assert "nominal class" in refusal("ZeroR -t cpu --metrics all")


@pytest.mark.parametrize(
    "sampler",
    [
        "SMOTE -P 150 -K 3 -S -2",
        "supervised.instance.Resample -B 1",
        "ADASYN --ratio 0.9",
        "Augment",
    ],
)
def test_an_oversampled_file_gets_the_honest_command(cli, sampler):
    cli(f"{sampler} -i labor -c last -o grown.arff")
    cli("Randomize -i grown.arff -o mixed.arff")
    honest = wk.parse(f'FilteredClassifier -F "{sampler}" -W NaiveBayes -- -K')
    for line in (
        "NaiveBayes -K -t mixed.arff",
        "experiment grown.arff -B 'NaiveBayes -K' --runs 1",
    ):
        words = shlex.split(cli(line).err.split("\n  wekalike ")[1].splitlines()[0])
        assert words[1:3] == ["-t", "ORIGINAL.arff"]
        assert wk.parse([words[0], *words[3:]]) == honest
    assert not cli("NaiveBayes -t grown.arff -T labor").err


@pytest.mark.parametrize(
    "sampler", ["TomekLinks", "supervised.instance.Resample -no-replacement -Z 80", "ClassBalancer"]
)
def test_a_file_without_copies_gets_no_warning(cli, sampler):
    cli(f"{sampler} -i labor -c last -o thinned.arff")
    assert cli("NaiveBayes -t thinned.arff")[::2] == (0, "")


def test_curves_tabulates_thresholds_and_draws_four_panels(cli, tmp_path):
    out = cli("curves diabetes -B '$nb$=NaiveBayes' -B OneR --folds 3 --costs 1:4 --plot c.svg").out
    result = wk.cross_validate("NaiveBayes", wk.dataset("diabetes"), 3)
    truth, said = result.actual == 1, result.distribution[:, 1] >= 0.3
    row = next(line for line in out.splitlines() if line.strip().startswith("0.3000")).split()
    cost = ((said & ~truth).sum() + 4 * (truth & ~said).sum()) / 768
    expected = metrics.precision_score(truth, said), metrics.recall_score(truth, said), cost
    assert [float(row[i]) for i in (1, 2, 5)] == pytest.approx(expected, abs=5e-5)
    picture = (tmp_path / "c.svg").read_text(encoding="utf-8")
    for text in ("ROC", "Precision-recall", "Cost curve", "Reliability", "$nb$", "OneR"):
        assert f">{text}<" in picture


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("curves cpu -B ZeroR", "labels are needed"),
        ("curves iris -B ZeroR --costs 5", "FP:FN"),
        ("curves iris -B ZeroR --plot c.gif", ".svg"),
        ("curves glass -B ZeroR --positive 4", "no row has the class"),
        ("imbalance iris --goal f_one", "no measure"),
        ("imbalance iris --positive rose", "no class label"),
    ],
)
def test_bad_requests_are_refused(refusal, line, message):
    assert message in refusal(line)


@pytest.mark.usefixtures("few_recipes")
def test_imbalance_ranks_marks_and_saves_what_its_command_line_builds(cli, tmp_path):
    result = cli(
        "imbalance diabetes --goal cost=1:10 -B NaiveBayes --runs 1 --jobs 1 --save a.model"
    )
    assert "34.9%" in result.out
    assert re.search(r"\n1  cost weights +[\d.]+ +[\d.]+  v ", result.out)
    assert re.search(r"anomaly detector +[\d.]+ +[\d.]+  \* ", result.out)
    assert "optimistic" in result.out
    assert "Nothing beats" not in result.out
    assert cli(f"{winner(result.out)} -no-cv -d b.model").status == 0
    first, second = (wk.load(tmp_path / name) for name in ("a.model", "b.model"))
    data = wk.dataset("diabetes")
    assert np.array_equal(first.distribution(data), second.distribution(data))


@pytest.mark.usefixtures("few_recipes")
def test_imbalance_says_when_nothing_helps_and_sets_the_threshold_of_a_ranking_goal(cli):
    out = cli("imbalance iris --goal recall@fpr=0.1 -B NaiveBayes --runs 1 --jobs 1").out
    assert "Nothing beats doing nothing: the plain classifier has the best mean" in out
    assert re.match(r"\S+ThresholdSelector .*--metric recall@fpr=0.1 .*NaiveBayes$", winner(out))


@pytest.mark.parametrize("goal", ["f1", "auc", "cost=1:10"])
def test_every_recipe_prints_a_command_that_reads_back(goal):
    data = wk.dataset("glass")
    candidates = recipes.recipes(wk.parse("J48"), data, 5, find_measure(goal))
    assert len(candidates) == (23 if goal == "auc" else 24)
    assert all(wk.parse(str(scheme)) == scheme for scheme in candidates.values())


def test_imbalance_runs_every_recipe_and_lowers_the_folds_for_a_tiny_class(cli, tmp_path):
    wk.write(wk.dataset("contact-lenses").take(range(11)), tmp_path / "few.arff")
    result = cli("imbalance few.arff -B J48 --runs 1 --jobs 1")
    assert "only 2 folds" in result.err
    assert re.findall(r"\d  (\w+) .* failed", result.out) == ["SMOTE"]
    assert re.search(r"RareClassBlend +\d", result.out)


def test_the_race_drops_those_behind_and_agrees_with_an_experiment_on_the_rest():
    schemes = ["ZeroR", "NaiveBayes", *(f"OneR -B {size}" for size in range(1, 11))]
    given = {str(number): spec for number, spec in enumerate(schemes)}, ["diabetes"]
    whole = wk.Experiment(*given, runs=2, folds=4).run(jobs=1).compare("f1").scores[0]
    results, tested = Race(*given, runs=2, folds=4).run_for(find_measure("f1"), 1)
    assert sorted(tested.values()) == [3] * 5 + [4] * 2 + [8] * 5
    behind = 1 + np.argsort(-whole[:3, 1:].mean(axis=0), kind="stable")[6:]
    assert {name for name, folds in tested.items() if folds == 3} == set(map(str, behind))
    assert np.array_equal(results.scores("f1", "1"), whole[:, 1])


class Endless(wk.Classifier, name="test.Endless"):
    """Never ends unless it is stopped."""

    def build(self, data):
        while True:
            time.sleep(0.01)
            wk.checkpoint()


def test_time_stops_a_recipe_and_ranks_those_that_ended(cli, monkeypatch):
    schemes = {recipes.NOTHING: wk.parse("ZeroR"), "rule": wk.parse("OneR"), "slow": Endless()}
    monkeypatch.setattr(advise, "recipes", lambda *given: schemes)
    out = cli("imbalance diabetes --time 2 --jobs 1").out
    assert "--time ran out after 1 of the 10 folds. Not tried: slow." in out
    assert "OneR" in winner(out)
    with pytest.raises(wk.OptionError, match="Raise --time"):
        Race([Endless()], ["iris"]).run_for(find_measure("f1"), 1, seconds=0.05)


def spreadsheet(path, codes=("0", "1")):
    rows = (f"C{i},{i + 1},{i % 7 + 5 * (i % 5 == 4)},{codes[i % 5 == 4]}\n" for i in range(40))
    path.write_text("id,number,amount,fraud\n" + "".join(rows))


@pytest.mark.usefixtures("few_recipes")
@pytest.mark.parametrize("codes", [("0", "1"), ("1", "-1"), ("0", "2b")])
def test_a_class_of_codes_goes_from_a_spreadsheet_to_predictions(cli, tmp_path, codes):
    spreadsheet(tmp_path / "a b.csv", codes)
    result = cli("imbalance 'a b.csv' -B NaiveBayes --runs 1 --folds 2 --jobs 1 --save a.model")
    assert f"4.0 other rows for each '{codes[1]}'" in result.out
    assert re.findall(r"column '(\w+)' seems only to identify", result.err) == ["id", "number"]
    first, second, _ = re.findall(r"\n  wekalike (.*)", result.out)
    assert cli(first).status == cli(f"{second} -no-cv -d b.model").status == 0
    saved, rebuilt = (cli(f"predict {name}.model 'a b.csv'").out for name in "ab")
    assert saved == rebuilt
    assert f"probability_{codes[1]}" in saved


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--save ./a.csv", "would replace a.csv"),
        ("--save nowhere/a.model", "no folder"),
        ("--goal cost=0:1", "costs of --goal"),
        ("-c number", "numeric with 40 values"),
    ],
)
def test_imbalance_refuses_before_it_starts(refusal, tmp_path, flags, message):
    spreadsheet(tmp_path / "a.csv")
    assert message in refusal(f"imbalance a.csv {flags}")


@pytest.mark.usefixtures("few_recipes")
def test_imbalance_gives_no_verdict_if_doing_nothing_fails(cli):
    result = cli("imbalance labor -B CostSensitiveClassifier --runs 1 --folds 2 --jobs 1")
    assert (result.status, result.out) == (1, "")
    assert "has no costs" in result.err


@pytest.mark.parametrize(
    ("goal", "rows"), [("recall", ["every"]), ("fpr", ["no"]), ("f1", []), ("dor", [])]
)
def test_imbalance_warns_of_a_goal_that_blind_guessing_wins(cli, goal, rows):
    assert re.findall(r"Flagging (\w+) row", cli(f"imbalance cpu --goal {goal}").err) == rows


def test_curves_explains_its_labels_and_keeps_long_ones_in_the_picture(cli):
    out = cli("curves labor -B J48 -B 'J48 -U' -x 2").out
    assert "J48#2: weka.classifiers.trees.J48 -U" in out
    result = wk.cross_validate("ZeroR", wk.dataset("labor"), 2)
    figure = curves_figure({f"SMOTE and RANDOM FOREST number {i}": result for i in range(4)}, 0)
    assert figure.legends[0].get_window_extent().width < figure.bbox.width
