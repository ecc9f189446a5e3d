"""A line as it is pasted runs like the line that was meant."""

import pytest
from weka_cases import comparable

PLAIN = "weka.classifiers.bayes.NaiveBayes -K -t iris -x 2"
NESTED = 'FilteredClassifier -t iris -x 2 -F "Remove -R 1" -W NaiveBayes -- -K'


def report(cli, line):
    result = cli(line)
    assert result.status == 0, result.err
    return [row for row in comparable("", result.out) if not row.startswith("Options:")]


@pytest.mark.parametrize(
    ("meant", "pasted"),
    [
        (PLAIN, f"java -cp weka.jar -Xmx2g {PLAIN}"),
        (
            PLAIN,
            f"'C:\\Program Files\\java.exe' \u2013classpath x.jar -Dfile.encoding=UTF-8 {PLAIN}",
        ),
        (PLAIN, f"-Xmx1024m {PLAIN}"),
        (PLAIN, f"Scheme: {PLAIN}"),
        (PLAIN, f"Scheme:{PLAIN}"),
        (PLAIN, "'Scheme:       weka.classifiers.bayes.NaiveBayes -K' -t iris -x 2"),
        (PLAIN, "java weka.Run -no-scan .NaiveBayes -K -t iris -x 2"),
        (PLAIN, "NaiveBayes \u2013K \u2212t iris \u2011x 2"),
        (PLAIN, "NaiveBayes -K\u00a0-t\u00a0iris -x 2"),
        (PLAIN, f"{PLAIN} -i"),
        (PLAIN, f"$ java -mx512m -jar weka.jar {PLAIN}"),
        (PLAIN, f"Scheme : {PLAIN}"),
        (PLAIN, f"java weka.classifiers.Evaluation {PLAIN}"),
        (PLAIN, "weka.classi\ufb01ers.bayes.Naive\u00adBayes\u200b -K -t iris -x 2"),
        (PLAIN, "NaiveBayes ^ -K \\ -t iris -x '2\r'"),
        (NESTED, NESTED.replace('"Remove -R 1"', "\u201cRemove -R 1\u2033")),
        ("Remove -R 1-3 -i iris", "Remove -R 1\u20133 -i iris"),
        (
            'CfsSubsetEval -s "GreedyStepwise -B" -i iris',
            "Evaluator: CfsSubsetEval Search: GreedyStepwise -B -i iris",
        ),
        (PLAIN, f"{PLAIN} -batch-size 50"),
        (NESTED, NESTED.replace('"Remove -R 1"', "\u201cRemove \u2013R 1\u201d")),
        (NESTED, NESTED.replace('"Remove -R 1"', "\u2018Remove -R 1\u2019")),
        (NESTED, NESTED.replace(" -- ", " \u2014 ")),
        (NESTED, NESTED.replace(" -- ", " \u2013 ")),
        (NESTED, 'FilteredClassifier -F "Remove -R 1" -W NaiveBayes -- -K -t iris -x 2'),
        (NESTED, 'FilteredClassifier -t iris -x 2 -F "Remove -R 1" -W "NaiveBayes -K"'),
        (
            "BayesNet -t iris -x 2 -Q local.TAN",
            "BayesNet -Q local.TAN -- -t iris -E SimpleEstimator -- -x 2",
        ),
        ("ZeroR -t iris -x 2 -o", "ZeroR -t iris -x 2 -o -i"),
        ("Bagging -t iris -x 2 -o -W ZeroR", "Bagging -t iris -x 2 -o -num-slots 4 -W ZeroR"),
        ("SMO -t iris -x 2 -o", 'SMO -t iris -x 2 -o -K "PolyKernel -C 7"'),
    ],
)
def test_pasted_line(cli, meant, pasted):
    assert report(cli, pasted) == report(cli, meant)


def test_a_dash_or_an_apostrophe_inside_a_name_stays(cli, tmp_path):
    name = "week 1 \u2013 Anna\u2019s.arff"
    assert cli("AllFilter -i iris -o", name).status == 0
    assert (tmp_path / name).exists()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("Discretize -i iris", "weka.filters.supervised.attribute.Discretize"),
        ("supervised.attribute.Discretize -i iris", "Add -c last"),
        ("Logistic -D -t iris", "use -output-debug-info"),
        ("SMO -E 2 -t iris", '-K "PolyKernel -E 2"'),
        ("FilteredClassifier -W NaiveBayes -- -t iris -zz", "NaiveBayes has no option -zz"),
        ("NaiveBayes -t cpu", "cannot handle the numeric class"),
        ("Bagging -W J48 -C 0.1 -t iris", "write: -W J48 -- -C"),
        ("java -jar weka.jar", "wekalike explorer"),
        ("java weka.core.WekaPackageManager -install-package SMOTE", "built in"),
        ('AttributeSelectedClassifier -E "" -t iris', "an evaluator"),
        ("NaiveBayes", "Give a training file with -t"),
    ],
)
def test_a_line_that_cannot_run_says_why(refusal, line, message):
    assert message in refusal(line)
