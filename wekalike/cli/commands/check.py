"""Test a scheme with the battery that every built-in passes."""

from wekalike.cli.arguments import Parser
from wekalike.core import Scheme, parse


def run(args: list[str]) -> int:
    parser = Parser("check", __doc__)
    parser.add_argument("scheme", help="its name; add --plugin FILE if it is not installed")
    parser.add_argument("options", nargs="*", default=[], help="any options of the scheme")
    given = parser.parse_args(["-h"] if {"-h", "--help"} & set(args) else args[:1])
    from wekalike.core.words import split_options
    from wekalike.testing import run_checks

    scheme: Scheme = parse([*split_options(given.scheme), *args[1:]])
    failures = 0
    for name, fault in run_checks(scheme):
        print(f"FAIL  {name}: {fault}" if fault else f"ok    {name}", flush=True)
        failures += bool(fault)
    print(f"{scheme.name} " + (f"fails {failures} check(s)." if failures else "passes."))
    return int(failures > 0)
