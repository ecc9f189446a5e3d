"""Built-in schemes: trees, and the rules and ensembles that are made of them."""

SCHEMES: dict[str, str] = {
    "weka.classifiers.trees.J48": "classifiers.trees.j48:J48",
    "weka.classifiers.trees.RandomTree": "classifiers.trees.random_tree:RandomTree",
    "weka.classifiers.trees.RandomForest": "classifiers.trees.random_forest:RandomForest",
    "weka.classifiers.trees.REPTree": "classifiers.trees.rep_tree:REPTree",
    "weka.classifiers.trees.DecisionStump": "classifiers.trees.decision_stump:DecisionStump",
    "weka.classifiers.trees.Id3": "classifiers.trees.id3:Id3",
    "weka.classifiers.rules.PART": "classifiers.rules.part:PART",
    "weka.classifiers.meta.Bagging": "classifiers.meta.bagging:Bagging",
    "weka.classifiers.meta.AdaBoostM1": "classifiers.meta.ada_boost:AdaBoostM1",
}
