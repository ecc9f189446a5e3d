"""Serving the Explorer on this computer."""

import contextlib
import html
import importlib
import secrets
import socket
import threading
import webbrowser
from collections.abc import Callable
from pathlib import Path

import uvicorn
from fastapi import FastAPI
from nicegui import app, ui

from wekalike.core import Scheme, registry
from wekalike.core.atomic import write_text
from wekalike.errors import OptionError, warn
from wekalike.explorer.guard import Guard
from wekalike.explorer.page import show_page
from wekalike.explorer.session import Session
from wekalike.explorer.workspace import Workspace
from wekalike.io.datasets import bundled_path, datasets
from wekalike.io.files import located


def serve(
    file: str | None, folder: Path, port: int, browse: bool, on_ready: Callable[[str], None]
) -> None:
    """Serve until Ctrl-C. `on_ready` gets the address, which holds the token."""
    with contextlib.closing(Workspace(folder.resolve())) as workspace, _listening(port) as listener:
        session, token = Session(workspace), secrets.token_urlsafe(24)
        if file is not None:
            _open(session, file)
        port = listener.getsockname()[1]
        on_ready(address := f"http://127.0.0.1:{port}/?token={token}")
        if browse:
            threading.Thread(target=_browse, args=(address, workspace.folder), daemon=True).start()
        config = uvicorn.Config(
            Guard(_site(session), token, port),
            log_level="warning",
            timeout_graceful_shutdown=1,
        )
        with contextlib.suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _listening(port: int) -> socket.socket:
    try:
        return socket.create_server(("127.0.0.1", port))
    except (OSError, OverflowError) as error:
        cause = getattr(error, "strerror", None) or "there is no such port"
        raise OptionError(
            f"Cannot listen on port {port}: {cause.partition(' (')[0]}. Leave out --port."
        ) from None


def _open(session: Session, file: str) -> None:
    path = located(file)
    if bundled := next((name for name in datasets() if bundled_path(name) == path), None):
        session.workspace.tables.append(session.table_for(bundled))
    else:
        session.open_path(path)
    for message in session.warnings_of(session.workspace.tables[-1]):
        warn(message)
    session.workspace.save()


def _browse(address: str, folder: Path) -> None:
    """By way of a private file, since other users can read a browser's command line."""
    link = html.escape(address)
    page = f'<meta http-equiv="refresh" content="0;url={link}"><a href="{link}">Explorer</a>'
    write_text(path := folder / "files" / ".open.html", [page])
    webbrowser.open(path.as_uri())


def _import_ahead() -> None:
    """What the first chooser and the first tree would wait for."""
    registry.schemes(Scheme)
    importlib.import_module("matplotlib.textpath")


def _site(session: Session) -> FastAPI:
    def get_ready() -> None:
        """Only once a page shows, so that it is not held up."""
        session.workers.prepare()
        threading.Thread(target=_import_ahead, daemon=True).start()

    site = FastAPI(openapi_url=None)
    app.on_connect(get_ready)
    app.on_shutdown(session.workers.close)
    ui.page("/", response_timeout=60)(lambda: show_page(session))
    ui.run_with(
        site,
        title="wekalike Explorer",
        favicon="🐦",
        dark=None,
        language="en-US",
        tailwind=False,
        binding_refresh_interval=None,
        reconnect_timeout=30,
        gzip_middleware_factory=None,
        show_welcome_message=False,
    )
    return site
