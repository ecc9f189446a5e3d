"""Model trees, the logistic family, decision tables and the schemes built on regressions."""

GRAMMAR = {
    "m5": ["{M5P|M5P|M5Rules} [-N] [-U] [-R] [-M {2|10|25}] [-num-decimal-places {2|6}]"],
    "on_numbers": [
        "DecisionStump",
        "DecisionStump",
        "REPTree -- -L 2",
        "LinearRegression",
        "M5P -- -M 20",
        "RandomTree -- -depth 2",
    ],
    "logit_boost": [
        "LogitBoost [-I {3|6}] {|||-Q|-P 90} [-H 0.5] [-Z {2|4}] [-L 0.05] [-use-estimated-priors]"
        " [-S 3] [-W <on_numbers>]"
    ],
    "additive": ["AdditiveRegression [-I {3|20}] [-S {0.1|0.5}] [-A] [-W <on_numbers>]"],
    "logistic": [
        "SimpleLogistic {|-I 7|-A|-S} [-P] [-M {10|60}] [-H {0|3}] [-W 0.1]"
        " [-num-decimal-places 4]",
        "LMT {|-I {1|3}|-C} [-B] [-R] [-P] [-A] [-M {5|40}] [-W 0.1]"
        " [-doNotMakeSplitPointActualValue]",
    ],
    "table_search": [
        '-S "BestFirst [-D {0|2}] [-N 2]"',
        '-S "GreedyStepwise [-B] [-C]"',
    ],
    "optimizer": [
        "IterativeClassifierOptimizer -F {2|3} [-R 2] [-L 2] [-I 2] [-A] [-S 4]"
        " [-percentage 60 [-order]]"
    ],
    "command": [
        *["<m5> -t NUMERIC <test>"] * 5,
        *["<logit_boost> -t DATA <test>"] * 3,
        *["<logistic> -t DATA <test>"] * 6,
        *["<additive> -t NUMERIC <test>"] * 2,
        *["DecisionTable [-X 3] [-E {acc|rmse|mae|auc}] [-I] [-R] [<table_search>] -t DATA <test>"]
        * 3,
        "DecisionTable [-E {rmse|mae}] [-I] [-R] [<table_search>] -t NUMERIC <test>",
        'FilteredClassifier -F "RemoveType -T nominal" -W SimpleLinearRegression'
        " -- [-additional-stats] -t NUMERIC <test>",
        *[
            "RegressionByDiscretization [-B {3|20}] [-E] [-F] [-A [-K weka.estimators.Univariate"
            "{Kernel|Normal}Estimator]] [-W {NaiveBayes|REPTree}] -t NUMERIC <test>"
        ]
        * 2,
        *["ClassificationViaRegression [-W <on_numbers>] -t DATA <test>"] * 2,
        '<optimizer> [-metric {correct|kappa|mae|"roc area"|recall|f-measure}]'
        " [-class-value-index 1] [-W {AdaBoostM1|MultilayerPerceptron -- -N 9|FilteredClassifier"
        " -- -F Normalize -W LogitBoost}] -t DATA <test>",
        "<optimizer> [-metric {correlation|rae}] -W AdditiveRegression -- -S 0.5 -t NUMERIC <test>",
    ],
}
