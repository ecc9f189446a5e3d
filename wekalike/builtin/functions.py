"""Built-in schemes: rules, neighbours and functions."""

SCHEMES: dict[str, str] = {
    "weka.core.EuclideanDistance": "neighbours.distances:EuclideanDistance",
    "weka.core.ManhattanDistance": "neighbours.distances:ManhattanDistance",
    "weka.core.ChebyshevDistance": "neighbours.distances:ChebyshevDistance",
    "weka.core.MinkowskiDistance": "neighbours.distances:MinkowskiDistance",
}
