"""Kernel machines, lazy learners, and the learners that take a stream."""

GRAMMAR = {
    "descent": ["[-L {0.001|0.1}] [-R {0|0.01}] -E {3|20} [-S 4] [-force-batch-training]"],
    "bag": [
        "[-W] [-P {7|25}] [-M {1|5}] [-normalize] [-norm 3] [-lnorm {1|3}] [-lowercase] <tokens>"
    ],
    "kernel": [
        '[-N {1|2}] [-K "{PolyKernel -E 2|PolyKernel -L|RBFKernel -G 0.5|Puk -S 2}"]',
        '[-N 1] [-K "NormalizedPolyKernel -E 2 [-L]"]',
    ],
    "optimiser": ['"RegSMOImproved [-V] [-T 0.01] [-L 0.05]"', '"RegSMO [-L 0.05] [-W 3]"'],
    "search": [
        '-A "LinearNNSearch [-S] -A {Euclidean|Manhattan|Chebyshev}Distance"',
        '-A "LinearNNSearch -A FilteredDistance"',
        '-A "{BallTree|CoverTree}" -force-batch-training',
        '-A "FilteredNeighbourSearch -F {Standardize|ReplaceMissingValues}" -force-batch-training',
    ],
    "local": ["[-U {1|2|3|4|5}] [-K {5|30}]"],
    "command": [
        "SGD -F {0|1} <descent> [-N] [-M] -t BINARY <test>",
        "SGD -F {2|3|4} <descent> [-C 0.5] [-M] -t NUMERIC <test>",
        "SGDText -F {0|1} [-output-probs] <descent> [-min-coeff 0.02] <bag> -t TEXT <test>",
        "NaiveBayesMultinomialText <bag> -t TEXT <test>",
        'FilteredClassifier -F "StringToWordVector [-C]" -W NaiveBayesMultinomialUpdateable'
        " -t TEXT <test>",
        "VotedPerceptron [-I {2|5}] [-E {2|3}] [-S 3] [-M {5|40}] -t BINARY <test>",
        'SMOreg [-C {0.1|5}] [-I <optimiser>] [-K "{RBFKernel -G 0.5|Puk}"] -t NUMERIC <test>',
        'SMOreg [-C 0.1] [-N 1] [-K "{PolyKernel -E 2 -L|NormalizedPolyKernel}"] -t NUMERIC <test>',
        "GaussianProcesses [-L {0.1|2}] <kernel> -t NUMERIC <test>",
        'SMO -o [-C 5] -K "StringKernel [-P 1] [-ssl 2] [-N]" -t TEXT <test>',
        "KStar [-B {0|5|60|100}] [-E] [-M {d|m|n}] -t DATA <test>",
        "KStar [-B {5|60}] [-M {d|m|n}] -t NUMERIC <test>",
        "LWL <local> [-W {NaiveBayes|J48}] -t DATA <test>",
        "LWL <local> [-W LinearRegression] -t NUMERIC <test>",
        "IBk -K {1|3} [-I] <search> -t DATA <test>",
        *[
            "HoeffdingTree [-L {0|1}] [-S 0] [-E 0.01] -H {0.3|1} -G {5|20} [-M 0.2] [-N 5] [-P]"
            " -t DATA <test>"
        ]
        * 2,
    ],
}
