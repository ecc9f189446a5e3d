"""Filters, and the parts that they take as options."""

from wekalike._imports import lazy_exports

__getattr__, __dir__, __all__ = lazy_exports(__name__)
