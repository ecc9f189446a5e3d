"""Experiments: many schemes on many data sets, and significance tests on the results."""

from wekalike._imports import lazy_exports

__getattr__, __dir__, __all__ = lazy_exports(__name__)
