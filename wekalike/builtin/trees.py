"""Built-in schemes: trees."""

SCHEMES: dict[str, str] = {
    "weka.classifiers.trees.J48": "classifiers.trees.j48:J48",
}
