"""Whole runs: each checks its input and computes a result, for every front end alike."""

from wekalike._imports import lazy_exports

__getattr__, __dir__, __all__ = lazy_exports(__name__)
