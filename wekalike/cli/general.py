"""What the runners of Weka's command lines share."""

import shlex
from contextlib import AbstractContextManager, nullcontext

from wekalike import __version__
from wekalike.core import Scheme
from wekalike.errors import warn


class GeneralOptions(Scheme):
    """Base of the flags that all schemes of one kind take, such as `-t`."""

    @classmethod
    def short_name(cls) -> str:
        return "General options"


def using_model(path: str | None) -> AbstractContextManager[None]:
    """Within it, a crash is blamed on the model file that `-l` names, if there is one."""
    if not path:
        return nullcontext()
    from wekalike.core.modelfile import using

    return using(path)


def warn_if_other_scheme(path: str, loaded: Scheme, named: type[Scheme]) -> None:
    """Say so if `-l` loads a model of another scheme than the command line names."""
    if not isinstance(loaded, named):
        warn(f"{path} holds a {loaded.short_name()}, not a {named.short_name()}.")


def provenance(scheme: Scheme, args: list[str]) -> dict[str, object]:
    """The lines of a `--report` that say how to repeat the run."""
    return {
        "Command": shlex.join(["wekalike", scheme.name, *args]),
        "Version": f"wekalike {__version__}",
    }
