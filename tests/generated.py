"""Write every file that follows from the source, so that a new scheme is one file.

    python tests/generated.py [--no-models]

The lists of promises only grow: a line in them that the source no longer keeps fails a test.
"""

import argparse
import contextlib
import importlib
import re
import runpy
from pathlib import Path

from wekalike import Scheme

ROOT = Path(__file__).resolve().parents[1]
TABLE = '''"""Every built-in scheme, and its `module:Class`. Written by `tests/generated.py`."""

SCHEMES = {{
{lines}}}
'''
# These packages export every scheme that is defined inside them.
EXPORTING = (
    "associations attribute_selection classifiers classifiers.bayes clusterers filters generators"
)


def dotted(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts)


def packages():
    return sorted(dotted(path.parent) for path in ROOT.glob("wekalike/**/__init__.py"))


def declared_schemes():
    """The named scheme classes in the source, by full name."""
    found = {}
    for path in sorted(ROOT.glob("wekalike/**/*.py")):
        if re.search(r'name=f?"', path.read_text(encoding="utf-8")) and path.stem != "_build":
            module = importlib.import_module(dotted(path).removesuffix(".__init__"))
            for each in vars(module).values():
                is_scheme = isinstance(each, type) and issubclass(each, Scheme)
                if is_scheme and each.name and each.__module__ == module.__name__:
                    assert found.setdefault(each.name, each) is each, f"{each.name} is taken"
    return dict(sorted(found.items()))


def with_lines(path, lines):
    """A file's lines and some more, sorted. One entry a line keeps merges free of conflicts."""
    merged = {*(ROOT / path).read_text(encoding="utf-8").splitlines(), *lines}
    return "".join(f"{line}\n" for line in sorted(merged) if line)


def scheme_table():
    lines = (
        f'    "{name}": "{each.__module__.removeprefix("wekalike.")}:{each.__name__}",\n'
        for name, each in declared_schemes().items()
    )
    yield "wekalike/builtin/schemes.py", TABLE.format(lines="".join(lines))


def stubs():
    schemes = declared_schemes().values()
    for package in EXPORTING.split():
        path = f"wekalike/{package.replace('.', '/')}/__init__.pyi"
        text = (ROOT / path).read_text(encoding="utf-8")
        origins = {name: module for module, name in re.findall(r"from (\S+) import (\w+)", text)}
        inside = [each for each in schemes if each.__module__.startswith(f"wekalike.{package}.")]
        assert len({each.__name__ for each in inside}) == len(inside), f"Namesakes in {package}"
        origins |= {each.__name__: each.__module__ for each in inside}
        lines = (f"from {module} import {name} as {name}\n" for name, module in origins.items())
        yield path, "".join(sorted(lines))


def wheel_contents():
    text = (ROOT / "setup.cfg").read_text(encoding="utf-8")
    names = sorted([*packages(), "wekalike.arff_data", "wekalike.arff_data.paper"])
    listed = "packages =\n" + "".join(f"    {name}\n" for name in names)
    yield "setup.cfg", re.sub(r"packages =\n(    .*\n)+", listed, text)


def public_names():
    """Every name in a package's `__all__`. Users find the names of `core` in `wekalike`."""
    sources = (ROOT.joinpath(*name.split("."), "__init__.py") for name in packages())
    offering = [dotted(path.parent) for path in sources if "__all__" in path.read_text("utf-8")]
    modules = [importlib.import_module(name) for name in offering if name != "wekalike.core"]
    return [f"{each.__name__}.{name}" for each in modules for name in each.__all__]


def parts_needed(scheme, kind):
    """How many parts of a scheme's full name must be written to find it among a kind."""
    from wekalike.core import registry

    parts = scheme.name.split(".")
    for count in range(1, len(parts)):
        with contextlib.suppress(Exception):
            if registry.find(".".join(parts[-count:]), kind) is scheme:
                return count
    return len(parts)


def kind_of(scheme):
    return next(each for each in scheme.__mro__ if "kind" in vars(each))


def promises():
    yield "tests/public_names.txt", with_lines("tests/public_names.txt", public_names())
    known = (ROOT / "tests/short_names.txt").read_text(encoding="utf-8").split()
    lines = (
        f"{name} {parts_needed(each, Scheme)} {parts_needed(each, kind_of(each))}"
        for name, each in declared_schemes().items()
        if name not in known
    )
    yield "tests/short_names.txt", with_lines("tests/short_names.txt", lines)


def reference():
    yield "docs/reference.md", runpy.run_path(str(ROOT / "docs/make_reference.py"))["reference"]()
    yield "docs/api.md", runpy.run_path(str(ROOT / "docs/make_api.py"))["api"]()


WRITERS = scheme_table, stubs, wheel_contents, promises, reference


def write(writers):
    for writer in writers:
        for path, text in writer():
            (ROOT / path).write_text(text, encoding="utf-8", newline="\n")


def reload_tables():
    """Let this process see the tables that it has just written."""
    import sys

    from wekalike.core import registry

    for name in ("wekalike.builtin.schemes", "wekalike.builtin"):
        sys.modules.pop(name, None)
    registry.plugins.cache_clear()
    for package in EXPORTING.split():
        importlib.reload(importlib.import_module(f"wekalike.{package}"))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--no-models", action="store_true", help="store no new model files")
    arguments = parser.parse_args()
    write(WRITERS[:3])
    reload_tables()
    write(WRITERS[3:])
    if not arguments.no_models:
        import builtin_examples

        with contextlib.chdir(builtin_examples.STORED.parent):
            builtin_examples.store_new_models()
