"""Classifiers for rare classes: thresholds, costs, calibration and balanced ensembles."""
