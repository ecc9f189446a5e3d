import base64
import re
from itertools import combinations
from xml.etree import ElementTree

import pytest

from wekalike.core.diagram import Diagram, Edge, Node
from wekalike.report.drawing import draw_diagram
from wekalike.report.layout import tree_layout

HOSTILE = ["<script>alert(1)</script>", "$a^b$ & 5%", "_x"]
FILE = (
    f"@relation '{HOSTILE[0]}'\n@attribute '{HOSTILE[1]}' {{u,v}}\n@attribute when date yyyy\n"
    f"@attribute class {{'{HOSTILE[0]}',_x}}\n@data\n"
    + f"u,2001,'{HOSTILE[0]}'\nv,2001,_x\n" * 6
    + "u,2002,_x\n"
)


def svg_texts(source):
    elements = ElementTree.fromstring(source).iter("{http://www.w3.org/2000/svg}text")
    return {element.text for element in elements}


@pytest.fixture
def hostile(tmp_path):
    (tmp_path / "odd.arff").write_text(FILE)
    return tmp_path


def test_a_tree_picture_has_every_node_as_text(cli, tmp_path):
    assert cli("J48 -t weather.nominal -no-cv --plot tree.svg").status == 0
    expected = {"outlook", "humidity", "windy", "= sunny", "= overcast", "yes (4.0)", "no (3.0)"}
    assert expected <= svg_texts((tmp_path / "tree.svg").read_text())


@pytest.mark.parametrize(("kind", "start"), [("png", b"\x89PNG"), ("pdf", b"%PDF")])
def test_plot_goes_anywhere_on_the_line(cli, tmp_path, kind, start):
    assert cli(f"BayesNet -t iris -no-cv -Q local.K2 -- --plot net.{kind} -P 2").status == 0
    assert (tmp_path / f"net.{kind}").read_bytes().startswith(start)


def test_a_plot_that_cannot_be_made_is_refused_before_any_output(cli):
    for line, message in [
        ("ZeroR --plot a.svg", "no tree or network"),
        ("J48 --plot a.gif", ".svg"),
    ]:
        result = cli(f"{line} -t iris")
        assert (result.status, result.out) == (2, "")
        assert message in result.err


def random_tree(count):
    nodes = tuple(Node("n" * (1 + i * 7 % 30)) for i in range(count))
    edges = tuple(Edge((i - 1) // (2 + i % 3), i, "= label") for i in range(1, count))
    return Diagram("tree", nodes, edges)


def cyclic_network():
    nodes = (Node("class", "class"), *(Node(f"attribute {i}", "blanket") for i in range(20)))
    pairs = [(0, i) for i in range(1, 21)] + [(i // 2, i) for i in range(2, 21)] + [(1, 20), (9, 2)]
    return Diagram("network", nodes, tuple(Edge(*pair) for pair in pairs))


@pytest.mark.parametrize("diagram", [random_tree(7), random_tree(100), cyclic_network()])
def test_no_text_overlaps_or_leaves_the_picture(diagram):
    figure = draw_diagram(diagram)
    boxes = [text.get_window_extent() for text in figure.axes[0].texts]
    assert len(boxes) >= len(diagram.nodes)
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))
    assert all(figure.bbox.contains(*box.min) and figure.bbox.contains(*box.max) for box in boxes)


def test_a_very_deep_tree_can_be_laid_out():
    layout = tree_layout([Edge(i, i + 1) for i in range(5000)], [10.0] * 5001)
    assert layout.levels[-1] == 5000


def test_a_report_is_whole_and_keeps_text_as_text(cli, hostile):
    assert cli("J48 -t odd.arff -no-cv --report page.html").status == 0
    page = (hostile / "page.html").read_text()
    assert "<script" not in page
    assert "http" not in page.replace("http-equiv", "")
    pictures = re.findall(r'src="data:image/svg\+xml;base64,([^"]+)"', page)
    texts = set().union(*(svg_texts(base64.b64decode(picture)) for picture in pictures))
    assert set(HOSTILE) <= texts
    # Only the last row goes against the rule.
    wrong = page.partition("Wrongly classified rows")[2]
    assert "1 of 1," in wrong
    assert "<td>13</td><td>_x</td><td>&lt;script&gt;" in wrong


def test_a_report_on_a_numeric_class_lists_the_largest_errors(cli, tmp_path):
    assert cli("ZeroR -t cpu -no-cv --report page.html").status == 0
    # The largest value is 1150, in row 200, and the mean is 105.622.
    assert "<td>200</td><td>1150</td><td>105.622</td>" in (tmp_path / "page.html").read_text()


def test_summary_gives_wekas_figures(cli):
    text = " ".join(cli("summary labor").out.split())
    assert "57 rows, 17 attributes" in text
    assert re.search(r"duration numeric 1 \(2%\) 3 .* 1 to 3, mean 2.1607, sd 0.70\d+", text)
    assert "bad 20 (35%)" in text


def test_summary_pictures_keep_text_as_text(cli, hostile):
    result = cli("summary odd.arff --plot bars.svg --scatter pairs.svg")
    assert HOSTILE[1] in result.out
    for name in ("bars.svg", "pairs.svg"):
        assert {*HOSTILE, "2001"} <= svg_texts((hostile / name).read_text())


def test_datasets_lists_the_bundled_sets(cli):
    assert "paper/hepatitis 155 19 2 20.6%" in " ".join(cli("datasets").out.split())


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("J48 -t odd.arff --report odd.arff", "with .html"),
        ("SimpleKMeans -t iris --report run.pdf", "with .html"),
        ("J48 -t absent.arff --report nowhere/run.html", "no folder nowhere"),
    ],
)
def test_a_page_goes_only_to_an_html_file(refusal, hostile, line, message):
    assert message in refusal(line)
    assert (hostile / "odd.arff").read_text() == FILE


def test_a_tree_too_large_to_draw_or_to_read_is_not_passed_off(cli, refusal, monkeypatch):
    monkeypatch.setattr("wekalike.report.figures._LONGEST_SIDE", 100)
    assert "Draw to a .svg" in cli("J48 -t iris -no-cv --plot tree.png").err
    monkeypatch.setenv("WEKALIKE_MAX_PICTURE_NODES", "8")
    assert "limit of 8 nodes" in refusal("J48 -t iris -no-cv --plot tree.svg")


def test_the_largest_doubles_do_not_break_a_summary(cli, tmp_path):
    (tmp_path / "far.csv").write_text("a,c\n1.7e308,x\n-1.7e308,y\n0,y\n")
    result = cli("summary far.csv --plot far.svg")
    assert (result.status, result.err) == (0, "")
    assert "\u2588    \u2588   \u2588" in result.out
