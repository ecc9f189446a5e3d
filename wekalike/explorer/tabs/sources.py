"""Where the Preprocess tab gets its data from: a file, an example, a database or a generator."""

import asyncio
import os
import re
from functools import partial

from nicegui import ui

from wekalike.explorer import plans
from wekalike.explorer.view import View
from wekalike.explorer.widgets.basics import FIELD, box, button, dialog, hint
from wekalike.explorer.widgets.files import choose_data, upload_button
from wekalike.explorer.widgets.options import scheme_field
from wekalike.explorer.widgets.results import progress_line, stop_button
from wekalike.explorer.workspace import line_of
from wekalike.generators.base import Generator
from wekalike.io.databases.loading import DatabaseLoader
from wekalike.runs import QueryRun

_PASSWORD = re.compile(r"(?i)(?<=[?&;])password=[^&;]*[&;]?|(//[^/:@]*):[^/?#]*(?=@)")


def without_password(url: str) -> str:
    return _PASSWORD.sub(r"\1", url)


def source_buttons(view: View, main: bool = False) -> None:
    session = view.session
    upload_button(session, "Open file…", session.open, main=main)
    button("Examples…", lambda: choose_data(session, "Open data", session.open), "dataset")
    button("Open DB…", partial(_query, view), "storage")
    button("Generate…", partial(_generate, view), "casino")


def _query(view: View) -> None:
    async def run() -> None:
        loader = DatabaseLoader(url=url.value, query=query.value, user=user.value or None)
        data = await asyncio.to_thread(loader.replace(password=password.value or None).rows)
        # No password is kept, nor shown in a command.
        loader = loader.replace(url=without_password(url.value))
        if path := loader.file():  # The command runs in another folder than the server.
            loader = loader.replace(url=f"jdbc:sqlite:{os.path.abspath(path)}")
        view.settings.update(url=loader.url, user=user.value, query=query.value)
        file = view.session.workspace.new_name("query", ".arff")
        line = line_of(QueryRun(scheme=loader, output=file, full_precision=True))
        window.close()
        await view.session.adopt(data, file, line, "Query")

    view.defaults(url="jdbc:sqlite:data.db", user="", query="SELECT * FROM ")
    with dialog("Open a database query", "wide") as window:
        url = ui.input("URL", value=view.settings["url"]).props(FIELD)
        hint("jdbc:sqlite:FILE, jdbc:postgresql://HOST/DATABASE or jdbc:mysql://HOST/DATABASE")
        with box("line"):
            user = ui.input("User", value=view.settings["user"]).props(FIELD).classes("grow")
            password = ui.input("Password", password=True).props(FIELD).classes("grow")
        query = ui.textarea("Query", value=view.settings["query"]).props(FIELD).classes("code")
        with box("line end"):
            button("Execute", run, "play_arrow", main=True)


def _generate(view: View) -> None:
    async def run() -> tuple[str, ...]:
        plan = plans.generating(view.session.workspace, view.settings["generator"])
        warnings = await view.session.make(plan)
        window.close()
        return warnings

    view.defaults(generator="RDG1")
    with dialog("Generate data", "wide") as window:
        with box("line top"):
            scheme_field(view, "Generator", Generator, "generator", lambda: None)
        progress_line(view)
        with box("line end"):
            stop_button(view)
            button("Generate", run, "play_arrow", main=True)
