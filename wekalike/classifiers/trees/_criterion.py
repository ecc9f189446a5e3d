# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
# mypy: warn-return-any=False
"""What a split is worth: the entropy of the class, or the squared error of a numeric one.

Scores are compared exactly, so rounding decides ties and the order of every sum matters.
"""

from typing import Any

from wekalike.data._entropy import ClassTable


class Criterion(ClassTable):
    """Scores the split in `sides`, which has a row for each branch.

    A row holds class weights or, for a numeric class y, the sums of y w, y y w and w.
    """

    def __init__(self, columns: Any, branches: int, weighs_first: bool) -> None:
        ClassTable.__init__(self, branches, columns.classes or 3, columns.terms)
        self.classes, self.targets, self.weighs_first = (
            columns.classes,
            columns.targets,
            weighs_first,
        )

    def clear(self, branches: int) -> None:
        for b in range(branches):
            for k in range(self.present_count):
                self.sides[b, self.present[k]] = 0.0

    def copy(self, source: Any, target: Any, branches: int) -> None:
        for b in range(branches):
            for k in range(self.present_count):
                target[b, self.present[k]] = source[b, self.present[k]]

    def add(self, b: int, entry: Any, part: float) -> None:
        """Add a part of a row to a branch."""
        if self.classes:
            self.sides[b, entry.label] += part * entry.weight
        else:
            y = self.targets[entry.row]
            self.sides[b, 0] += part * y * entry.weight
            self.sides[b, 1] += part * y * y * entry.weight
            self.sides[b, 2] += part * entry.weight

    def move_left(self, entry: Any) -> None:
        """Move a row from branch 1 to branch 0."""
        weight = entry.weight
        if self.classes:
            self.sides[0, entry.label] += weight
            self.sides[1, entry.label] -= weight
            return
        y = self.targets[entry.row]
        square = y * (y * weight) if self.weighs_first else y * y * weight
        self.sides[0, 0] += y * weight
        self.sides[1, 0] -= y * weight
        self.sides[0, 1] += square
        self.sides[1, 1] -= square
        self.sides[0, 2] += weight
        self.sides[1, 2] -= weight

    def pool(self, branches: int) -> None:
        """For a numeric class, add up the branches in the row after them."""
        for k in range(0 if self.classes else 3):
            self.sides[branches, k] = 0.0
            for b in range(branches):
                self.sides[branches, k] += self.sides[b, k]

    def weight_of(self, b: int) -> float:
        weight = 0.0
        for k in range(0 if self.classes else 2, self.present_count):
            weight += self.sides[b, self.present[k]]
        return weight

    def squared_error(self, b: int) -> float:
        weight = self.sides[b, 2]
        return (
            self.sides[b, 1] - self.sides[b, 0] * self.sides[b, 0] / weight if weight > 0 else 0.0
        )

    def impurity(self, branches: int) -> float:
        """The entropy of the class given the branch, or the squared error of all branches."""
        if self.classes:
            return self.conditional_entropy(0, branches)
        result = 0.0
        for b in range(branches):
            result += self.squared_error(b)
        return result
