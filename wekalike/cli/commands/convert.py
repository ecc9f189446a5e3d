"""Convert a data file to ARFF, CSV, JSON, XRFF or another format, or a Weka model to our own."""

import sys
from collections.abc import Iterator
from itertools import chain

import numpy as np

from wekalike.cli.arguments import Parser
from wekalike.core import Loader, Record, Saver, modelfile
from wekalike.core.outputs import NamedFile, check_outputs
from wekalike.data import Instances, SparseCells
from wekalike.errors import warn
from wekalike.io.files import format_of, located, saver_for
from wekalike.io.rows import RoundingSaver
from wekalike.runs.data_files import input_blocks
from wekalike.runs.data_output import is_printed, more_text, save


def run(args: list[str]) -> int:
    parser = Parser("convert", __doc__)
    parser.add_argument("file", help="a data or model file, a bundled set, or - for standard input")
    parser.add_argument("new", nargs="?", help="the file to write, in place of --output")
    parser.add_argument("--to", help="an ending, such as csv or xrff; else that of --output")
    parser.add_argument("--output", "-o", help="the file to write; else standard output")
    parser.add_argument(
        "--full-precision", action="store_true", help="write every digit, not 6 decimals"
    )
    parser.add_argument(
        "--decimal-mark",
        choices=("point", "comma"),
        help="the decimal mark of a CSV input; the other one may then part thousands",
    )
    given = parser.parse_intermixed_args(args)
    if given.new and given.output:
        parser.error("name the file to write only once")
    given.output = given.output or given.new
    if not format_of(given.file, Loader) and modelfile.is_model_file(given.file):
        for_data = given.to or given.full_precision or given.decimal_mark
        if for_data or is_printed(given.output) or format_of(given.output, Saver):
            parser.error("a model converts only to a model: convert old.model new.model")
        return _convert_model(given.file, given.output)
    target = f".{given.to}" if given.to else given.output
    if not target or not format_of(target, Saver):
        parser.error("say which format to write, with --to arff, --to csv or --to json")
    saver = saver_for(target, full_precision=given.full_precision, double_quotes=True)
    check_outputs([], [NamedFile("--output", given.output or "-")])
    blocks = _read(given.file, given.decimal_mark, streaming=saver.streams())
    if isinstance(saver, RoundingSaver) and not saver.full_precision:
        blocks = _warning_of_rounding(blocks)
    if is_printed(given.output):
        sys.stdout.writelines(chain(saver.text(next(blocks)), more_text(saver, blocks)))
    else:
        save(saver, next(blocks), given.output, [NamedFile("FILE", given.file)], blocks)
    return 0


def _convert_model(old: str, new: str) -> int:
    # Weka cannot open the new file, so it must not take the place of the old one.
    check_outputs([NamedFile("the model", old)], [NamedFile("the new model", new)])
    modelfile.save(modelfile.load(old, Record), new)
    return 0


def _read(path: str, decimal_mark: str | None, *, streaming: bool) -> Iterator[Instances]:
    if decimal_mark is None:
        return input_blocks(path, streaming=streaming)
    from wekalike.io.csv_reader import CSVLoader
    from wekalike.io.source import opened

    loader = CSVLoader(decimal_mark=decimal_mark)
    if streaming and path != "-":
        return loader.blocks(located(path))
    with opened(None if path == "-" else located(path)) as source:
        return iter([loader.read(source)])


def _warning_of_rounding(blocks: Iterator[Instances]) -> Iterator[Instances]:
    rounded = False
    for block in blocks:
        yield block
        rounded = rounded or _has_long_numbers(block)
    if rounded:
        warn("Numbers were rounded to 6 decimals, as in Weka. To keep them: --full-precision")


def _has_long_numbers(data: Instances) -> bool:
    cells = data.cells
    for values in [cells.values] if isinstance(cells, SparseCells) else cells.T:
        small = values[np.abs(values) < 1e9]
        if (small.round(6) != small).any():
            return True
    return False
