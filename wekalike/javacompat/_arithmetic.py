# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
"""Loops behind `arithmetic`. The approximations use Moshier's Cephes coefficients."""

import math
from math import isqrt

import numpy as np
from numpy.typing import NDArray

try:
    import cython
except ImportError:
    from wekalike.javacompat import uncompiled as cython

INFINITY = float("inf")


def _roots_of_two() -> tuple[list[float], list[float]]:
    """2^(j/64) cut off to a double, and the relative size of what is cut off."""
    one, step = 1 << 128, 2 << 128
    for _ in range(6):
        step = isqrt(step * one)
    exact = [step**j << 128 >> 128 * j for j in range(64)]
    cut = [value >> 76 << 76 for value in exact]
    return [c / one for c in cut], [(e - c) / c for e, c in zip(exact, cut, strict=True)]


_TABLES = _roots_of_two()
ROOTS = _TABLES[0]
ROOT_ERRORS = _TABLES[1]
POWERS = [2.0**power for power in range(-1022, 1024)]


def nearest_steps(x: float) -> float:
    """x in whole 64ths of ln 2."""
    return (x * 92.33248261689366 + 6755399441055744.0) - 6755399441055744.0


def java_exp(x: float) -> float:
    """Tang's (1989) table method, with the minimax polynomial on [-ln 2 / 64, ln 2 / 64].

    It rounds as Java does on x86 for all but 2 in a million arguments. The system's `exp`
    differs on 1 in 400, which is enough to send SMO or a perceptron down another path.
    """
    if not -700 < x < 700:
        return INFINITY if x > 709.782712893384 else 0.0 if x < -746 else math.exp(x)
    steps = nearest_steps(x)
    n = int(steps)
    return exp_beside(x, steps, ROOTS[n & 63], ROOT_ERRORS[n & 63]) * POWERS[(n >> 6) + 1022]


def exp_beside(x: float, steps: float, root: float, error: float) -> float:
    """exp(x) but for a power of two, from the tables' entries for so many 64ths of ln 2."""
    r = (x - steps * 0.010830424696223417) - steps * 2.572804622327669e-14
    square = r * r
    cube = r * square
    total = r + error + cube * (0.16666666666526117 + r * 0.041666666666286704)
    total += cube * square * (0.008333367980586674 + r * 0.0013888944770345365)
    total += square * 0.4999999999999999
    return total * root + root


def upper_half(x: float) -> float:
    """The leading 26 bits, so that products of halves are exact (Dekker, 1971)."""
    scaled = x * 134217729.0
    return scaled - (scaled - x)


def java_log(x: float) -> float:
    """The logarithm of x > 0, nearly always rounded to the nearest double, as Java's is.

    The system's `log` misses on 1 in 1,500, which reorders rows whose probabilities tie.
    """
    if not 1e-200 < x < 1e200:
        return math.log(x)
    steps = nearest_steps(math.log(x))
    n = int(steps)
    root = ROOTS[n & 63] * POWERS[(n >> 6) + 1022]
    r = (x - root) / root
    a, b = upper_half(r), upper_half(root)
    rest = (x - root) - a * b - a * (root - b) - (r - a) * b - (r - a) * (root - b)
    series = 1.0 / 3 + r * (-0.25 + r * (0.2 + r * (-1.0 / 6 + r * (1.0 / 7 - r * 0.125))))
    small = steps * 2.572804622327669e-14 - ROOT_ERRORS[n & 63] + rest / x
    whole = steps * 0.010830424696223417
    total = whole + r
    return total + ((whole - total + r) + (small + r * r * (r * series - 0.5)))


def erf_near_zero(x: float) -> float:
    z = x * x
    p = (9.604973739870516 * z + 90.02601972038427) * z + 2232.005345946843
    p = (p * z + 7003.325141128051) * z + 55592.30130103949
    q = ((z + 33.56171416475031) * z + 521.3579497801527) * z + 4594.323829709801
    q = (q * z + 22629.000061389095) * z + 49267.39426086359
    return x * p / q


def erfc_positive(x: float) -> float:
    if x < 1.0:
        return 1.0 - erf_near_zero(x)
    if x * x > 709.782712893384:
        return 0.0
    if x < 8.0:
        p = (2.461969814735305e-10 * x + 0.5641895648310689) * x + 7.463210564422699
        p = ((p * x + 48.63719709856814) * x + 196.5208329560771) * x + 526.4451949954773
        p = ((p * x + 934.5285271719576) * x + 1027.5518868951572) * x + 557.5353353693994
        q = ((x + 13.228195115474499) * x + 86.70721408859897) * x + 354.9377788878199
        q = ((q * x + 975.7085017432055) * x + 1823.9091668790973) * x + 2246.3376081871097
        q = (q * x + 1656.6630919416134) * x + 557.5353408177277
    else:
        p = (0.5641895835477551 * x + 1.275366707599781) * x + 5.019050422511805
        p = ((p * x + 6.160210979930536) * x + 7.4097426995044895) * x + 2.9788666537210022
        q = ((x + 2.2605286322011726) * x + 9.396035249380015) * x + 12.048953980809666
        q = ((q * x + 17.08144507475659) * x + 9.608968090632859) * x + 3.369076451000815
    return java_exp(-x * x) * p / q


