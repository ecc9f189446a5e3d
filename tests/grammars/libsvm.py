"""LibSVM, for a Weka 3.6 that has LIBSVM's Java version on its class path."""

OLD = True
GRAMMAR = {
    "svm": ["[-K {0|1|3}] [-C {0.5|10}] [-G 0.2] [-D 2] [-R 1] [-H]"],
    "command": [
        *['LibSVM -Z <svm> {||-S 1 -N 0.1} [-W "2 0.5"] [-B [-seed 5]] -t DATA <old_rows>'] * 3,
        "LibSVM -S {3|4} [-C 100] [-P 1] [-G 0.001] -t NUMERIC <old_rows>",
    ],
}
