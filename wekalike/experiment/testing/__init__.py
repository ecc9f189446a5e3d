"""Significance tests on an experiment's results, within data sets and across them."""
