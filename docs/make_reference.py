"""The text of `reference.md`, from the declarations of the built-in schemes."""

import html
from itertools import groupby

from wekalike.cli.help import details, placeholder
from wekalike.core import Classifier, Scheme, registry

INTRO = """# Scheme reference

This page is made from the schemes' declarations by `python tests/generated.py`. `wekalike
NAME -h` prints the same, with the flags of the command line. Any unique ending of a name will do.
The Python name of an option is its GUI name in snake_case. These flags, which many schemes share,
are not repeated below:
"""
SHARED = {option.flag: option for option in Classifier.options()}


def text(words):
    return (
        html.escape(words, quote=False)
        .replace("|", "&#124;")
        .replace("*", "&#42;")
        .replace("\\", "&#92;")
    )


def table(options):
    rows = [
        f"| `{f'{each.flag} {placeholder(each)}'.strip()}` | {each.gui_name} | "
        f"{text(' '.join(' '.join([each.help, *details(each)]).split()))} |"
        for each in options
    ]
    return ["\n".join(["| Flag | GUI name | Meaning |", "|---|---|---|", *rows])] if rows else []


def reference():
    schemes = [registry.find(name, Scheme) for name in registry.builtin_names()]
    schemes.sort(
        key=lambda each: (not each.runs_alone, each.kind, each.short_name().lower(), each.name)
    )
    blocks = [INTRO.strip(), *table(SHARED.values())]
    for kind, group in groupby(schemes, key=lambda each: each.kind):
        blocks.append(f"## {kind.capitalize()}")
        for scheme in group:
            blocks += [f"### {scheme.short_name()}", f"`{scheme.name}`", text(scheme.help_text())]
            blocks += table(each for each in scheme.options() if each.flag not in SHARED)
    return "\n\n".join(blocks) + "\n"
