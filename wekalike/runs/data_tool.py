"""The run of `weka.core.Instances`."""

import sys
from collections.abc import Iterable

import numpy as np

from wekalike.core import Scheme
from wekalike.data import Attribute, Header, Instances
from wekalike.errors import DataError, OptionError
from wekalike.io.arff_writer import arff_text
from wekalike.io.summary import InstancesTool, summary_text
from wekalike.javacompat import Random
from wekalike.runs.base import SchemeRun, TextResult
from wekalike.runs.data_files import read_input


class DataToolRun(SchemeRun[TextResult]):
    """Describe, join, compare or shuffle files. The words after the scheme's name say which."""

    def members(self) -> list[Scheme]:
        return []

    def compute(self) -> TextResult:
        return TextResult(self, _text(self.typed_options))


def _text(args: list[str]) -> Iterable[str]:
    match [word.lower() for word in args[:1]] + args[1:]:
        case [] if not sys.stdin.isatty():
            return summary_text(read_input(None)), "\n"
        case [word] if word not in ("append", "merge", "headers", "randomize", "help"):
            return summary_text(read_input(args[0])), "\n"
        case ["append", first, second]:
            return arff_text(read_input(first).append(read_input(second)))
        case ["merge", first, second]:
            return arff_text(_merged(read_input(first), read_input(second)), gap=False)
        case ["headers", first, second]:
            return _comparison(read_input(first).header, read_input(second).header), "\n"
        case ["randomize", seed, path] if seed.removeprefix("-").isdecimal() and len(seed) < 19:
            data = read_input(path)
            return arff_text(data.take(Random(int(seed)).permutation(len(data))), gap=False)
    raise OptionError(f"Expected one of these:\n{InstancesTool.help_text().split('.', 1)[1]}")


def _merged(left: Instances, right: Instances) -> Instances:
    """The columns of both. As in Weka, the weights are lost and the first decides a row's form."""
    if len(left) != len(right):
        raise DataError(f"To be merged, files need as many rows: not {len(left)} and {len(right)}.")
    relation = f"{left.header.relation}_{right.header.relation}"
    header = Header(relation, left.attributes + right.attributes)
    return Instances(header, np.hstack([left.values, right.values]), sparse=left.sparse)


def _comparison(first: Header, second: Header) -> str:
    if (fault := first.difference(second)) is None:
        return "Headers match"
    return f"Headers don't match:\n{_first_difference(first, second) or fault}"


def _first_difference(first: Header, second: Header) -> str | None:
    if len(first.names) != len(second.names):
        return f"Different number of attributes: {len(first.names)} != {len(second.names)}"
    pairs = zip(first.attributes, second.attributes, strict=True)
    for number, (ours, theirs) in enumerate(pairs, 1):
        if fault := _attribute_difference(ours, theirs):
            return f"Attributes differ at position {number}:\n{fault}"
    return None


def _attribute_difference(ours: Attribute, theirs: Attribute) -> str | None:
    if ours.name != theirs.name:
        return f"Names differ: {ours.name} != {theirs.name}"
    if ours.type != theirs.type:
        return f"Types differ: {ours.type} != {theirs.type}"
    if not ours.is_nominal:
        return None
    if len(ours.labels) != len(theirs.labels):
        return f"Different number of labels: {len(ours.labels)} != {len(theirs.labels)}"
    for number, pair in enumerate(zip(ours.labels, theirs.labels, strict=True), 1):
        if pair[0] != pair[1]:
            return f"Labels differ at position {number}: {pair[0]} != {pair[1]}"
    return None
