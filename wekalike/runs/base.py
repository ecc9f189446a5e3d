"""What every run and every result has."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import cached_property
from typing import Any, ClassVar, Generic, Self, TypeVar

from wekalike import __version__
from wekalike.core import Scheme, registry
from wekalike.core.atomic import write_text
from wekalike.core.outputs import NamedFile, check_outputs
from wekalike.core.scheme import family, option_words
from wekalike.core.shell import shell_line
from wekalike.core.words import Words, join_options, split_options
from wekalike.errors import OptionError, python_warning, warn
from wekalike.monitor import Monitor, current_monitor

Output = Callable[[str], object]
R = TypeVar("R", bound="Result")


class Result:
    """What a run has found. A subclass writes `pieces`.

    Attributes:
        run: The run that gave it.
        warnings: What that run warned of.
        status: The exit status of its command.
    """

    warnings: tuple[str, ...] = ()
    status = 0

    def __init__(self, run: "Run[Any]") -> None:
        self.run = run

    def pieces(self) -> Iterator[str]:
        """The text, in the pieces that a terminal can show as they come."""
        raise NotImplementedError(f"{type(self).__name__} must define pieces()")

    def text(self) -> str:
        """What the command prints."""
        return "".join(self.pieces())

    def command(self) -> str:
        """The command line that gives this result."""
        return self.run.command()

    def page(self) -> str:
        """The result as a self-contained web page."""
        from wekalike.report.page import facts, page, preformatted, section

        parts = section("Run", facts(self.facts())), section("Output", preformatted(self.text()))
        return page(self.run.title(), *parts)

    def facts(self) -> dict[str, object]:
        """What a page says about the run."""
        return {"Command": self.command(), "Version": f"wekalike {__version__}"}

    def complete(self) -> None:
        """Do any work that was put off until the text needed it."""

    def write_files(self) -> None:
        """Write the files that the run names."""
        if path := getattr(self.run, "report", None):
            write_text(path, [self.page()])

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self.command()}>"


class Run(Scheme, Generic[R]):
    """A whole piece of work. Its options are its command's flags. A subclass writes `compute`.

    `in_place` has the flags of each input and output that may name one file.

    Attributes:
        streaming: Read large files in blocks where the work allows it, as the command line does.
            The result then holds only their first rows, and gives its text once.
    """

    in_place: ClassVar[tuple[tuple[str, str], ...]] = ()

    streaming: bool = False

    @classmethod
    def short_name(cls) -> str:
        return "General options"

    def compute(self) -> R:
        """Check the input and do the work."""
        raise NotImplementedError(f"{type(self).__name__} must define compute()")

    def execute(self, monitor: Monitor | None = None, *, output: Output | None = None) -> R:
        """Do the run, write the files that it names, and return its result.

        Args:
            monitor: Gets the progress and the warnings, and can cancel. Without one, warnings are
                Python's.
            output: Called with each piece of the result's text, as soon as that is known.
        """
        outer = monitor or current_monitor() or Monitor(on_warning=python_warning)
        with outer.child().watching() as own, self.guarded():
            self.check_files()
            result = self.compute()
            # Files come first, so that `| head` cannot cut them off.
            result.write_files()
            if output is None:
                result.complete()
            else:
                for piece in result.pieces():
                    output(piece)
        result.warnings = own.warnings
        return result

    def guarded(self) -> AbstractContextManager[None]:
        """Within it, a crash is blamed on the model file that is loaded, if there is one."""
        if not isinstance(path := getattr(self, "load", None), str):
            return nullcontext()
        from wekalike.core.modelfile import using

        return using(path)

    def check_files(self) -> None:
        """Refuse, before any work, a file that cannot or must not be written."""
        if path := getattr(self, "report", None):
            from wekalike.report.page import check_page_path

            check_page_path(path)
        if path := getattr(self, "plot", None):
            from wekalike.report.figures import check_picture_path

            check_picture_path(path)
        plugins = [NamedFile("--plugin", source) for source in registry.plugins().requested]
        check_outputs([*self.files("read"), *plugins], self.files("write"), self.in_place)

    def files(self, role: str) -> list[NamedFile]:
        """The files that the run and its schemes `read`, or those that they `write`."""
        return [
            NamedFile(declared.flag, path)
            for scheme in family(self)
            for declared in scheme.options()
            if declared.file == role
            for value in [getattr(scheme, declared.name)]
            for path in (value if isinstance(value, tuple) else [value])
            if isinstance(path, str) and path
        ]

    def title(self) -> str:
        """A few words that name the run."""
        return " ".join(self.words()[:1])

    def words(self) -> list[str]:
        """The words that follow `wekalike` on the equivalent command line."""
        raise NotImplementedError(f"{type(self).__name__} must define words()")

    def flag_words(self) -> list[str]:
        """The flags that are not at their defaults."""
        return [word for each in self.changed_options() for word in option_words(self, each)]

    def command(self) -> str:
        """The equivalent command line. Data that has no file is named after its relation."""
        return shell_line(["wekalike", *self.words()])

    def python(self) -> str:
        """The call that makes this run."""
        listed = ", ".join(f"{name}={value!r}" for name, value in self.arguments().items())
        return f"{type(self).__name__}({listed})"

    def arguments(self) -> dict[str, Any]:
        """The keywords of that call, as plain values."""

        def plain(declared: Any, value: Any) -> Any:
            if isinstance(value, tuple):
                return tuple(plain(declared, item) for item in value)
            if isinstance(value, dict):
                return {label: plain(declared, item) for label, item in value.items()}
            if isinstance(value, Scheme):
                return str(value)
            return declared.text(value) if isinstance(value, declared.accepts) else value

        return {each.name: plain(each, getattr(self, each.name)) for each in self.changed_options()}

    def __repr__(self) -> str:
        return self.python()

    def __str__(self) -> str:
        return self.command()

    def _identity(self) -> tuple[Any, ...]:
        return (id(self),)


class SchemeRun(Run[R]):
    """The run of Weka's command line for one kind of scheme, which `runs` names by its base class.

    Attributes:
        scheme: A scheme or its option string; or its class, with its options in `scheme_args`.
    """

    runs: ClassVar[type[Scheme]] = Scheme

    scheme: Scheme | type[Scheme] | str | None = None
    scheme_args: Sequence[str] = ()

    @classmethod
    def from_line(cls, scheme_class: type[Scheme], args: Sequence[str]) -> Self:
        """Read the words that follow the scheme's name: the run's flags, and the scheme's."""
        words = Words(args)
        return cls(**cls._take_options(words), scheme=scheme_class, scheme_args=words.rest())

    @cached_property
    def _named(self) -> tuple[type[Scheme], list[str]] | None:
        scheme = self.scheme
        if isinstance(scheme, str):
            name, *args = split_options(scheme) or [""]
            return registry.find(name, self.runs), args
        if isinstance(scheme, Scheme):
            return type(scheme), scheme.to_args() if scheme.changed_options() else []
        return None if scheme is None else (scheme, list(self.scheme_args))

    @property
    def typed_options(self) -> list[str]:
        """The scheme's options as they were given."""
        return self._named[1] if self._named else []

    @cached_property
    def configured(self) -> Any:
        """The scheme, with its options."""
        if self._named is None:
            raise OptionError(f"Name the {self.runs.kind} to run, with scheme=.")
        scheme_class, args = self._named
        return self.scheme if isinstance(self.scheme, Scheme) else scheme_class.from_args(args)

    def members(self) -> list[Scheme]:
        loads = getattr(self, "load", None) is not None
        return super().members() + ([] if loads else [self.configured])

    def title(self) -> str:
        return self._named[0].short_name() if self._named else self.runs.kind

    def words(self) -> list[str]:
        scheme_class = self._named[0] if self._named else type(self.loaded().scheme)
        return [scheme_class.name, *self.flag_words(), *self.typed_options]

    def arguments(self) -> dict[str, Any]:
        if self._named is None:
            return super().arguments()
        words = [registry.shortest_name(self._named[0]), *self.typed_options]
        return {"scheme": join_options(words), **super().arguments()}

    def loaded(self) -> Any:
        """The fitted scheme that the run loads, if it has such an option."""
        raise OptionError(f"Name the {self.runs.kind} to run, with scheme=.")

    def load_model(self, source: Any, kind: type[Any], data: Any = None) -> Any:
        """Open a model file, and say so if it holds another scheme than the run names."""
        from wekalike.runs.model_files import load_for

        fitted = load_for(source, kind, data) if isinstance(source, str | os.PathLike) else source
        if self._named and not isinstance(fitted.scheme, self._named[0]):
            warn(f"{source} holds a {fitted.scheme.short_name()}, not a {self.title()}.")
        return fitted


class TextResult(Result):
    """A result that is nothing but its text."""

    def __init__(self, run: Run[Any], pieces: Iterable[str]) -> None:
        super().__init__(run)
        self._pieces = list(pieces)

    def pieces(self) -> Iterator[str]:
        return iter(self._pieces)
