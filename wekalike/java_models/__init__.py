"""Models and data sets that Java Weka saved, read as data and turned into our own."""

from wekalike._imports import lazy_exports

__getattr__, __dir__, __all__ = lazy_exports(__name__)
