"""Names in the order of a figure, as a sortable table beside bars."""

from wekalike.explorer.charts.figures import bars_chart, bars_height
from wekalike.explorer.findings import Finding
from wekalike.explorer.widgets.basics import box, chart, table


def ranking(finding: Finding) -> None:
    head, rows = finding["head"], finding["table"]
    rounded = [[_rounded(cell) for cell in row] for row in rows]
    with box("sides fill"):
        table(head, rounded, head[1]).classes("fill")
        with box("fill scrolls"):
            chart(bars_chart(rows, head[1]), head[1], "").style(f"height: {bars_height(len(rows))}")


def _rounded(cell: object) -> object:
    if not isinstance(cell, float):
        return cell
    return round(cell, 4) if cell == cell else None
