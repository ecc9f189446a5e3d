"""Limits on the size and nesting of input, so that a damaged file gets a quick refusal.

An environment variable raises each one, such as `WEKALIKE_MAX_CELLS=1000000000`.
"""

import os
from typing import NamedTuple

from wekalike.errors import LimitError


class Limit(NamedTuple):
    variable: str
    default: int
    unit: str

    @property
    def value(self) -> int:
        text = os.environ.get(self.variable)
        if text is None:
            return self.default
        if not text.isdecimal():
            raise LimitError(f"{self.variable} must be a whole number, not {text!r}.")
        return int(text)

    def check(self, amount: int, subject: str, advice: str = "") -> None:
        """Refuse an amount past the limit. `subject` opens the message: what needs so much."""
        if amount > self.value:
            raise LimitError(
                f"{subject} goes past the limit of {self.value:,} {self.unit}. "
                f"To raise it, set the environment variable {self.variable}. {advice}".rstrip()
            )


TEXT_BYTES = Limit("WEKALIKE_MAX_TEXT_BYTES", 2 << 30, "bytes of text, after unpacking")
LINE_BYTES = Limit("WEKALIKE_MAX_LINE_BYTES", 64 << 20, "bytes in a line or quoted cell")
ATTRIBUTES = Limit("WEKALIKE_MAX_ATTRIBUTES", 1_000_000, "attributes")
LABELS = Limit("WEKALIKE_MAX_LABELS", 1_000_000, "labels of a new attribute")
CELLS = Limit("WEKALIKE_MAX_CELLS", 500_000_000, "stored cells")
RELATIONAL_DEPTH = Limit("WEKALIKE_MAX_RELATIONAL_DEPTH", 16, "nested relational attributes")
OPTION_DEPTH = Limit("WEKALIKE_MAX_OPTION_DEPTH", 32, "nested schemes")
EXPRESSION_DEPTH = Limit("WEKALIKE_MAX_EXPRESSION_DEPTH", 200, "levels of nesting")
MODEL_BYTES = Limit("WEKALIKE_MAX_MODEL_BYTES", 4 << 30, "bytes in a model file, after unpacking")
EXPERIMENT_ROWS = Limit("WEKALIKE_MAX_EXPERIMENT_ROWS", 1_000_000, "results in an experiment")
ITEM_SETS = Limit("WEKALIKE_MAX_ITEM_SETS", 3_000_000, "frequent item sets")
CANDIDATE_RULES = Limit("WEKALIKE_MAX_CANDIDATE_RULES", 300_000_000, "candidate rules")
RULES = Limit("WEKALIKE_MAX_RULES", 1_000_000, "association rules")
TABLE_CELLS = Limit("WEKALIKE_MAX_TABLE_CELLS", 50_000_000, "cells in a probability table")
GRID_POINTS = Limit("WEKALIKE_MAX_GRID_POINTS", 100_000, "combinations of options")
UPLOAD_BYTES = Limit("WEKALIKE_MAX_UPLOAD_BYTES", 1 << 30, "bytes in an upload")
PICTURE_NODES = Limit("WEKALIKE_MAX_PICTURE_NODES", 5_000, "nodes in a picture")
HIERARCHY_ROWS = Limit("WEKALIKE_MAX_HIERARCHY_ROWS", 15_000, "rows in a hierarchy of clusters")
COMPONENT_COLUMNS = Limit("WEKALIKE_MAX_COMPONENT_COLUMNS", 10_000, "columns to find components of")
TWO_CLASS_PROBLEMS = Limit("WEKALIKE_MAX_TWO_CLASS_PROBLEMS", 100_000, "two-class problems")
JAVA_BYTES = Limit("WEKALIKE_MAX_JAVA_BYTES", 1 << 30, "bytes in a Java file, after unpacking")
JAVA_OBJECTS = Limit("WEKALIKE_MAX_JAVA_OBJECTS", 10_000_000, "objects and arrays in a Java file")
JAVA_ARRAY = Limit("WEKALIKE_MAX_JAVA_ARRAY", 50_000_000, "items in a Java array")
JAVA_DEPTH = Limit("WEKALIKE_MAX_JAVA_DEPTH", 10_000, "nested objects in a Java file")
LABEL_SUBSETS = Limit("WEKALIKE_MAX_LABEL_SUBSETS", 2**24, "subsets of an attribute's labels")

# Where rows can be taken in blocks, a file of up to so many cells is still read whole.
_HELD_CELLS = 1 << 21


def held_cells() -> int:
    """The size of a first block, which is such that no block goes past a limit."""
    return max(1, min(_HELD_CELLS, CELLS.value // 2))


SQUARED_LABELS = Limit("WEKALIKE_MAX_SQUARED_LABELS", 2_500, "labels of a column")
