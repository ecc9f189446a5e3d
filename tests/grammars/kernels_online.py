"""Kernel machines, lazy learners, and the learners that take a stream."""

GRAMMAR = {
    "descent": ["[-L {0.001|0.1}] [-R {0|0.01}] -E {3|20} [-S 4] [-force-batch-training]"],
    "bag": [
        "[-W] [-P {7|25}] [-M {1|5}] [-normalize] [-norm 3] [-lnorm {1|3}] [-lowercase] <tokens>"
    ],
    "command": [
        "SGD -F {0|1} <descent> [-N] [-M] -t BINARY <test>",
        "SGD -F {2|3|4} <descent> [-C 0.5] [-M] -t NUMERIC <test>",
        "SGDText -F {0|1} [-output-probs] <descent> [-min-coeff 0.02] <bag> -t TEXT <test>",
        "NaiveBayesMultinomialText <bag> -t TEXT <test>",
        "VotedPerceptron [-I {2|5}] [-E {2|3}] [-S 3] [-M {5|40}] -t BINARY <test>",
    ],
}
