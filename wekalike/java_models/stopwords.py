"""Files of stop words. Weka predicts with the list that it saved, and we would read the file."""

from typing import TypeVar

from wekalike.classifiers.words import TextLearner
from wekalike.errors import FileError
from wekalike.filters.text.stopwords import (
    FileStopwords,
    MultiStopwords,
    NullStopwords,
    RegExpFromFile,
    StopwordsHandler,
)
from wekalike.java_models.objects import JavaObject
from wekalike.java_models.readers import read_scheme

L = TypeVar("L", bound=TextLearner)


def without_stopwords(scheme: L) -> L:
    """For a model that reads only the words of its dictionary, which holds no stop word."""
    return scheme.replace(stopwords_handler=NullStopwords())


def require_same_files(handler: JavaObject) -> None:
    """Refuse a handler unless each file that it names still holds what Weka read from it."""
    scheme = read_scheme(handler, StopwordsHandler)
    if isinstance(scheme, MultiStopwords):
        for member in handler.children("m_Stopwords"):
            require_same_files(member.claimed())
    elif isinstance(scheme, FileStopwords) and not _is_unchanged(handler, scheme):
        handler.refuse(f"that needs its file {scheme.file} as it was in training")


def _is_unchanged(handler: JavaObject, scheme: FileStopwords) -> bool:
    try:
        now = {line for _, line in scheme.lines()}
    except FileError:
        return False
    if isinstance(scheme, RegExpFromFile):
        saved = {each.text("pattern") for each in handler.children("m_Patterns")}
    else:
        saved, now = set(handler.texts("m_Words")), {line for line in now if line[0] != "#"}
    return saved - {""} == now
