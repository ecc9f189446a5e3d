# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False
# mypy: warn-return-any=False
"""LogitBoost with straight lines on single columns, for SimpleLogistic and LMT.

Columns that mirror each other tie, and rounding picks the winner, so fits add in Java's order.
Dense columns are fitted abreast, which compiles to vector instructions. In sparse data, quick
sums over the cells that are not zero rule out most columns, and only the rest are fitted.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wekalike.javacompat import _arithmetic

try:
    import cython
except ImportError:
    from wekalike.javacompat import uncompiled as cython

THIRD = 1.0 / 3  # its reciprocal rounds to exactly 3
INFINITY = float("inf")


class Scorer:
    """A model's lines, at work on sparse rows. There is room for lines on `room` columns."""

    def __init__(self, cells: Any, lines: Any, room: int) -> None:
        self.starts, self.columns, self.values = cells.starts, cells.columns, cells.values
        self.size, self.classes = lines.slopes.shape
        self.used = np.empty(room, dtype=np.intp)
        self.slopes, self.intercepts = np.empty((2, room, self.classes))
        np.asarray(self.used)[: self.size] = lines.columns
        np.asarray(self.slopes)[: self.size] = lines.slopes
        np.asarray(self.intercepts)[: self.size] = lines.intercepts
        self.own, self.parts = np.empty((2, self.classes))

    def score_row(self, row: int) -> None:
        """Leave a row's scores in `own`."""
        classes, entry = self.classes, self.starts[row]
        for c in range(classes):
            self.own[c] = 0.0
        for k in range(self.size):
            while entry < self.starts[row + 1] and self.columns[entry] < self.used[k]:
                entry += 1
            stored = entry < self.starts[row + 1] and self.columns[entry] == self.used[k]
            x, mean = self.values[entry] if stored else 0.0, 0.0
            for c in range(classes):
                self.parts[c] = self.intercepts[k, c] + self.slopes[k, c] * x
                mean += self.parts[c]
            mean /= classes
            for c in range(classes):
                self.own[c] += (self.parts[c] - mean) * (classes - 1) / classes

    def judge_row(self, row: int) -> int:
        """Leave a row's probabilities in `own`, and give its likeliest class."""
        self.score_row(row)
        top, total, best = -INFINITY, 0.0, 0
        for c in range(self.classes):
            top = max(top, self.own[c])
        for c in range(self.classes):
            self.own[c] = _arithmetic.java_exp(self.own[c] - top)
            total += self.own[c]
        for c in range(self.classes):
            self.own[c] /= total
            if self.own[c] > self.own[best]:
                best = c
        return best

    def probabilities(self, rows: NDArray[np.intp]) -> Any:
        result = np.empty((rows.shape[0], self.classes))
        out = result
        with cython.nogil:
            for i in range(rows.shape[0]):
                self.judge_row(rows[i])
                for c in range(self.classes):
                    out[i, c] = self.own[c]
        return result


