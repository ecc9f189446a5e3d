"""Built-in schemes: rules, neighbours and functions."""

SCHEMES: dict[str, str] = {
    "weka.classifiers.lazy.IB1": "classifiers.lazy.ibk:IB1",
    "weka.classifiers.lazy.IBk": "classifiers.lazy.ibk:IBk",
    "weka.classifiers.functions.Logistic": "classifiers.functions.logistic:Logistic",
    "weka.core.neighboursearch.KDTree": "neighbours.searches:KDTree",
    "weka.core.neighboursearch.LinearNNSearch": "neighbours.searches:LinearNNSearch",
    "weka.core.EuclideanDistance": "neighbours.distances:EuclideanDistance",
    "weka.core.ManhattanDistance": "neighbours.distances:ManhattanDistance",
    "weka.core.ChebyshevDistance": "neighbours.distances:ChebyshevDistance",
    "weka.core.MinkowskiDistance": "neighbours.distances:MinkowskiDistance",
}
