"""Naive Bayes and Bayesian networks, with what a plugin's search or estimator needs."""

from wekalike._imports import lazy_exports

__getattr__, __dir__, __all__ = lazy_exports(__name__)
