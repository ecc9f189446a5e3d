"""Show each plugin: where it comes from, its version, its schemes and any load errors."""

from wekalike import __version__
from wekalike.cli.arguments import Parser
from wekalike.core import Scheme, registry
from wekalike.monitor import Monitor


def run(args: list[str]) -> int:
    Parser("plugins", __doc__).parse_args(args)
    with Monitor().watching():  # The errors are printed below, not warned of.
        registry.schemes(Scheme)
    builtin, *others = registry.plugins().loaded
    print(f"builtin  (wekalike {__version__})\n  {len(builtin.schemes)} schemes: see wekalike list")
    for plugin in others:
        print(f"{plugin.name}  ({f'{plugin.origin} {plugin.version}'.strip()})")
        for line in (*plugin.schemes, *(f"error: {error}" for error in plugin.errors)):
            print(f"  {line}")
    return 0
