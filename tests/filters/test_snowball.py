"""Snowball stems. The expected ones are examples from Porter's paper and Snowball's own lists."""

import pytest

import wekalike as wk

pytest.importorskip("snowballstemmer")


@pytest.mark.parametrize(
    ("flags", "word", "stem"),
    [
        ("", "ponies", "poni"),
        ("", "generalizations", "gener"),
        ("-S english", "generously", "generous"),
        ("-S German", "katzen", "katz"),
    ],
)
def test_words_are_stemmed(flags, word, stem):
    data = wk.Instances(wk.Header("r", (wk.Attribute("text", "string", (word,)),)), [[0]])
    output = wk.parse(f'StringToWordVector -stemmer "SnowballStemmer {flags}"').fit(data)[1]
    assert output.header.names == (stem,)


def test_unknown_rules_are_refused():
    with pytest.raises(wk.OptionError, match="Did you mean english"):
        wk.parse("SnowballStemmer -S englsh").stem("words")
