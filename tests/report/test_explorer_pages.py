from pathlib import Path

import pytest

pytest.importorskip("matplotlib")

MARKUP = """@relation '<b>shop'
@attribute '<i>tea' {'<u>$y',n}
@attribute cake {y,n}
@attribute buyer {'<s>old',young}
@data
'<u>$y',y,'<s>old'
'<u>$y',y,'<s>old'
n,n,young
n,?,?
"""


def page_of(cli, line):
    Path("shop.arff").write_text(MARKUP)
    result = cli(line)
    assert result.status == 0
    text = Path("run.html").read_text()
    assert not any(mark in text for mark in ("<b>shop", "<i>tea", "<u>$y", "<s>old", "://"))
    return text


def test_a_cluster_page_has_pictures_and_the_match_with_classes(cli):
    text = page_of(
        cli, "FilteredClusterer -t shop.arff -c last -W SimpleKMeans -- --report run.html"
    )
    assert text.count("<img") == 2
    assert "Incorrectly clustered rows: 0 (0.00%)" in text
    assert "&lt;s&gt;old" in text


def test_a_rules_page_lists_each_rule_with_its_measures(cli):
    text = page_of(cli, "Apriori --report run.html -t shop.arff -N 2")
    assert text.count("<img") == 1
    assert text.count("<td>2 of 2</td><td>0.500</td><td>1.000</td><td>2.000</td>") == 2


def test_a_page_without_rules_says_so(cli):
    assert "None. Ask for less" in page_of(cli, "Apriori -t shop.arff -M 1 --report run.html")
