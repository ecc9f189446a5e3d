"""An experiment's set-up as a TOML file, whose keys are the flags of `wekalike experiment`."""

import os
import re
import tomllib
from typing import Any

from wekalike.errors import FileError, OptionError, did_you_mean
from wekalike.experiment.entries import labelled_schemes
from wekalike.io.datasets import datasets

_MOST_BYTES = 1 << 20
_TEXT, _WHOLE, _NUMBER, _SWITCH, _LIST = (
    "text in quotes",
    "a whole number",
    "a number",
    "true or false",
    "text in quotes, or a list of such",
)
# Plugins and clusters run code, so only the command line can name them.
_KEYS = {
    **dict.fromkeys(("datasets", "schemes", "metrics"), _LIST),
    **dict.fromkeys(("runs", "folds", "jobs"), _WHOLE),
    **dict.fromkeys(("split", "alpha", "rope"), _NUMBER),
    **dict.fromkeys(("class", "positive", "baseline", "test", "format"), _TEXT),
    **dict.fromkeys(("output", "report", "plot"), _TEXT),
    "shuffle": _SWITCH,
}
_OTHER_KEYS = {"data": "datasets", "metric": "metrics"}
_TYPES = {_TEXT: (str, int), _WHOLE: (int,), _NUMBER: (int, float), _SWITCH: (bool,)}


def read_study(path: str) -> dict[str, Any]:
    """The settings of a study file, checked. Its paths start from the file's own folder."""
    settings = {}
    for written, value in _parsed(path).items():
        key = _OTHER_KEYS.get(written.lower(), written.lower())
        if key not in _KEYS:
            hint = did_you_mean(key, _KEYS) or f" The keys are: {', '.join(_KEYS)}."
            raise FileError(f"{path}: there is no setting '{written}'.{hint}")
        if key in settings:
            raise FileError(f"{path}: '{key}' is set twice.")
        settings[key] = _checked(key, value, path)
    _check_schemes(settings.get("schemes", []), path)
    folder = os.path.dirname(path)
    for key in settings.keys() & {"output", "report", "plot"}:
        settings[key] = os.path.join(folder, os.path.expanduser(settings[key]))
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


def _checked(key: str, value: Any, path: str) -> Any:
    kind = _KEYS[key]
    if key == "schemes" and isinstance(value, dict):
        return value
    if kind == _LIST:
        items = value if isinstance(value, list) else [value]
        if all(isinstance(item, str) for item in items):
            return items
    elif type(value) in _TYPES[kind]:
        return str(value) if kind == _TEXT else value
    raise FileError(f"{path}: '{key}' must be {kind}, not {value!r:.60}.")


def _check_schemes(schemes: list[str] | dict[str, Any], path: str) -> None:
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
                f"{path}, scheme {label}: {setting if label in _KEYS else error}"
            ) from None


def _beside(folder: str, name: str) -> str:
    path = os.path.join(folder, os.path.expanduser(name))
    plain = re.sub(r"(\.arff)?(\.gz)?/?$", "", name, count=1)
    bundled = any(plain in (each, each.partition("/")[0]) for each in datasets())
    return name if bundled and not os.path.exists(path) else path
