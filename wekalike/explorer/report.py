"""All results as one page."""

from collections.abc import Iterable, Iterator

from wekalike import __version__
from wekalike.data.markup import Html
from wekalike.explorer.findings import Finding, diagram_of, evaluation_of
from wekalike.explorer.scripts import command_script, python_script
from wekalike.explorer.workspace import Entry
from wekalike.report.curves import curves_figure
from wekalike.report.drawing import draw_diagram
from wekalike.report.figures import inline
from wekalike.report.page import facts, page, preformatted, section

_MOST_NODES = 300


def report_page(results: Iterable[tuple[Entry, Finding]]) -> str:
    parts = (
        section(f"{entry['time']} {entry['plan']['title']}", *_content(finding))
        for entry, finding in results
    )
    return page("Results", facts({"Made with": f"wekalike {__version__}"}), *parts)


def _content(finding: Finding) -> Iterator[Html]:
    yield from (facts({"Warning": message}) for message in finding["warnings"])
    yield preformatted(finding["text"])
    if "diagram" in finding and len((diagram := diagram_of(finding)).nodes) <= _MOST_NODES:
        yield inline(draw_diagram(diagram), f"The {diagram.shape}")
    if "target" in finding and len(finding["target"][1]) == 2:
        curves = curves_figure({"model": evaluation_of(finding)}, 0)
        yield inline(curves, f"ROC and precision-recall curves of {finding['target'][1][0]}")
    if lines := finding["lines"]:
        yield from map(preformatted, (command_script(lines), python_script(lines)))
