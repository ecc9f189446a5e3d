"""Keeping out other users of the computer, and other sites in the browser, as Jupyter does."""

import secrets

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from wekalike import limits

# Vue compiles its templates in the page. Nothing may come from, or go to, anywhere else.
_HEADERS = {
    "Content-Security-Policy": "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; "
    "frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_ROOM_FOR_THE_FORM = 10_000


class Guard:
    """Every request needs the token: in its address, or in the cookie that such a request gets."""

    def __init__(self, app: ASGIApp, token: str, port: int) -> None:
        self.app, self.token = app, token
        self.hosts = {f"127.0.0.1:{port}", f"localhost:{port}"}
        self.cookie = f"wekalike-{port}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                if "token" in request.query_params:
                    cookie = f"{self.cookie}={self.token}; HttpOnly; SameSite=Strict; Path=/"
                    headers.append("Set-Cookie", cookie)
            await send(message)

        if scope["type"] == "lifespan":
            await self.app(scope, receive, send)
        elif not (refusal := self._refusal(request := HTTPConnection(scope))):
            await self.app(scope, receive, send_with_headers)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            await PlainTextResponse(*refusal)(scope, receive, send)

    def _refusal(self, request: HTTPConnection) -> tuple[str, int] | None:
        headers = request.headers
        host = headers.get("host", "")
        if host not in self.hosts or headers.get("origin", f"http://{host}") != f"http://{host}":
            return "Refused: the Explorer answers only its own page, on this computer.", 403
        given = request.query_params.get("token", request.cookies.get(self.cookie, ""))
        if not secrets.compare_digest(given.encode("utf-8", "replace"), self.token.encode()):
            return "Refused: open the whole address that 'wekalike explorer' printed.", 403
        most, size = limits.UPLOAD_BYTES.value, int(headers.get("content-length", 0))
        if size > most + _ROOM_FOR_THE_FORM or "transfer-encoding" in headers:
            return f"Refused: an upload must state its size, which is at most {most:,} bytes.", 413
        return None
