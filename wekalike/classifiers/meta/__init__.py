"""Classifiers that are made of other schemes."""
