"""Java's behaviour wherever it decides a digit: random numbers, sums, sorts and number formats."""

from wekalike.javacompat._random import Random
from wekalike.javacompat.arithmetic import (
    exp,
    ln_gamma,
    log,
    normal_cdf,
    ordered_sum,
    weka_argsort,
)
from wekalike.javacompat.numbers import (
    fixed,
    java_double,
    java_float,
    java_round,
    parse_double,
    round_to,
    rounded,
)
from wekalike.javacompat.text import escape, quote, string_hash

__all__ = [
    "Random",
    "escape",
    "exp",
    "fixed",
    "java_double",
    "java_float",
    "java_round",
    "ln_gamma",
    "log",
    "normal_cdf",
    "ordered_sum",
    "parse_double",
    "quote",
    "round_to",
    "rounded",
    "string_hash",
    "weka_argsort",
]
