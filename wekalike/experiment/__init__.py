"""Comparing schemes over data sets and runs."""
