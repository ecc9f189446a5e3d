"""Weka for Python, without Java."""

from wekalike._imports import lazy_exports

__version__ = "0.1.0"
__getattr__, __dir__, __all__ = lazy_exports(__name__)
