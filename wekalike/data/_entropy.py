# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
# mypy: warn-return-any=False
"""Entropies of a table of class weights, summed in Weka's order, since rounding decides ties."""

from typing import Any

import numpy as np

from wekalike.javacompat import _arithmetic

LN2 = 0.6931471805599453
NEAR = 1e-6


class ClassTable:
    """The weight of each class in each branch of a split. `terms` is from `whole_terms`."""

    def __init__(self, branches: int, classes: int, terms: Any) -> None:
        self.terms, self.sides = terms, np.zeros((branches, classes))
        self.present, self.present_count = np.arange(classes + 1, dtype=np.intp), classes

    def term(self, x: float) -> float:
        """x ln x."""
        if x <= 0:
            return 0.0
        if x < self.terms.shape[0]:
            index = int(x)
            if index == x:
                return self.terms[index]
        return x * _arithmetic.java_log(x)

    def entropy(self, first: int, end: int) -> float:
        """The entropy of the class, in bits, over a range of branches taken together."""
        result, total = 0.0, 0.0
        for k in range(self.present_count):
            weight = 0.0
            for b in range(first, end):
                weight += self.sides[b, self.present[k]]
            result -= self.term(weight)
            total += weight
        return (result + self.term(total)) / (total * LN2) if total >= NEAR else 0.0

    def conditional_entropy(self, first: int, end: int) -> float:
        """The entropy of the class, in bits, given which of these branches a row is in."""
        result, total = 0.0, 0.0
        for b in range(first, end):
            weight = 0.0
            for k in range(self.present_count):
                result += self.term(self.sides[b, self.present[k]])
                weight += self.sides[b, self.present[k]]
            result -= self.term(weight)
            total += weight
        return -result / (total * LN2) if total >= NEAR else 0.0
