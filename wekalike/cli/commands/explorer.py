"""Open Weka's Explorer and Experimenter in the browser."""

import sys
from pathlib import Path

from wekalike._imports import require
from wekalike.cli.arguments import Parser


def run(args: list[str]) -> int:
    parser = Parser("explorer", __doc__)
    parser.add_argument("file", nargs="?", help="a data file, or a bundled set's name, to open")
    parser.add_argument("--port", type=int, default=0, help="the port (default: any free one)")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.add_argument(
        "--workspace",
        metavar="FOLDER",
        default="~/wekalike-explorer",
        help="where data and results are kept (default: %(default)s)",
    )
    given = parser.parse_args(args)
    require("nicegui.version", "explorer")
    from wekalike.explorer.server import serve

    folder = Path(given.workspace).expanduser()
    serve(given.file, folder, given.port, not given.no_browser, _announce)
    return 0


def _announce(address: str) -> None:
    print(address, flush=True)
    print("The Explorer is at that address. Press Ctrl-C to end it.", file=sys.stderr)
