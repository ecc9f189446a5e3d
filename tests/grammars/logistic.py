"""Logistic with its default ridge, whose digits follow every rounding of the optimiser."""

GRAMMAR = {"command": ["Logistic {|||-S|-M 30|-C -M 50} -t DATA <test>"]}
