"""The contract of a data generator."""

import math
from collections.abc import Iterator, Sequence
from typing import ClassVar, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from wekalike import limits
from wekalike.core import Kind, Seeded, option
from wekalike.data import Attribute, Floats, Header, Instances
from wekalike.javacompat import Random, fixed, java_double, parse_double
from wekalike.monitor import report_progress

MOST_ATTRIBUTES = limits.ATTRIBUTES.default


class Generated(NamedTuple):
    """The rows, and the lines about them that the command prints as comments before and after."""

    data: Instances
    prologue: Sequence[str] = ()
    epilogue: Sequence[str] = ()


class Generator(Seeded, kind=Kind("generator", "wekalike.runs.generate:GenerateRun")):
    """Makes up a data set. Authors write `build`; callers use `generate`."""

    flag_order: ClassVar[tuple[str, ...]] = ("-r", "-d", "-S", "-n", "-a", "-c")

    relation_name: str = option(
        "-r", "The name of the relation; else it lists the options.", default="", always=False
    )
    debug: bool = option("-d", "Accepted as in Weka; no effect.", default=False)

    def build(self, random: Random) -> Generated:
        """Draw the rows from `random`, and pass them through `table`."""
        raise NotImplementedError(f"{type(self).__name__} must define build(random)")

    def generate(self) -> Instances:
        """The data set, with its class set if it has one. Equal options give equal rows."""
        return self.generated().data

    def generated(self) -> Generated:
        """The data set with its comments."""
        return self.build(Random(self.seed))

    def prints_header(self) -> bool:
        """False for the generators of which Weka's command line prints the rows alone."""
        return True

    def shown_args(self) -> list[str]:
        """The options as the output names them, which may be rounded."""
        return self.to_args()

    def table(
        self, attributes: Sequence[Attribute], rows: ArrayLike, *, labelled: bool = True
    ) -> Instances:
        """A data set under this generator's name. If `labelled`, the last column is the class."""
        words = self.replace(relation_name="", debug=False).shown_args()
        name = f"{self.name or type(self).__name__}{'_'.join(words)}".replace(" ", "_")
        target = len(attributes) - 1 if labelled else None
        header = Header(self.relation_name or name, tuple(attributes), target)
        return Instances(header, np.reshape(rows, (-1, len(attributes))))

    def check_size(self, rows: int, columns: int) -> None:
        """Refuse to make more than memory is likely to hold."""
        limits.CELLS.check(rows * columns, f"The output of {self.short_name()}")


class RowGenerator(Generator):
    """A generator of a given number of rows."""

    num_examples: int = option("-n", "The number of rows.", default=100, min=0)

    def blank_rows(self, columns: int) -> Floats:
        """The matrix to fill."""
        self.check_size(self.num_examples, columns)
        return np.empty((self.num_examples, columns))


def each_row(rows: Floats) -> Iterator[Floats]:
    """The rows of a matrix, for a loop that reports its progress and can be cancelled."""
    for start in range(0, len(rows), 1000):
        report_progress("Generating", start, len(rows))
        yield from rows[start : start + 1000]


def class_attribute(count: int) -> Attribute:
    return Attribute.nominal("class", (f"c{label}" for label in range(count)))


def ends(span: str) -> tuple[float, float]:
    """The two numbers of `low..high`."""
    low, _, high = span.partition("..")
    return parse_double(low), parse_double(high)


def span_option(flag: str, help: str, default: str, *, least: float = -math.inf) -> str:
    """Declare a range of numbers, written `low..high`."""

    def tidied(span: str) -> str:
        try:
            low, high = ends(span)
        except ValueError:
            raise ValueError(f"must be two numbers, as in {default}, not {span!r}") from None
        if not (least <= low <= high and math.isfinite(high - low)):
            start = "" if least == -math.inf else f" from {least:g} or more"
            raise ValueError(f"must rise{start} to a finite end, as {default} does, unlike {span}")
        return "..".join(map(number_text, (low, high)))

    return option(flag, help, default=default, convert=tidied)


def drawn_from(span: str, random: Random) -> float:
    low, high = ends(span)
    return random.next_double() * (high - low) + low


def number_text(value: float) -> str:
    return java_double(value).removesuffix(".0")


def with_rounded_span(words: list[str], flag: str) -> list[str]:
    """Weka shows two decimals of a range, though it uses them all."""
    place = len(words) - words[::-1].index(flag)
    rounded = "..".join(fixed(end, 2) for end in ends(words[place]))
    return [*words[:place], rounded, *words[place + 1 :]]
