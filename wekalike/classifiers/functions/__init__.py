"""Regression, support vector machines and perceptrons."""
