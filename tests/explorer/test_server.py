"""Who may reach the Explorer, and what it keeps."""

import http.client
import json
import sys
from urllib.parse import urlsplit

import pytest
from served import served

import wekalike as wk
from wekalike.explorer.workspace import Workspace

SOCKET = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "13"}
SOCKET["Sec-WebSocket-Key"] = "a" * 22 + "=="
SOCKET_PATH = "/_nicegui_ws/socket.io/?EIO=4&transport=websocket"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("work")


@pytest.fixture(scope="module")
def address(folder):
    with served(folder) as printed:
        yield urlsplit(printed)


def answer(address, path, headers=None, method="GET"):
    connection = http.client.HTTPConnection(address.netloc, timeout=60)
    connection.request(method, path, headers=headers or {})
    return connection.getresponse()


@pytest.fixture(scope="module")
def cookie(address):
    return {"Cookie": answer(address, f"/?{address.query}").getheader("Set-Cookie").split(";")[0]}


@pytest.mark.parametrize(
    "path", ["/", "/?token=", "/?token=wrong", "/?token=%C3%A9", "/favicon.ico"]
)
def test_a_request_without_the_token_is_refused(address, path):
    assert address.hostname == "127.0.0.1"
    assert answer(address, path).status == 403


def test_the_token_gives_a_cookie_that_opens_pages_and_sockets(address, cookie):
    assert answer(address, "/", cookie).status == 200
    assert answer(address, SOCKET_PATH, SOCKET | cookie).status == 101
    assert answer(address, SOCKET_PATH, SOCKET).status == 403


@pytest.mark.parametrize("foreign", [{"Host": "other.test"}, {"Origin": "http://127.0.0.1:1"}])
def test_other_hosts_and_origins_are_refused_even_with_the_token(address, cookie, foreign):
    assert answer(address, f"/?{address.query}", foreign).status == 403
    assert answer(address, SOCKET_PATH, SOCKET | cookie | foreign).status == 403


def test_a_large_upload_is_refused_before_it_is_sent(address, cookie):
    assert answer(address, "/", cookie | {"Content-Length": str(2**31)}, "POST").status == 413


def test_a_busy_workspace_or_port_gets_a_message(address, folder, refusal):
    assert "Another Explorer" in refusal("explorer --no-browser --workspace", folder)
    assert "Cannot listen" in refusal(f"explorer --no-browser --workspace w --port {address.port}")


def test_without_the_extra_the_command_says_what_to_install(refusal, monkeypatch):
    monkeypatch.setitem(sys.modules, "nicegui.version", None)
    assert "wekalike[explorer]" in refusal("explorer")


def test_an_upload_stays_in_the_workspace_and_replaces_nothing(tmp_path):
    workspace = Workspace(tmp_path / "w")
    for text in ("one", "two"):
        (tmp_path / text).write_text(text)
    names = [workspace.keep({"../-a.csv.gz": tmp_path / text})[0] for text in ("one", "one", "two")]
    assert names == ["a.csv.gz", "a.csv.gz", "a-2.csv.gz"]
    assert workspace.path("a.csv.gz").read_text() == "one"
    workspace.close()


def test_only_files_that_it_made_and_no_longer_names_are_deleted(tmp_path):
    workspace = Workspace(tmp_path)
    kept, dropped = workspace.new_name("iris", ".arff"), workspace.new_name("iris", ".arff")
    for name in (kept, dropped, "mine.arff"):
        (workspace.files / name).touch()
    workspace.tables.append({"file": kept})
    workspace.save()
    workspace.close()
    Workspace(tmp_path).close()
    assert {path.name for path in workspace.files.iterdir()} == {kept, "mine.arff"}


@pytest.mark.parametrize(
    ("text", "cause"), [("{", "damaged"), (json.dumps({"format": 9}), "later")]
)
def test_a_state_that_cannot_be_read_is_left_alone(tmp_path, text, cause):
    (tmp_path / "state.json").write_text(text)
    with pytest.raises(wk.WekalikeError, match=cause):
        Workspace(tmp_path)
    assert (tmp_path / "state.json").read_text() == text
