"""The text of `api.md`, from the source of the public names. It is the same under any Python."""

import ast
import importlib
import inspect
from functools import cache
from pathlib import Path

from wekalike import Scheme

INTRO = """# API reference

The public functions and classes, made from their source by `python tests/generated.py`. A class
lists its own fields and methods, and inherits the rest. Schemes are in the
[scheme reference](reference.md). [From Python](python.md) and [Writing a plugin](plugins.md) show
them in use. `Floats`, `Ints` and `Bools` are NumPy arrays."""
PACKAGES = [
    "",
    ".data",
    ".neighbours",
    ".javacompat",
    ".testing",
    ".experiment",
    ".runs",
    ".java_models",
]


@cache
def definitions(module):
    source = Path(importlib.import_module(module).__file__)
    # A compiled kernel lies beside its source.
    text = source.with_name(source.name.partition(".")[0] + ".py").read_text(encoding="utf-8")
    kinds = ast.ClassDef | ast.FunctionDef
    return {node.name: node for node in ast.parse(text).body if isinstance(node, kinds)}


def signature(node):
    arguments = ast.unparse(node.args).removeprefix("self").removeprefix("cls").lstrip(", ")
    result = ast.unparse(node.returns) if node.returns else "None"
    if any("property" in ast.unparse(each) for each in node.decorator_list):
        return f"{node.name}: {result}"
    return f"{node.name}({arguments})" + f" -> {result}" * (result != "None")


def indented(text):
    return [f"    {line}".rstrip() for line in (text or "").splitlines()]


def lines(node):
    """A definition without its code."""
    if isinstance(node, ast.FunctionDef):
        return [signature(node), *indented(ast.get_docstring(node))]
    bases = ", ".join(base for base in map(ast.unparse, node.bases) if base != "Frozen")
    body = [ast.get_docstring(node) or "", ""]
    for part in node.body:
        if isinstance(part, ast.AnnAssign) and not part.target.id.startswith("_"):
            body.append(f"{part.target.id}: {ast.unparse(part.annotation)}")
        elif isinstance(part, ast.FunctionDef) and (part.name[0] != "_" or part.name == "__init__"):
            body += lines(part)
    return [f"class {node.name}" + f"({bases})" * bool(bases), *indented("\n".join(body).strip())]


def api():
    blocks, seen = [INTRO], set()
    for package in (importlib.import_module(f"wekalike{ending}") for ending in PACKAGES):
        blocks.append(f"## {package.__name__}")
        for name in sorted(package.__all__, key=lambda name: (name.lower(), name)):
            value = getattr(package, name)
            module = getattr(value, "__module__", None) or ""
            is_scheme = inspect.isclass(value) and issubclass(value, Scheme) and value.name
            if module.startswith("wekalike") and not is_scheme and (module, name) not in seen:
                seen.add((module, name))
                if node := definitions(module).get(name):
                    blocks += [f"### {name}", "\n".join(["```text", *lines(node), "```"])]
    return "\n\n".join(blocks) + "\n"
