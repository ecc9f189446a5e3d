"""Write a folder with a working plugin, to edit into your own."""

import keyword
import re
from importlib import resources
from pathlib import Path
from string import Template

from wekalike.cli.arguments import Parser
from wekalike.core import registry
from wekalike.core.atomic import write_text
from wekalike.errors import FileError, OptionError

_EXAMPLES = {
    "classifier": "wekalike {} -t iris",
    "filter": "wekalike {} -i iris",
    "sampler": "wekalike FilteredClassifier -t diabetes -F {}",
    "search": "wekalike BayesNet -t iris -Q {}",
}


def run(args: list[str]) -> int:
    parser = Parser("new-plugin", __doc__)
    parser.add_argument("name", help="the new folder; my-thing gives the scheme MyThing")
    parser.add_argument(
        "--kind", choices=_EXAMPLES, default="classifier", help="default: classifier"
    )
    given = parser.parse_args(args)
    folder = Path(given.name)
    fields = _names(folder.name)
    fields["example"] = _EXAMPLES[given.kind].format(fields["scheme"])
    if folder.exists():
        raise FileError(f"{folder} already exists. Choose another name, or remove it.")
    (folder / "tests").mkdir(parents=True)
    files = {
        "pyproject.toml": "pyproject",
        "README.md": "readme",
        f"{fields['module']}.py": given.kind,
        f"tests/test_{fields['module']}.py": "test",
    }
    for name, template in files.items():
        text = (
            resources.files("wekalike.cli.templates").joinpath(f"{template}.txt").read_text("utf-8")
        )
        write_text(folder / name, [Template(text).substitute(fields)])
    print(f"Wrote {folder}. Next:\n  pip install -e {folder}/\n  {fields['example']}")
    print(f"  wekalike check {fields['scheme']}")
    return 0


def _names(name: str) -> dict[str, str]:
    parts = re.split("[-_]", name)
    scheme = "".join(part[:1].upper() + part[1:] for part in parts)
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9]*([-_][A-Za-z0-9]+)*", name) or keyword.iskeyword(
        scheme
    ):
        raise OptionError(f"'{name}' cannot name a plugin. Use words and dashes, as in my-thing.")
    if name.lower() == "wekalike" or any(
        each.endswith(f".{scheme}") for each in registry.plugins().entries
    ):
        raise OptionError(f"The name {scheme} is taken by wekalike itself. Choose another.")
    # The prefix keeps a plugin called "random" from hiding Python's own module.
    module = "wekalike_" + "_".join(parts).lower().removeprefix("wekalike_")
    return {"name": name, "scheme": scheme, "module": module}
