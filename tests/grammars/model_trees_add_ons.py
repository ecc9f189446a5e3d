"""DTNB and LeastMedSq, which only Weka 3.6 has built in."""

OLD = True
GRAMMAR = {
    "command": [
        "DTNB -t DATA -c CLASS -x 3 [-X 3] [-E {acc|rmse|mae|auc}] [-I] [-R]",
        "LeastMedSq -t NUMERIC -c CLASS -x 3 [-S {2|3|9}] [-G 5]",
    ],
}
