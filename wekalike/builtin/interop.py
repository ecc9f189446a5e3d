"""Built-in schemes: interop."""

SCHEMES: dict[str, str] = {
    "weka.classifiers.sklearn.ScikitLearnClassifier": "interop.scikit_learn:ScikitLearnClassifier",
}
