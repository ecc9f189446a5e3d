"""The schemes that left Weka after 3.6. `-o` hides a member whose text has changed since."""

OLD = True
GRAMMAR = {
    "old_member": ["J48 -- -R -M {2|4}", "DecisionStump", "REPTree -- [-P]", "J48"],
    "add_on": [
        "NaiveBayesSimple",
        *["ADTree [-B {3|25}] [-E {-2|-1|0|7}]"] * 2,
        *["NBTree"] * 2,
        *["Ridor [-F {2|4}] [-S 3] [-A] [-M] [-N {1|4}]"] * 2,
        *["RotationForest -I {2|3} [-G 2] [-H 5] [-N] [-P 20] [-S 4] [-W <old_member>]"] * 2,
        *["SimpleCart [-U] [-M {1|5}] [-N 3] [-A] [-H] [-C 0.7] [-S 4]"] * 2,
        "MultiBoostAB -o [-I {4|7}] [-C {1|2|4}] [-Q] [-P 90] [-S 4] [-W <old_member>]",
        "Decorate [-E {3|8}] [-I {4|15}] [-R {0.5|2}] [-S 4] [-W <old_member>]",
        "ClassificationViaClustering -o [-W SimpleKMeans -- -N {3|5} [-S 4]]",
        "OrdinalClassClassifier [-W <old_member>]",
        "RBFNetwork -R {0.1|1} [-B {1|3}] [-S 4] [-W 0.5]",
    ],
    "grid": [
        "-x-property classifier.minNumObj -x-expression I -x-min 2 -x-max {6|10} -x-step 2 "
        "-y-property classifier.confidenceFactor -y-expression I/20 -y-min 4 -y-max {6|7} "
        "[-traversal {ROW|COLUMN}-WISE] [-sample-size 60] [-S 3] -filter AllFilter "
        "[-extend-grid -max-grid-extensions 1] -W J48",
    ],
    "old_rows": ["-x {2|3|5} -s {1|7|123}", "-x 3", "-T OTHER"],
    "command": [
        *["<add_on> -t DATA <old_rows>"] * 12,
        "GridSearch -E {ACC|KAP|RMSE|MAE|RAE|RRSE} <grid> -t DATA <old_rows>",
        "Prism -t BASKETS <old_rows>",
        "RBFNetwork -R {0.1|1} [-B {1|3}] [-S 4] [-W 0.5] -t NUMERIC <old_rows>",
    ],
}
