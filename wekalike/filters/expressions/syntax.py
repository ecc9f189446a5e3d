"""Reading an expression into steps for a stack machine."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple, NoReturn

from wekalike import limits
from wekalike.core import option
from wekalike.errors import LimitError, OptionError

_TOKEN = re.compile(
    r"""\s*(?:(?P<number>(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?)
    |(?P<name>[A-Za-z_]\w*)
    |(?P<text>'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+")
    |(?P<symbol>[<>!=]=|\S))""",
    re.ASCII | re.DOTALL | re.VERBOSE,
)
_ESCAPES = dict(zip("btnfr'\"\\", "\b\t\n\f\r'\"\\", strict=True))
_SYNONYMS = {"|": "or", "&": "and", "!": "not"}
_CURES = {"!=": "not(a = b)", "==": "a = b"}

# How tightly each operator holds its operands.
_COMPARISON = 4
_INFIX = {
    "or": 1,
    "and": 2,
    **dict.fromkeys(("=", "<", "<=", ">", ">=", "is", "regexp"), _COMPARISON),
    **dict.fromkeys("+-", 5),
    **dict.fromkeys("*/", 6),
    "^": 8,
}
_PREFIX = {"not": 3, "+": 7, "-": 7}


class Step(NamedTuple):
    """Push a constant or a variable, or apply an operator or function to the top `arity` values."""

    action: Literal["constant", "variable", "apply"]
    subject: float | str | bool
    arity: int = 0


class _Token(NamedTuple):
    kind: str
    text: str
    place: int


@lru_cache(maxsize=64)
def steps_of(expression: str) -> tuple[Step, ...]:
    """The expression in postfix order, so that a long one is worked out without recursion."""
    parser = _Parser(expression)
    try:
        parser.operation(0, 0)
    except RecursionError:
        raise LimitError("This expression is nested too deeply for Python. Split it.") from None
    parser.expect("", "an operator")
    return tuple(parser.steps)


def expression_option(help: str, default: str) -> str:
    """Declare `-E`, which refuses what does not parse."""

    def checked(expression: str) -> str:
        steps_of(expression)
        return expression

    return option("-E", help, default=default, convert=checked)


def expression_error(expression: str, cause: str) -> OptionError:
    shown = expression if len(expression) <= 80 else f"{expression[:77]}..."
    return OptionError(f'In the expression "{shown}", {cause}')


class _Parser:
    """Precedence climbing."""

    def __init__(self, expression: str) -> None:
        self.expression = expression
        self.steps: list[Step] = []
        self.matches = _TOKEN.finditer(expression.rstrip())
        self.token = self._scanned()

    def _scanned(self) -> _Token:
        match = next(self.matches, None)
        if match is None:
            return _Token("end", "", len(self.expression))
        kind = str(match.lastgroup)
        text = _SYNONYMS.get(match[kind], match[kind])
        return _Token("symbol" if text in _INFIX else kind, text, match.start(kind))

    def advance(self) -> _Token:
        taken, self.token = self.token, self._scanned()
        return taken

    def expect(self, text: str, wanted: str) -> None:
        if self.token.text != text:
            self.refuse(wanted)
        self.advance()

    def refuse(self, wanted: str) -> NoReturn:
        _, text, place = self.token
        if not text:
            cause = f"{wanted} must follow at the end."
        elif text in ("'", '"'):
            cause = f"the quote at character {place + 1} is never closed."
        else:
            cure = f" Write {_CURES[text]}." if text in _CURES else ""
            cause = f"{wanted} must stand at character {place + 1}, in place of {text[:20]}.{cure}"
        raise expression_error(self.expression, cause)

    def operation(self, least: int, depth: int) -> None:
        """Read operands joined by operators that hold at least so tightly."""
        limits.EXPRESSION_DEPTH.check(depth, "This expression")
        self.operand(depth + 1)
        while (strength := _INFIX.get(self.token.text, -1)) >= least:
            operator = self.advance().text
            # Only powers group from the right.
            self.operation(strength + (operator != "^"), depth + 1)
            self.steps.append(Step("apply", operator, 2))
            if strength == _COMPARISON == _INFIX.get(self.token.text):
                self.refuse("'and' or 'or'")

    def operand(self, depth: int) -> None:
        kind, text, _ = self.token
        if kind in ("symbol", "end") and text != "(" and text not in _PREFIX:
            self.refuse("a value")
        self.advance()
        if text in _PREFIX:
            self.operation(_PREFIX[text], depth)
            self.steps.append(Step("apply", text, 1))
        elif text == "(":
            self.operation(0, depth)
            self.expect(")", "a closing bracket")
        elif kind == "number":
            self.steps.append(Step("constant", float(text)))
        elif kind == "text":
            self.steps.append(Step("constant", re.sub(r"(?s)\\(.)", self._unescaped, text[1:-1])))
        elif text in ("true", "false"):
            self.steps.append(Step("constant", text == "true"))
        elif self.token.text == "(":
            self.steps.append(Step("apply", text, self._arguments(depth)))
        else:
            self.steps.append(Step("variable", text))

    def _arguments(self, depth: int) -> int:
        count = 0
        while count == 0 or self.token.text == ",":
            self.advance()
            self.operation(0, depth)
            count += 1
        self.expect(")", "a comma or a closing bracket")
        return count

    def _unescaped(self, match: re.Match[str]) -> str:
        if match[1] not in _ESCAPES:
            raise expression_error(
                self.expression, f"{match[0]} means nothing. Write \\{match[0]}."
            )
        return _ESCAPES[match[1]]
