# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
# mypy: warn-return-any=False
"""The subsequence kernel of Lodhi et al. (2002), by dynamic programming."""

from typing import Any

import numpy as np

try:
    import cython
except ImportError:
    from wekalike.javacompat import uncompiled as cython


class Subsequences:
    """Compares texts of up to `longest` characters by their common subsequences of one `length`.

    If `gaps` is not negative, a pair of occurrences may skip only so many characters in all.
    Each sum is then kept apart for each number of skips.
    """

    def __init__(self, length: int, decay: float, gaps: int, longest: int) -> None:
        self.decay, self.shift = decay, gaps >= 0
        self.partial = np.zeros((length, max(gaps, 0) + 1, longest + 1))
        self.recent = np.zeros((2, longest + 1))
        self.partial[0, 0, :] = 1

    def extend(self, level: int, letter: float, text: Any) -> None:
        """Bring the sums for `level` matched characters past one more letter of the first text."""
        decay, shift, size = self.decay, self.shift, text.shape[0]
        for skips in range(self.partial.shape[1] - 1, -1, -1):
            for j in range(1, size + 1):
                old = self.partial[level, skips - shift, j] if skips >= shift else 0.0
                self.partial[level, skips, j] = decay * old
        for skips in range(self.partial.shape[1]):
            run, side = 0.0, skips & 1
            for j in range(1, size + 1):
                if shift:
                    run = self.recent[1 - side, j - 1] if skips else 0.0
                match = decay * self.partial[level - 1, skips, j - 1]
                run = decay * (run + match * (text[j - 1] == letter))
                self.recent[side, j] = run
                self.partial[level, skips, j] += run

    def similarity(self, first: Any, second: Any) -> float:
        top, size, total = self.partial.shape[0] - 1, second.shape[0], 0.0
        self.partial[1:, :, : size + 1] = 0
        for i in range(first.shape[0]):
            self.endings[i] = 0.0
            for j in range(size):
                if second[j] == first[i]:
                    for skips in range(self.partial.shape[1]):
                        self.endings[i] += self.decay * self.decay * self.partial[top, skips, j]
            for level in range(top, 0, -1):
                self.extend(level, first[i], second)
        for i in range(first.shape[0] - 1, -1, -1):
            total += self.endings[i]
        return total

    def compare(self, first: Any, starts: Any, texts: Any, out: Any) -> None:
        """Compare one text with each of some others, which lie end to end in `texts`.

        The last bit steers SMO. It is Weka's if the longer text leads, and is summed backwards.
        """
        self.endings = np.empty(max(len(first), self.recent.shape[1]))
        with cython.nogil:
            for k in range(out.shape[0]):
                if first.shape[0] >= starts[k + 1] - starts[k]:
                    out[k] = self.similarity(first, texts[starts[k] : starts[k + 1]])
                else:
                    out[k] = self.similarity(texts[starts[k] : starts[k + 1]], first)
