"""An experiment's set-up as a TOML file, whose keys are the flags of `wekalike experiment`."""

import os
import re
import tomllib
from collections.abc import Container, Iterable
from typing import Any

from wekalike.core.options import Option
from wekalike.errors import FileError, OptionError, did_you_mean
from wekalike.experiment.entries import labelled_schemes
from wekalike.io.datasets import datasets

_MOST_BYTES = 1 << 20
# Plugins and clusters run code, and the others decide what is lost, so only a command can say so.
_NOT_IN_A_STUDY = ("cluster", "resume", "overwrite")
_KEY_OF = {"class_index": "class"}
_OTHER_KEYS = {"data": "datasets", "metric": "metrics"}
_DATASETS = Option("", "", (), name="datasets", repeated=True)
_WANTED = {str: "text in quotes", int: "a whole number", float: "a number", bool: "true or false"}
_TYPES = {str: (str, int), int: (int,), float: (int, float), bool: (bool,)}


def read_study(path: str, options: Iterable[Option]) -> dict[str, Any]:
    """The values that a study file gives these options. Its paths start from its own folder."""
    allowed = (each for each in (_DATASETS, *options) if each.name not in _NOT_IN_A_STUDY)
    keys = {_KEY_OF.get(each.name, each.name): each for each in allowed}
    folder, settings = os.path.dirname(path), {}
    for written, value in _parsed(path).items():
        key = _OTHER_KEYS.get(written.lower(), written.lower())
        if key not in keys:
            hint = did_you_mean(key, keys) or f" The keys are: {', '.join(keys)}."
            raise FileError(f"{path}: there is no setting '{written}'.{hint}")
        if (name := keys[key].name) in settings:
            raise FileError(f"{path}: '{key}' is set twice.")
        settings[name] = _checked(key, keys[key], value, path)
        if keys[key].file:
            settings[name] = os.path.join(folder, os.path.expanduser(settings[name]))
    _check_schemes(settings.get("schemes", []), keys, path)
    if "datasets" in settings:
        settings["datasets"] = [_beside(folder, name) for name in settings["datasets"]]
    return settings


def _parsed(path: str) -> dict[str, Any]:
    try:
        with open(path, "rb") as stream:
            raw = stream.read(_MOST_BYTES + 1)
        if len(raw) > _MOST_BYTES:
            raise FileError(f"{path} is over {_MOST_BYTES:,} bytes, too large for a study file.")
        return tomllib.loads(raw.decode("utf-8-sig"))
    except OSError as error:
        raise FileError(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise FileError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    except ValueError as error:
        raise FileError(
            f"{path} is not valid TOML: {error}. Put text in quotes, and use single quotes "
            "around text that has double quotes or backslashes."
        ) from None
    except RecursionError:
        raise FileError(f"{path} nests its lists too deeply to be a study file.") from None


def _checked(key: str, declared: Option, value: Any, path: str) -> Any:
    if isinstance(value, dict) and dict in declared.accepts:
        return value
    if declared.repeated:
        items = value if isinstance(value, list) else [value]
        if all(isinstance(item, str) for item in items):
            return items
    elif type(value) in _TYPES[declared.type]:
        return str(value) if declared.type is str else value
    wanted = _WANTED[declared.type] + ", or a list of such" * declared.repeated
    raise FileError(f"{path}: '{key}' must be {wanted}, not {value!r:.60}.")


def _check_schemes(schemes: list[str] | dict[str, Any], keys: Container[str], path: str) -> None:
    for label, spec in schemes.items() if isinstance(schemes, dict) else enumerate(schemes, 1):
        if not isinstance(spec, str):
            raise FileError(
                f"{path}: '{label}' under [schemes] must be a scheme in quotes. Other settings go "
                "above that heading, and a label with a dot goes in quotes."
            )
        try:
            labelled_schemes([spec])
        except OptionError as error:
            setting = f"'{label}' is a setting, and goes above the heading [schemes]."
            raise FileError(
                f"{path}, scheme {label}: {setting if label in keys else error}"
            ) from None


def _beside(folder: str, name: str) -> str:
    path = os.path.join(folder, os.path.expanduser(name))
    plain = re.sub(r"(\.arff)?(\.gz)?/?$", "", name, count=1)
    bundled = any(plain in (each, each.partition("/")[0]) for each in datasets())
    return name if bundled and not os.path.exists(path) else path
