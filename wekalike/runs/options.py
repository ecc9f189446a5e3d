"""Options that many runs have."""

from typing import Any, TypeVar

from wekalike.core import Classifier
from wekalike.core.fitted import FittedScheme
from wekalike.core.options import Option, as_field, option
from wekalike.data import Instances

T = TypeVar("T")


def source_name(source: str | Instances | FittedScheme) -> str:
    """A file's name. What has no file is called as it might be if it were saved."""
    if isinstance(source, Instances):
        return f"{source.header.relation.partition('-weka')[0]}.arff"
    return source if isinstance(source, str) else f"{source.scheme.short_name()}.model"


def data_option(flag: str, help: str) -> Any:
    """A data file to read. Python may give the data itself."""
    return as_field(Option(flag, help, None, show=source_name, file="read", accepts=(Instances,)))


def load_option() -> Any:
    """A model file to read. Python may give the model itself."""
    help = "Load the model from this file."
    return as_field(
        Option("-l", help, None, show=source_name, file="read", accepts=(FittedScheme,))
    )


def output_option(flag: str, help: str) -> Any:
    return option(flag, help, default=None, file="write")


def report_option() -> Any:
    return output_option("--report", "Write an HTML page about the run.")


def decimals_option() -> int:
    return option("-decimal", "Most decimals written.", default=6, min=0, max=100)


def precision_option() -> bool:
    return option("--full-precision", "Write every digit.", default=False)


def command_option(flags: str, help: str, default: T, **more: Any) -> T:
    """An option of one of our own commands. `flags` is as help shows it: `--output -o FILE`."""
    flag, *aliases = (word for word in flags.split() if word.startswith("-"))
    metavar = next((word for word in flags.split() if not word.startswith("-")), None)
    field: T = as_field(
        Option(flag, help, default, metavar=metavar, aliases=tuple(aliases), **more)
    )
    return field


def schemes_option() -> Any:
    """Classifiers to compare. Python may give the schemes, or a dict of them by label."""
    help = 'a classifier with its options and any label, as in "nb=NaiveBayes -K"; repeat it'
    return command_option("-B SCHEME", help, (), accepts=(Classifier, dict))
