"""Generators from Python and into files. Their digits are in weka/more_filters.txt."""

import pytest

import wekalike as wk


@pytest.mark.parametrize("name", ["Agrawal", "LED24", "RDG1", "RandomRBF", "MexicanHat"])
def test_the_file_holds_what_python_gets(cli, name):
    assert cli(f"{name} -n 30 -S 4 --full-precision -o made.arff").status == 0
    made = wk.parse(f"{name} -n 30 -S 4").generate()
    assert made.header.class_index == len(made.attributes) - 1
    assert wk.read("made.arff").with_class(-1) == made


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("Agrawal -n 2000000000", "WEKALIKE_MAX_CELLS"),
        ("MexicanHat -R 3..1", "must rise"),
        ("regression.Expression -E a2", "there is no a2"),
        ('SubspaceCluster -m 1 -C "-G 1 -D 0,1"', "need -I"),
    ],
)
def test_refusal(refusal, line, message):
    assert message in refusal(line)
