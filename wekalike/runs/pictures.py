"""The picture that `--plot` draws of a model."""

from wekalike import limits
from wekalike.core.diagram import Diagram
from wekalike.errors import OptionError
from wekalike.monitor import report_progress


def check_diagram(diagram: Diagram | None, name: str) -> None:
    if diagram is None:
        raise OptionError(f"{name} has no tree or network for --plot to draw. Try --report FILE.")
    subject = f"The {diagram.shape}, which -g can print for Graphviz instead,"
    limits.PICTURE_NODES.check(len(diagram.nodes), subject)


def plot_diagram(diagram: Diagram, path: str) -> None:
    from wekalike.report.drawing import draw_diagram
    from wekalike.report.figures import save_figure

    report_progress("Drawing")
    save_figure(draw_diagram(diagram), path)