class Booster(Scorer):
    """Improves a model on the first `trained` of `rows`, and keeps the others scored."""

    def __init__(self, problem: Any, lines: Any, rows: Any, trained: int) -> None:
        cells = problem.cells
        Scorer.__init__(self, cells, lines, cells.width)
        self.rows, self.trained, self.trim = rows, trained, problem.trim
        self.labels, self.weights = problem.labels[rows], problem.weights[rows]
        entries = int((cells.starts[rows + 1] - cells.starts[rows]).sum())
        self.dense = 3 * entries > 2 * len(rows) * cells.width
        width, entries = ((cells.width + 3) // 4 * 4, 0) if self.dense else (0, entries)
        # A spare row of zeros makes up the last four in `order`.
        self.table = np.zeros((len(rows) + 1, width))
        self.firsts, self.middles, self.ends = np.zeros((3, cells.width), dtype=np.intp)
        self.holders, self.xs = np.empty(entries, dtype=np.int32), np.empty(entries)
        self.scores, self.shares, self.steps = np.empty((3, self.classes, len(rows)))
        self.z, self.u, self.uy, self.x = np.zeros((4, len(rows) + 1))
        self.order = np.append(np.arange(trained), [len(rows)] * 3)
        self.chosen = np.empty(self.classes, dtype=np.intp)
        self.fits, self.ceilings = np.empty((self.classes, 2)), np.empty(cells.width)
        with cython.nogil:
            self.start()

    def start(self) -> None:
        if self.dense:
            self.fill_table()
        else:
            self.list_by_column()
        for i in range(self.rows.shape[0]):
            self.score_row(self.rows[i])
            for c in range(self.classes):
                self.scores[c, i] = self.own[c]
        self.find_shares()

    def fill_table(self) -> None:
        for i in range(self.rows.shape[0]):
            for entry in range(self.starts[self.rows[i]], self.starts[self.rows[i] + 1]):
                self.table[i, self.columns[entry]] = self.values[entry]

    def list_by_column(self) -> None:
        for i in range(self.rows.shape[0]):
            for entry in range(self.starts[self.rows[i]], self.starts[self.rows[i] + 1]):
                self.ends[self.columns[entry]] += 1
        place = 0
        for j in range(self.ends.shape[0]):
            count = self.ends[j]
            self.firsts[j], self.middles[j], self.ends[j] = place, place, place
            place += count
        for i in range(self.rows.shape[0]):
            for entry in range(self.starts[self.rows[i]], self.starts[self.rows[i] + 1]):
                j = self.columns[entry]
                self.holders[self.ends[j]], self.xs[self.ends[j]] = i, self.values[entry]
                self.ends[j] += 1
                self.middles[j] += i < self.trained

    def find_shares(self) -> None:
        """The training rows' probabilities. `z` holds each row's top score, and `u` its total."""
        for i in range(self.trained):
            self.z[i], self.u[i] = -INFINITY, 0.0
        for c in range(self.classes):
            for i in range(self.trained):
                self.z[i] = max(self.z[i], self.scores[c, i])
        for c in range(self.classes):
            for i in range(self.trained):
                self.shares[c, i] = self.scores[c, i] - self.z[i]
            _arithmetic.exp_each(self.shares[c, : self.trained])
            for i in range(self.trained):
                self.u[i] += self.shares[c, i]
        for c in range(self.classes):
            for i in range(self.trained):
                self.shares[c, i] /= self.u[i]

    def step(self) -> bool:
        """One iteration. False, with nothing changed, if some class finds no line."""
        found = True
        with cython.nogil:
            for c in range(self.classes):
                found = found and self.weigh(c) and self.fit(c)
            if found:
                for c in range(self.classes):
                    self.add_line(c)
                self.add_steps()
                self.find_shares()
        return found

    def respond(self, c: int) -> None:
        """Set the working response `z` and weight `u`."""
        # The divisions have a loop of their own, without branches, so that several run at once.
        for i in range(self.trained):
            y = 1.0 * (self.labels[i] == c)
            # 1 / p for the class's own rows, and -1 / (1 - p) for the others, up to 3 either way.
            gap = self.shares[c, i] - (1 - y)
            self.z[i] = (2 * y - 1) * max(THIRD, math.fabs(gap))
            self.u[i] = y - self.shares[c, i]
        for i in range(self.trained):
            self.z[i] = 1 / self.z[i]
            self.u[i] = self.weights[i] * (self.u[i] / self.z[i])

    def weigh(self, c: int) -> bool:
        """Set `z` and a scaled `u`, and list the rows in use in `order`."""
        self.respond(c)
        total = 0.0
        for i in range(self.trained):
            total += self.u[i]
        self.kept = self.trained
        if self.trim > 0 and total > 0:
            total = self.keep_heaviest(total)
        if not total > 0:
            return False
        scale = self.kept / total
        for i in range(self.trained):
            self.u[i] *= scale
        return True

    def keep_heaviest(self, total: float) -> float:
        """Give weight 0 to the lightest rows, and return the weight of the others."""
        count, share, result = self.trained, 0.0, 0.0
        for i in range(count):
            self.order[i] = i
        _arithmetic.quicksort(self.u, self.order, 0, count - 1)
        for i in range(count // 2):
            self.order[i], self.order[count - 1 - i] = self.order[count - 1 - i], self.order[i]
        self.kept = 0
        for i in range(count):
            if share < 1 - self.trim:
                share += self.u[self.order[i]] / total
                result += self.u[self.order[i]]
                self.kept += 1
            else:
                self.u[self.order[i]] = 0.0
        return result

    def fit(self, c: int) -> bool:
        """Choose a class's line, and leave its value for each row in `steps`."""
        total = weighted = spread = rest = 0.0
        for k in range(self.kept):
            i = self.order[k]
            total, weighted = total + self.u[i], weighted + self.u[i] * self.z[i]
        self.total, self.mean = total, weighted / total
        for k in range(self.trained):
            i = self.order[k]
            gap = self.z[i] - self.mean
            self.uy[i] = self.u[i] * gap
            spread, rest = spread + self.uy[i] * gap, rest + self.uy[i]
        self.spread, self.least, self.chosen[c] = spread, INFINITY, -1
        if self.dense:
            for first in range(0, self.table.shape[1], 32):
                self.fit_block(self.table[:, first : first + 32], c, first)
        else:
            floor = self.screen(spread, rest)
            for j in range(self.ceilings.shape[0]):
                if self.ceilings[j] >= floor:
                    self.fit_column(c, j)
        if self.chosen[c] >= 0:
            self.find_steps(c)
        return self.chosen[c] >= 0

    def find_steps(self, c: int) -> None:
        j, slope, intercept = self.chosen[c], self.fits[c, 0], self.fits[c, 1]
        if self.dense:
            for i in range(self.rows.shape[0]):
                self.steps[c, i] = intercept + slope * self.table[i, j]
            return
        for i in range(self.rows.shape[0]):
            self.steps[c, i] = intercept
        for entry in range(self.firsts[j], self.ends[j]):
            self.steps[c, self.holders[entry]] = intercept + slope * self.xs[entry]

    def fit_block(self, x: Any, label: int, first: int) -> None:
        """`fit_column` for up to 32 columns, four rows at a time. Those not `kept` weigh 0."""
        if not cython.compiled:
            means, xx, xy = np.empty((3, 32))
        count = x.shape[1]
        for j in range(count):
            means[j] = xx[j] = xy[j] = 0.0
        for k in range(0, self.kept, 4):
            a, b, c, d = self.order[k], self.order[k + 1], self.order[k + 2], self.order[k + 3]
            ua, ub, uc, ud = self.u[a], self.u[b], self.u[c], self.u[d]
            # Without these branches GCC merges turns of the outer loops, which is much slower.
            if ua == ub == uc == ud == 0:
                continue
            for j in range(count):
                means[j] = means[j] + ua * x[a, j] + ub * x[b, j] + uc * x[c, j] + ud * x[d, j]
        for j in range(count):
            means[j] /= self.total
        for k in range(0, self.kept, 4):
            a, b, c, d = self.order[k], self.order[k + 1], self.order[k + 2], self.order[k + 3]
            ua, ub, uc, ud = self.u[a], self.u[b], self.u[c], self.u[d]
            ya, yb, yc, yd = self.uy[a], self.uy[b], self.uy[c], self.uy[d]
            if ua == ub == uc == ud == 0:
                continue
            for j in range(count):
                ga, gb = x[a, j] - means[j], x[b, j] - means[j]
                gc, gd = x[c, j] - means[j], x[d, j] - means[j]
                xx[j] = xx[j] + ua * ga * ga + ub * gb * gb + uc * gc * gc + ud * gd * gd
                xy[j] = xy[j] + ya * ga + yb * gb + yc * gc + yd * gd
        for j in range(count):
            self.offer(label, first + j, means[j], xx[j], xy[j])

    def screen(self, spread: float, rest: float) -> float:
        """Bound what each column could explain, and give an amount that one surely does."""
        floor = 0.0
        for j in range(self.ceilings.shape[0]):
            linear = squares = cross = 0.0
            first, end = self.firsts[j], self.middles[j]
            if (end - first) & 1:
                i, x, first = self.holders[first], self.xs[first], first + 1
                linear, squares, cross = self.u[i] * x, self.u[i] * x * x, self.uy[i] * x
            # A bound may add in any order, and in pairs each sum waits half as often.
            for entry in range(first, end, 2):
                i, x = self.holders[entry], self.xs[entry]
                k, y = self.holders[entry + 1], self.xs[entry + 1]
                part, other = self.u[i] * x, self.u[k] * y
                linear, squares = linear + (part + other), squares + (part * x + other * y)
                cross += self.uy[i] * x + self.uy[k] * y
            xx = squares - linear * linear / self.total
            xy = cross - rest * linear / self.total
            if xx > 1e-8 * squares and xx > 1e-100:
                slack = 1e-10 * spread * (squares / xx)
                self.ceilings[j] = xy / xx * xy + slack
                floor = max(floor, xy / xx * xy - slack)
            else:
                self.ceilings[j] = INFINITY if squares > 0 else -INFINITY
        return floor

    def fit_column(self, c: int, j: int) -> None:
        for i in range(self.trained):
            self.x[i] = 0.0
        for entry in range(self.firsts[j], self.middles[j]):
            self.x[self.holders[entry]] = self.xs[entry]
        mean = xx = xy = 0.0
        for k in range(self.kept):
            mean += self.u[self.order[k]] * self.x[self.order[k]]
        mean /= self.total
        for k in range(self.kept):
            i = self.order[k]
            gap = self.x[i] - mean
            xx, xy = xx + self.u[i] * gap * gap, xy + self.uy[i] * gap
        self.offer(c, j, mean, xx, xy)

    def offer(self, c: int, j: int, mean: float, xx: float, xy: float) -> None:
        """Keep the line that a column's sums give, if it leaves the least squared error so far."""
        if xx == 0:
            return
        slope = xy / xx
        error = self.spread - slope * xy
        if error < self.least:
            self.least, self.chosen[c] = error, j
            self.fits[c, 0], self.fits[c, 1] = slope, self.mean - slope * mean

    def add_line(self, c: int) -> None:
        place, j = 0, self.chosen[c]
        while place < self.size and self.used[place] < j:
            place += 1
        if place == self.size or self.used[place] != j:
            for k in range(self.size, place, -1):
                self.used[k] = self.used[k - 1]
                for other in range(self.classes):
                    self.slopes[k, other] = self.slopes[k - 1, other]
                    self.intercepts[k, other] = self.intercepts[k - 1, other]
            for other in range(self.classes):
                self.slopes[place, other], self.intercepts[place, other] = 0.0, 0.0
            self.used[place] = j
            self.size += 1
        self.slopes[place, c] += self.fits[c, 0]
        self.intercepts[place, c] += self.fits[c, 1]

    def add_steps(self) -> None:
        """`x` holds each row's mean step."""
        count, classes = self.rows.shape[0], 1.0 * self.classes
        for i in range(count):
            self.x[i] = 0.0
        for c in range(self.classes):
            for i in range(count):
                self.x[i] += self.steps[c, i]
        for i in range(count):
            self.x[i] /= classes
        for c in range(self.classes):
            for i in range(count):
                self.scores[c, i] += (self.steps[c, i] - self.x[i]) * (classes - 1) / classes

    def wrong_weight(self, first: int, stop: int) -> float:
        """Of some of `rows`. The running scores round differently, so near ties are redone."""
        result = 0.0
        with cython.nogil:
            for i in range(first, stop):
                own, rival = self.scores[self.labels[i], i], -INFINITY
                for c in range(self.classes):
                    rival = max(rival, self.scores[c, i] if c != self.labels[i] else rival)
                wrong = rival > own
                if not math.fabs(rival - own) > 1e-7:
                    wrong = self.judge_row(self.rows[i]) != self.labels[i]
                result += self.weights[i] * wrong
        return result

    def absolute_error(self, first: int, stop: int) -> float:
        """The weighted sum, over some of `rows`, of the mean error of their probabilities."""
        result = 0.0
        with cython.nogil:
            for i in range(first, stop):
                self.judge_row(self.rows[i])
                total = 0.0
                for c in range(self.classes):
                    total += math.fabs(self.own[c] - (c == self.labels[i]))
                result += self.weights[i] * total / self.classes
        return result

    def log_loss(self) -> float:
        """Of the training rows, unweighted."""
        result = 0.0
        for i in range(self.trained):
            share = self.shares[self.labels[i], i]
            result -= _arithmetic.java_log(share) if share > 0 else -INFINITY
        return result
