"""Porter's Snowball stemmers, from the snowballstemmer library."""

import threading

from wekalike._imports import require
from wekalike.core import option
from wekalike.errors import OptionError, did_you_mean
from wekalike.filters.text.stemmers import Stemmer

# The library's stemmers keep the word in hand, and folds run in threads.
_own = threading.local()


class SnowballStemmer(Stemmer, name="weka.core.stemmers.SnowballStemmer"):
    """Stem by Porter's rules, or those for some thirty languages. Needs wekalike[snowball]."""

    stemmer: str = option(
        "-S",
        "The rules: porter, english, german, french and so on.",
        default="porter",
        always=False,
    )

    def stem(self, word: str) -> str:
        made = vars(_own)
        if self.stemmer not in made:
            library = require("snowballstemmer", "snowball")
            known = library.algorithms()
            if self.stemmer.lower() not in known:
                hint = did_you_mean(self.stemmer, known) or f" There are: {', '.join(known)}."
                raise OptionError(f"SnowballStemmer has no rules named '{self.stemmer}'.{hint}")
            made[self.stemmer] = library.stemmer(self.stemmer.lower())
        return str(made[self.stemmer].stemWord(word))
