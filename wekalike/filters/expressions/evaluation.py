"""Working an expression out for all rows at once."""

import operator
import re
from collections.abc import Callable, Mapping
from functools import cache, reduce
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wekalike.data import Bools, Floats, Instances
from wekalike.data.arrays import as_codes
from wekalike.errors import did_you_mean
from wekalike.filters.expressions.syntax import Step, expression_error, steps_of
from wekalike.javacompat import exp, log
from wekalike.monitor import checkpoint

Variables = Mapping[str, Floats | float]

_COLUMN = re.compile(r"(?:a|A|ATT)(\d{1,9})")
_TYPE_NAMES = {"f": "a number", "b": "a condition", "O": "a text"}


class _Value(NamedTuple):
    """One value for all rows, or one for each: numbers, truths, or texts as objects.

    `read_missing` marks the rows for which a missing cell was read on the way.
    """

    cells: NDArray[Any]
    read_missing: Bools | np.bool_ = np.False_
    is_column: bool = False


class _Fault(Exception):
    """The expression parses, but has no meaning for this data."""


def _power(base: Floats, exponent: Floats) -> Floats:
    # C says that 1 to any power is 1. Java does not, if the power is not finite.
    undefined = (abs(base) == 1) & ~np.isfinite(exponent)
    return np.where(undefined, np.nan, np.float_power(base, exponent))


def _matches(texts: NDArray[Any], patterns: NDArray[Any]) -> Bools:
    test = cache(lambda text, pattern: re.fullmatch(pattern, text, re.ASCII) is not None)
    try:
        return np.asarray(np.frompyfunc(test, 2, 1)(texts, patterns), dtype=bool)
    except re.error as error:
        raise _Fault(f"{error.pattern!r} is no regular expression ({error.msg}).") from None


# By name and by the kinds of NumPy type of the operands.
_OPERATIONS: dict[tuple[str, str], Callable[..., Any]] = {
    ("+", "f"): np.positive,
    ("-", "f"): np.negative,
    ("+", "ff"): np.add,
    ("-", "ff"): np.subtract,
    ("*", "ff"): np.multiply,
    ("/", "ff"): np.divide,
    ("^", "ff"): _power,
    ("=", "ff"): np.equal,
    ("<", "ff"): np.less,
    ("<=", "ff"): np.less_equal,
    (">", "ff"): np.greater,
    (">=", "ff"): np.greater_equal,
    ("not", "b"): np.logical_not,
    ("and", "bb"): np.logical_and,
    ("or", "bb"): np.logical_or,
    ("+", "OO"): lambda left, right: np.asarray(left + right, dtype=object),
    ("is", "OO"): np.equal,
    ("regexp", "OO"): _matches,
    ("pow", "ff"): _power,
    ("abs", "f"): np.abs,
    ("sqrt", "f"): np.sqrt,
    ("log", "f"): log,
    ("exp", "f"): exp,
    ("sin", "f"): np.sin,
    ("cos", "f"): np.cos,
    ("tan", "f"): np.tan,
    ("rint", "f"): np.rint,
    ("floor", "f"): np.floor,
    ("ceil", "f"): np.ceil,
    **{("ifelse", kinds): np.where for kinds in ("bff", "bbb", "bOO")},
}


def numbers(expression: str, data: Instances, variables: Variables | None = None) -> Floats:
    """The result for each row; missing wherever a missing value was read.

    `variables` adds names to those of the attributes.
    """
    result = _evaluated(expression, data, variables or {}, "f")
    return np.where(np.broadcast_to(result.read_missing, len(data)), np.nan, result.cells)


def truths(expression: str, data: Instances) -> Bools:
    """Whether each row meets a condition. A missing number is NaN, and a missing label is ''."""
    return np.broadcast_to(_evaluated(expression, data, {}, "b").cells, len(data)).copy()


