"""Immutable data sets, and the ways Weka splits and samples them."""

from wekalike.data.folds import cross_validation_rows, fold_rows, stratified_order
from wekalike.data.header import Attribute, Header
from wekalike.data.instances import Instances
from wekalike.data.ranges import find_index, select_range
from wekalike.data.sampling import bootstrap, bootstrap_rows, data_random
from wekalike.data.sparse import SparseCells
from wekalike.data.types import Bools, Floats, Ints

__all__ = [
    "Attribute",
    "Bools",
    "Floats",
    "Header",
    "Instances",
    "Ints",
    "SparseCells",
    "bootstrap",
    "bootstrap_rows",
    "cross_validation_rows",
    "data_random",
    "find_index",
    "fold_rows",
    "select_range",
    "stratified_order",
]
