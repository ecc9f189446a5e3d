"""Committees, splits into two-class problems, and the wrappers of a seed or of weights."""

GRAMMAR = {
    "seeded_member": [
        "RandomTree -- [-K 2] [-depth 3]",
        "REPTree -- [-M 4]",
        "Bagging -- -I 2",
        "RandomSubSpace -- -I 2",
        "RandomizableFilteredClassifier",
    ],
    "numeric_member": ["REPTree", "RandomTree", "DecisionStump", "IBk -- -K 3", "LinearRegression"],
    "class_split": ["-M {0|1|2|3|3} [-R {0.5|1.5|3}] [-P] [-L] [-S {2|99}]"],
    "more_meta": [
        *["MultiClassClassifier <class_split> -W <member>"] * 3,
        "MultiClassClassifier <class_split> -W {Logistic -- -R 1|SMO|IBk}",
        "MultiClassClassifierUpdateable -M {0|2|3} [-P] [-L] -W {NaiveBayesUpdateable|IBk}",
        "MultiClassClassifierUpdateable -M {0|2|3} -W SGD -- -E 5 [-F 1]",
        'RandomizableFilteredClassifier [-S 3] [-F "RandomProjection -N 4"] [-W <member>]',
        "RandomCommittee -I {2|5} [-S 7] -W <seeded_member>",
        *["RandomSubSpace -I {2|5} [-P {0.3|0.8|1|3}] [-S 7] -W <member>"] * 2,
        "FilteredClassifier -F AllFilter -W WeightedInstancesHandlerWrapper -- <forced>",
    ],
    "forced": ["[-force-resample-with-weights] [-S 5] -W <member>"],
    "more_meta_numeric": [
        "RandomCommittee -I {2|5} [-S 7] -W <seeded_member>",
        "RandomSubSpace -I {2|5} [-P {0.3|2}] [-S 7] -W <numeric_member>",
    ],
    "command": [
        *["<more_meta> -t DATA <test>"] * 15,
        *["<more_meta_numeric> -t NUMERIC <test>"] * 3,
        'FilteredClassifier -F "StringToWordVector -W 9" -W FilteredClassifier -- '
        "-F NumericToBinary -W BayesNet -- -D -E MultiNomialBMAEstimator -- [-k2] -t TEXT <test>",
    ],
}
