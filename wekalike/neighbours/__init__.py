"""Distances between rows, and an exact search for the nearest ones."""

from wekalike.neighbours.distances import (
    ChebyshevDistance,
    DistanceFunction,
    EuclideanDistance,
    FilteredDistance,
    ManhattanDistance,
    MinkowskiDistance,
)
from wekalike.neighbours.metric import Metric, Neighbours
from wekalike.neighbours.power_metric import RangeMetric, UnscaledMetric

__all__ = [
    "ChebyshevDistance",
    "DistanceFunction",
    "EuclideanDistance",
    "FilteredDistance",
    "ManhattanDistance",
    "Metric",
    "MinkowskiDistance",
    "Neighbours",
    "RangeMetric",
    "UnscaledMetric",
]
