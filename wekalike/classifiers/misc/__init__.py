"""Classifiers that fit no other family."""