def _evaluated(expression: str, data: Instances, variables: Variables, kind: str) -> _Value:
    stack: list[_Value] = []
    try:
        with np.errstate(all="ignore"):
            for step in steps_of(expression):
                checkpoint()
                first = len(stack) - step.arity
                stack[first:] = [_value(step, stack[first:], data, variables)]
        if (found := stack[0].cells.dtype.kind) != kind:
            raise _Fault(f"the result is {_TYPE_NAMES[found]}, but must be {_TYPE_NAMES[kind]}.")
    except _Fault as fault:
        raise expression_error(expression, str(fault)) from None
    return stack[0]


def _value(step: Step, operands: list[_Value], data: Instances, variables: Variables) -> _Value:
    subject = step.subject
    if step.action == "constant":
        return _Value(np.array(subject, dtype=object if isinstance(subject, str) else None))
    if step.action == "apply":
        return _applied(str(subject), operands)
    if subject in variables:
        return _Value(np.asarray(variables[str(subject)], dtype=float))
    return _column(data, _column_index(str(subject), data, variables))


def _column_index(name: str, data: Instances, variables: Variables) -> int:
    header = data.header
    if name == "CLASS":
        if header.class_index is None:
            raise _Fault("CLASS means nothing, as no class is set. Add -c last.")
        return header.class_index
    if match := _COLUMN.fullmatch(name):
        if not 1 <= int(match[1]) <= len(header.names):
            raise _Fault(f"there is no {name}: numbers run from 1 to {len(header.names)}.")
        return int(match[1]) - 1
    if name in header.names:
        raise _Fault(
            f"attributes go by number. Write ATT{header.names.index(name) + 1} for {name}."
        )
    hint = did_you_mean(name, [*variables, "CLASS", "true", "false"])
    advice = hint or " Attributes are a1, a2 and so on, and a label stands in single quotes."
    raise _Fault(f"{name} is unknown.{advice}")


def _column(data: Instances, index: int) -> _Value:
    attribute, cells = data.attributes[index], data.column(index)
    if attribute.type == "relational":
        raise _Fault(f"the relational attribute '{attribute.name}' cannot be used.")
    if attribute.is_numeric:
        return _Value(cells, np.isnan(cells), is_column=True)
    texts = np.array([*attribute.labels, ""], dtype=object)
    return _Value(texts[as_codes(cells)], np.isnan(cells), is_column=True)


def _applied(name: str, operands: list[_Value]) -> _Value:
    if name == "ismissing":
        if len(operands) != 1 or not operands[0].is_column:
            raise _Fault("ismissing takes one attribute, as in ismissing(ATT2).")
        return _Value(np.asarray(operands[0].read_missing))
    kinds = "".join(operand.cells.dtype.kind for operand in operands)
    if (name, kinds) not in _OPERATIONS:
        raise _Fault(_misuse(name, kinds))
    cells = _OPERATIONS[name, kinds](*(operand.cells for operand in operands))
    return _Value(np.asarray(cells), _read_missing(name, operands))


def _read_missing(name: str, operands: list[_Value]) -> Bools | np.bool_:
    """Weka reads only the operands that it needs, so the others' missing cells do not count."""
    first, *others = (operand.read_missing for operand in operands)
    if name == "ifelse":
        return np.asarray(first | np.where(operands[0].cells, *others))
    if name in ("and", "or"):
        return np.asarray(first | (others[0] & (operands[0].cells == (name == "and"))))
    return reduce(operator.or_, others, first)


def _misuse(name: str, kinds: str) -> str:
    def listed(kinds: str) -> str:
        return " and ".join(_TYPE_NAMES[kind] for kind in kinds)

    forms = [each for known, each in _OPERATIONS if known == name]
    if not forms:
        functions = ["ismissing", *(known for known, _ in _OPERATIONS if known.isalpha())]
        return f"there is no function {name}.{did_you_mean(name, functions)}"
    wanted = next((form for form in forms if len(form) == len(kinds)), forms[0])
    cure = " Compare labels with 'is', as in ATT2 is 'yes'." if "O" in kinds else ""
    return f"{name} takes {listed(wanted)}, not {listed(kinds)}.{cure}"