def normal_cdf(a: float) -> float:
    x = a * 0.7071067811865476
    z = math.fabs(x)
    if z < 0.7071067811865476:
        return 0.5 + 0.5 * erf_near_zero(x)
    tail = 0.5 * erfc_positive(z)
    return 1.0 - tail if x > 0 else tail


def ln_gamma(x: float) -> float:
    if x <= 0.0:
        return INFINITY
    if x >= 13.0:
        return stirling(x)
    z = 1.0
    while x >= 3.0:
        x -= 1.0
        z *= x
    while x < 2.0:
        z /= x
        x += 1.0
    x -= 2.0
    p = (-1378.2515256912086 * x - 38801.631513463784) * x - 331612.9927388712
    p = ((p * x - 1162370.974927623) * x - 1721737.0082083966) * x - 853555.6642457654
    q = ((x - 351.81570143652345) * x - 17064.210665188115) * x - 220528.59055385445
    q = ((q * x - 1139334.4436798252) * x - 2532523.0717758294) * x - 2018891.4143353277
    return java_log(z) + x * p / q


def stirling(x: float) -> float:
    q = (x - 0.5) * java_log(x) - x + 0.9189385332046728
    if x > 1.0e8:
        return q
    p = 1.0 / (x * x)
    if x >= 1000.0:
        series = (0.0007936507936507937 * p - 0.002777777777777778) * p + 0.08333333333333333
    else:
        series = (0.0008116141674705085 * p - 0.0005950619042843014) * p + 0.0007936503404577169
        series = (series * p - 0.002777777777300997) * p + 0.08333333333333319
    return q + series / x


def normal_cdf_each(values: NDArray[np.float64]) -> None:
    for i in range(values.shape[0]):
        values[i] = normal_cdf(values[i])


def ln_gamma_each(values: NDArray[np.float64]) -> None:
    for i in range(values.shape[0]):
        values[i] = ln_gamma(values[i])


def log_each(values: NDArray[np.float64]) -> None:
    for i in range(values.shape[0]):
        if values[i] > 0:
            values[i] = java_log(values[i])
        else:
            values[i] = -INFINITY if values[i] == 0 else INFINITY - INFINITY


def exp_each(values: NDArray[np.float64]) -> None:
    """`java_exp`, with the look-ups apart so that the rest can use vector instructions."""
    if not cython.compiled:
        (near, roots, errors, powers), whole = np.empty((4, 128)), np.empty(128, dtype=int)
    for block in range((values.shape[0] + 127) // 128):
        first, far = block * 128, 0
        count = min(128, values.shape[0] - first)
        for i in range(count):
            x = values[first + i]
            near[i] = x if math.fabs(x) < 700 else 0
            far += near[i] != x
        for i in range(count):
            whole[i] = int(nearest_steps(near[i]))
        for i in range(count):
            n = whole[i]
            roots[i], errors[i] = ROOTS[n & 63], ROOT_ERRORS[n & 63]
            powers[i] = POWERS[(n >> 6) + 1022]
        for i in range(count if far else 0):
            if near[i] != values[first + i]:
                # The answer stands in for the power, and is multiplied by exp(0).
                powers[i] = java_exp(values[first + i])
        for i in range(count):
            values[first + i] = exp_beside(near[i], whole[i], roots[i], errors[i]) * powers[i]


def sum_in_order(values: NDArray[np.float64]) -> float:
    """Of at least one value."""
    if not cython.compiled:
        return float(values.cumsum()[-1])
    total = values[0]
    for i in range(1, values.shape[0]):
        total += values[i]
    return float(total)


def order_pair(keys: NDArray[np.float64], order: NDArray[np.intp], i: int, j: int) -> None:
    if keys[order[i]] > keys[order[j]]:
        order[i], order[j] = order[j], order[i]


def quicksort(keys: NDArray[np.float64], order: NDArray[np.intp], left: int, right: int) -> None:
    """Sort `order[left : right + 1]` by key, with the median of three as the pivot."""
    while right - left > 1:
        middle = (left + right) // 2
        order_pair(keys, order, left, middle)
        order_pair(keys, order, left, right)
        order_pair(keys, order, middle, right)
        if right - left == 2:
            return
        order[middle], order[right - 1] = order[right - 1], order[middle]
        pivot = keys[order[right - 1]]
        i = left + 1
        j = right - 2
        while True:
            while keys[order[i]] < pivot:
                i += 1
            while keys[order[j]] > pivot:
                j -= 1
            if i >= j:
                break
            order[i], order[j] = order[j], order[i]
            i += 1
            j -= 1
        order[i], order[right - 1] = order[right - 1], order[i]
        # Recursing only into the shorter side keeps the depth logarithmic.
        if i - left < right - i:
            quicksort(keys, order, left, i - 1)
            left = i + 1
        else:
            quicksort(keys, order, i + 1, right)
            right = i - 1
    if right - left == 1:
        order_pair(keys, order, left, right)


def group_by_swaps(keys: NDArray[np.float64], order: NDArray[np.intp]) -> None:
    """Bring equal keys together in order of first meeting. The swaps make it unstable."""
    place = 1
    while place < order.shape[0]:
        key = keys[order[place - 1]]
        for j in range(place, order.shape[0]):
            if keys[order[j]] == key:
                order[place], order[j] = order[j], order[place]
                place += 1
        place += 1
