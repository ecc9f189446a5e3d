from collections import Counter

import numpy as np
import pytest

from wekalike import Attribute, Header, Instances, cross_validate, parse
from wekalike.classifiers.bayes import multinomial
from wekalike.filters.text import counting
from wekalike.filters.text.tokenizers import Tokenizer
from wekalike.filters.text.word_vector import StringToWordVector


def corpus(texts):
    attributes = Attribute("text", "string", tuple(texts)), Attribute.nominal("topic", "ab")
    rows = np.arange(len(texts))
    return Instances(Header("corpus", attributes, 1), np.column_stack([rows, rows % 2]))


def random_texts(count):
    random = np.random.default_rng(0)
    return [
        " ".join(f"w{k}" for k in random.integers(0, 400, random.integers(0, 12)) * (1 + row % 2))
        for row in range(count)
    ]


def test_counts_agree_with_a_counter_across_blocks(monkeypatch):
    monkeypatch.setattr(counting, "_BLOCK", 20)
    texts = random_texts(60)
    output = parse("StringToWordVector -C").fit(corpus(texts))[1]
    for text, row in zip(texts, output.values, strict=True):
        pairs = zip(output.header.names[1:], row[1:], strict=True)
        assert {word: count for word, count in pairs if count} == Counter(text.split())
    assert output.class_codes.tolist() == [0, 1] * 30


def test_cross_validation_stays_sparse_and_block_size_changes_nothing(monkeypatch):
    data = corpus(random_texts(200))
    scheme = 'FilteredClassifier -F "StringToWordVector -C -I -N 1" -W NaiveBayesMultinomial'
    whole = cross_validate(scheme, data, 3).distribution
    monkeypatch.setenv("WEKALIKE_MAX_CELLS", "5000")
    monkeypatch.setattr(counting, "_BLOCK", 50)
    monkeypatch.setattr(multinomial, "_BLOCK", 37)
    assert np.array_equal(cross_validate(scheme, data, 3).distribution, whole)


def test_a_tokenizer_of_ones_own():
    class Initials(Tokenizer):
        def tokens(self, text):
            return [word[0] for word in text.split()]

    output = StringToWordVector(tokenizer=Initials()).fit(corpus(["one two", "ten"]))[1]
    assert output.header.names == ("topic", "o", "t")


def test_words_sort_by_utf16_units():
    output = parse("StringToWordVector").fit(corpus(["\uff21 \U0001f600 a Z"]))[1]
    assert output.header.names[1:] == ("Z", "a", "\U0001f600", "\uff21")


@pytest.fixture
def notes(tmp_path):
    header = "@relation r\n@attribute text string\n@attribute class {a,b}\n@data\n"
    (tmp_path / "notes.arff").write_text(header + "'The class is',a\n'the end',b\n")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("", "-P w_"),
        ("-binary-dict", "Leave out -binary-dict"),
        ("-tokenizer 'NGramTokenizer -min 3 -max 2'", "-min is above -max"),
        ("-tokenizer 'NGramTokenizer -delimiters z-a'", "regular expression"),
        ("-tokenizer NullStemmer", "a tokenizer is needed"),
        ("-stopwords-handler 'WordsFromFile -stopwords none.txt'", "none.txt"),
        ("-stopwords-handler 'WordsFromFile -stopwords latin.txt'", "not UTF-8"),
        ("-stopwords-handler 'RegExpFromFile -stopwords open.txt'", "open.txt, line 2"),
    ],
)
def test_refusals(refusal, notes, tmp_path, options, words):
    (tmp_path / "latin.txt").write_bytes(b"caf\xe9\n")
    (tmp_path / "open.txt").write_text("a\n(b\n")
    assert words in refusal(f"StringToWordVector -i notes.arff {options}")


def test_a_model_does_not_need_its_stop_word_file(cli, notes, tmp_path):
    stop = tmp_path / "stop.txt"
    stop.write_bytes("\ufeffthe\r\nclass\r\nIs\r\n".encode())
    words = 'StringToWordVector -stopwords-handler "WordsFromFile -stopwords stop.txt"'
    trained = cli(f"FilteredClassifier -t notes.arff -no-cv -d m.model -F '{words}' -W ZeroR")
    assert "@attribute is numeric\n@attribute end numeric\n" in trained.out
    assert "capitals, such as 'Is'" in trained.err
    stop.unlink()
    assert cli("FilteredClassifier -l m.model -T notes.arff").status == 0


def test_text_read_as_labels_gets_a_hint(cli):
    assert "NominalToString" in cli("StringToWordVector -i weather.nominal.arff").err


def test_negative_counts_are_refused(refusal):
    assert "has negative values" in refusal("NaiveBayesMultinomial -t ionosphere.arff")


@pytest.mark.parametrize("delimiters", ["\\", "\\\\", "\\t", "\\' "])
def test_backslashes_among_delimiters_print_and_parse_back(delimiters):
    tokenizer = parse("WordTokenizer").replace(delimiters=delimiters)
    assert parse(str(tokenizer)) == tokenizer
