"""The text of `-h`, made from the declarations."""

import importlib
import pkgutil
import textwrap

from wekalike.cli import commands
from wekalike.core import Scheme
from wekalike.core.options import Option

_OVERVIEW = """\
wekalike: Weka for Python, without Java.

Run any Weka command line, with a full or a short name:
  wekalike weka.classifiers.bayes.NaiveBayes -t diabetes.arff -x 5 -s 7
  wekalike J48 -t iris
  wekalike J48 -h

Or one of these commands, each of which takes -h:
"""


def command_names() -> list[str]:
    """The names of wekalike's own commands, as they are typed."""
    return [module.name.replace("_", "-") for module in pkgutil.iter_modules(commands.__path__)]


def overview() -> str:
    """The text of `wekalike -h`."""
    lines = []
    for name in command_names():
        module = importlib.import_module(f"{commands.__name__}.{name.replace('-', '_')}")
        lines.append(f"  {name:12}{str(module.__doc__).splitlines()[0]}")
    return _OVERVIEW + "\n".join(lines)


def scheme_help(scheme_class: type[Scheme], general: type[Scheme] | None = None) -> str:
    """A scheme's description and options, and the options of the command that runs it."""
    blocks = [f"{scheme_class.name} ({scheme_class.kind})", scheme_class.help_text()]
    if scheme_class.options():
        blocks.append(f"Options of {scheme_class.short_name()}:\n" + options_help(scheme_class))
    if general is not None and general.options():
        title = f"Options of every {scheme_class.kind}:\n"
        blocks.append(title + options_help(general, gui_names=False))
    return "\n\n".join(blocks)


def options_help(scheme_class: type[Scheme], gui_names: bool = True) -> str:
    """Each flag with its value, its name in Weka's GUI, and its help."""
    lines = []
    for declared in scheme_class.options():
        usage = f"  {declared.flag} {placeholder(declared)}".rstrip()
        lines.append(f"{usage}  ({declared.gui_name})" if gui_names else usage)
        text = " ".join([declared.help, *details(declared)])
        lines += textwrap.wrap(
            text,
            96,
            initial_indent=" " * 6,
            subsequent_indent=" " * 6,
            break_long_words=False,
            break_on_hyphens=False,
        )
    return "\n".join(lines)


def placeholder(declared: Option) -> str:
    """What stands for the option's value in a usage line."""
    if declared.style == "tail":
        return f"<{declared.type.kind}> -- <its options>"
    if declared.style == "quoted":
        return f'"<{declared.type.kind} and its options>"'
    if declared.choices is not None:
        return "<choice>"
    return {bool: "", int: "<integer>", float: "<number>"}.get(declared.type, "<text>")


def details(declared: Option) -> list[str]:
    """Sentences about the values that an option takes."""
    sentences = []
    if declared.choices is not None:
        sentences.append(f"One of: {declared.choices_text()}.")
    if declared.repeated:
        sentences.append("May be repeated.")
    defaults = declared.default if declared.repeated else [declared.default]
    if not declared.is_switch and declared.default not in (None, (), ""):
        show = str if declared.style else declared.text
        sentences.append(f"Default: {', '.join(map(show, defaults))}")
    return sentences
