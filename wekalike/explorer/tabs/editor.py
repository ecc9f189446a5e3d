"""Editing the cells of the data in a grid, a page of rows at a time."""

from dataclasses import replace
from typing import Any

import numpy as np
from nicegui import ui

from wekalike.data import Attribute, Instances
from wekalike.data.text import plain_text
from wekalike.errors import DataError, WekalikeError
from wekalike.explorer.scripts import typed_line
from wekalike.explorer.session import Session
from wekalike.explorer.widgets.basics import box, button, dialog, hint, named, tell
from wekalike.io.arff_rows import read_date
from wekalike.io.arff_words import TextError, any_number

_ROWS, _MOST_COLUMNS = 200, 500


def edit_data(session: Session) -> None:
    _Editor(session)


def with_cell(data: Instances, row: int, column: int, text: str) -> Instances:
    """The data with one cell as it was typed. Nothing, or a question mark, is missing."""
    attribute, cells = data.attributes[column], data.column(column).copy()
    if attribute.type == "string" and text not in ("", "?", *attribute.labels):
        attribute = replace(attribute, labels=(*attribute.labels, text))
    cells[row] = _value(attribute, text)
    return data.with_columns({column: cells}, {column: attribute})


def _value(attribute: Attribute, text: str) -> float:
    if text in attribute.labels:
        return attribute.labels.index(text)
    if text.strip() in ("", "?"):
        return np.nan
    if attribute.type == "date":
        try:
            return read_date(attribute, text, lambda _, message: tell(message, "warning"))
        except TextError as error:
            raise DataError(f"{error}.") from None
    if attribute.type != "numeric" or (number := any_number(text.strip())) is None:
        raise DataError(f"'{text}' is not a value of the {attribute.type} '{attribute.name}'.")
    return number


def _column(j: int, attribute: Attribute) -> dict[str, Any]:
    column = {"field": f"c{j}", "headerName": attribute.name, "headerTooltip": attribute.type}
    if attribute.is_nominal:
        choices = {"values": [*attribute.labels, ""]}
        return column | {"cellEditor": "agSelectCellEditor", "cellEditorParams": choices}
    return column | {"editable": attribute.type != "relational"}


class _Editor:
    def __init__(self, session: Session) -> None:
        self.session, self.data = session, session.data
        self.original, self.shown = self.data, self.data.attributes[:_MOST_COLUMNS]
        number = {"field": "row", "headerName": "No.", "editable": False, "pinned": "left"}
        options = {
            "columnDefs": [
                number | {"width": 90},
                *(_column(*each) for each in enumerate(self.shown)),
            ],
            "defaultColDef": {
                "editable": True,
                "cellDataType": False,
                "sortable": False,
                "width": 130,
            },
            "rowSelection": {"mode": "multiRow", "checkboxes": True},
            "selectionColumnDef": {"pinned": "left"},
            "stopEditingWhenCellsLoseFocus": True,
            "rowHeight": 28,
            "headerHeight": 32,
        }
        with dialog("Viewer", "whole") as self.window:
            self.grid = named(ui.aggrid(options, auto_size_columns=False), "Cells").classes("fill")
            self.grid.on("cellValueChanged", self._edited, ["data", "colId", "newValue"])
            with box("line"):
                button("Add instance", self._add, "add")
                button("Delete ticked instances", self._delete, "delete")
                self.pages = ui.pagination(1, 1, direction_links=True, on_change=self._fill)
                self.pages.props("max-pages=6")
                with box("grow"):
                    hint("Press Enter on a cell, or double-click it. An empty cell is missing.")
                button("Cancel", self.window.close)
                button("OK", self._accept, main=True)
        self._fill()

    def _rows(self) -> list[dict[str, Any]]:
        rows = np.arange(len(self.data))[(self.pages.value - 1) * _ROWS :][:_ROWS]
        cells = self.data.take(rows).select(range(len(self.shown))).values.tolist()
        return [
            {"row": row + 1}
            | {
                f"c{j}": "" if v != v else plain_text(self.data.attributes[j], v)
                for j, v in enumerate(values)
            }
            for row, values in zip(rows.tolist(), cells, strict=True)
        ]

    def _fill(self) -> None:
        self.pages.max = max(1, -(-len(self.data) // _ROWS))
        self.pages.value = min(self.pages.value, self.pages.max)
        self.grid.options["rowData"] = self._rows()
        self.grid.update()

    def _edited(self, event: Any) -> None:
        row, column = event.args["data"]["row"] - 1, int(event.args["colId"][1:])
        try:
            self.data = with_cell(self.data, row, column, event.args.get("newValue") or "")
        except WekalikeError as error:
            tell(str(error))
            self.grid.run_grid_method("setGridOption", "rowData", self._rows())

    def _add(self) -> None:
        blank = np.full((1, len(self.data.attributes)), np.nan)
        self.data = self.data.append(Instances(self.data.header, blank))
        self.pages.value = self.pages.max = -(-len(self.data) // _ROWS)
        self._fill()
        self.grid.run_grid_method("ensureIndexVisible", (len(self.data) - 1) % _ROWS)

    async def _delete(self) -> None:
        rows = [
            row["row"] - 1 for row in await self.grid.run_grid_method("getSelectedRows", timeout=10)
        ]
        self.data = self.data.take(np.delete(np.arange(len(self.data)), rows))
        self._fill()

    async def _accept(self) -> None:
        self.window.close()
        if self.data is not self.original:
            file = self.session.workspace.new_name(self.session.planner().file, ".arff")
            await self.session.adopt(self.data, file, typed_line(file), "Editing")
