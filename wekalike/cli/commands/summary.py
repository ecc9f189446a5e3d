"""Describe a data file: types, missing values, ranges, class balance and first rows."""

import sys

from wekalike.cli import progress
from wekalike.cli.arguments import Parser


def _parser() -> Parser:
    parser = Parser("summary", __doc__)
    parser.add_argument("file", help="a data file, or a bundled set's name")
    parser.add_argument("-c", default="", metavar="CLASS", help="number or name; default last")
    parser.add_argument("--rows", type=int, default=5, metavar="N", help="rows to show; default 5")
    parser.add_argument("--plot", metavar="FILE", help="draw histograms to a .svg, .png or .pdf")
    parser.add_argument(
        "--scatter",
        nargs="?",
        const="",
        metavar="FILE",
        help="draw a scatter-plot matrix: to FILE, or else to --plot's file instead",
    )
    parser.add_argument(
        "--attributes", default="first-last", metavar="RANGE", help="what to draw, such as 1-4,age"
    )
    return parser


def run(args: list[str]) -> int:
    parser = _parser()
    given = parser.parse_args(args)
    if given.scatter == "":
        if not given.plot:
            parser.error("--scatter needs a file to draw to, such as --scatter matrix.png")
        given.scatter, given.plot = given.plot, None

    from rich.console import Console

    from wekalike.core.outputs import NamedFile, check_outputs
    from wekalike.data import select_range
    from wekalike.io.files import read
    from wekalike.report.data_plots import histograms, scatter_matrix
    from wekalike.report.figures import check_picture_path, save_figure
    from wekalike.report.summary import data_summary

    pictures = [
        each for each in ((given.plot, histograms), (given.scatter, scatter_matrix)) if each[0]
    ]
    for path, _ in pictures:
        check_picture_path(path)
    written = [
        NamedFile("--plot" if draw is histograms else "--scatter", p) for p, draw in pictures
    ]
    check_outputs([NamedFile("the data", given.file)], written)
    data = read(given.file, given.c)
    columns = select_range(given.attributes, data.header.names)
    with progress.shown():
        for path, draw in pictures:
            save_figure(draw(data, columns), path)
    console = Console(width=None if sys.stdout.isatty() else 160)
    with console.capture() as captured:
        console.print(data_summary(data, max(given.rows, 0), console.width))
    print("\n".join(line.rstrip() for line in captured.get().splitlines()).rstrip())
    return 0
