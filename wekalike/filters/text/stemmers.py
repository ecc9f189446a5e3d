"""Stemmers bring the forms of a word together."""

from wekalike.core import Kind, Scheme


class Stemmer(Scheme, kind=Kind("stemmer", hosts=["StringToWordVector"])):
    """Reduces a word to its stem."""

    def stem(self, word: str) -> str:
        """The form under which a word is counted."""
        raise NotImplementedError(f"{type(self).__name__} must define stem(word)")


class NullStemmer(Stemmer, name="weka.core.stemmers.NullStemmer"):
    """Leave every word as it is."""

    def stem(self, word: str) -> str:
        return word
