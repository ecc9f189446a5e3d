"""Built-in schemes: the basics."""

_OUTPUT = "weka.classifiers.evaluation.output.prediction"

SCHEMES: dict[str, str] = {
    "weka.classifiers.rules.ZeroR": "classifiers.rules.zero_r:ZeroR",
    "weka.classifiers.bayes.NaiveBayes": "classifiers.bayes.naive_bayes:NaiveBayes",
    "weka.classifiers.bayes.NaiveBayesUpdateable": "classifiers.bayes.naive_bayes:NaiveBayesUpdateable",
    "weka.classifiers.meta.Vote": "classifiers.meta.vote:Vote",
    "weka.classifiers.meta.FilteredClassifier": "classifiers.meta.filtered:FilteredClassifier",
    "weka.filters.supervised.attribute.Discretize": "filters.attribute.supervised_discretize:SupervisedDiscretize",
    "weka.filters.unsupervised.attribute.Discretize": "filters.attribute.discretize:Discretize",
    "weka.filters.unsupervised.attribute.ReplaceMissingValues": "filters.attribute.replace_missing:ReplaceMissingValues",
    f"{_OUTPUT}.PlainText": "evaluation.listings:PlainText",
    f"{_OUTPUT}.CSV": "evaluation.listings:CSV",
    f"{_OUTPUT}.HTML": "evaluation.listings:HTML",
    f"{_OUTPUT}.Null": "evaluation.listings:Null",
}
