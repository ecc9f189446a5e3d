"""List the schemes: all, those of one kind, or those that can handle a file."""

import shutil
import sys
import textwrap
from itertools import groupby

from wekalike.cli.arguments import Parser
from wekalike.core import Scheme, registry
from wekalike.core.learner import Learner
from wekalike.data import Instances
from wekalike.errors import OptionError, WekalikeError


def run(args: list[str]) -> int:
    parser = Parser("list", __doc__)
    parser.add_argument("kind", nargs="*", help="such as classifiers, filters or searches")
    parser.add_argument("--for", dest="file", metavar="FILE", help="only those that handle it")
    parser.add_argument("-c", default="", metavar="CLASS", help="its class; default last")
    given = parser.parse_args(args)
    schemes = _of_kind(registry.schemes(Scheme), " ".join(given.kind))
    if given.file:
        from wekalike.io.files import read

        data = read(given.file, given.c)
        schemes = [each for each in schemes if _handles(each, data)]
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else 400
    schemes.sort(key=lambda each: (not each.runs_alone, each.kind, each.short_name().lower()))
    for kind, group in groupby(schemes, key=lambda each: each.kind):
        print(f"{kind}:")
        for scheme in group:
            name = f"  {registry.shortest_name(scheme):36} "
            summary = scheme.help_text().partition("\n\n")[0]
            print(name + textwrap.shorten(summary, max(width - len(name), 20), placeholder="..."))
    return 0


def _of_kind(schemes: list[type[Scheme]], wanted: str) -> list[type[Scheme]]:
    """`searches` finds the kinds "network search" and "selection search"."""
    word = wanted.lower()
    endings = (word, word.removesuffix("s"), word.removesuffix("es"))
    chosen = [each for each in schemes if each.kind.endswith(endings)]
    if not chosen:
        kinds = ", ".join(sorted({each.kind for each in schemes}))
        raise OptionError(f"There is no kind of scheme named '{wanted}'. The kinds are: {kinds}.")
    return chosen


def _handles(scheme_class: type[Scheme], data: Instances) -> bool:
    """Whether the scheme, with its default options, accepts the data."""
    try:
        scheme = scheme_class()
        return isinstance(scheme, Learner) and scheme.admit(data) is not None
    except WekalikeError:
        return False
