"""Naive Bayes and Bayesian networks."""
