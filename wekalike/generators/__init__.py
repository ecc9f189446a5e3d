"""Generators of made-up data sets."""

from wekalike._imports import lazy_exports

__getattr__, __dir__, __all__ = lazy_exports(__name__)
