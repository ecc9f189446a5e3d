import pytest


@pytest.fixture
def folder(tmp_path):
    files = {"spam/b": "\ufeffwin\r\nnow", "spam/a": "café", "ham/x": "", "ham/.DS_Store": "junk"}
    for name, text in files.items():
        (tmp_path / "mail" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "mail" / name).write_bytes(text.encode())
    return tmp_path / "mail"


@pytest.mark.parametrize("line", ["TextDirectoryLoader -dir mail", "TextDirectoryLoader mail"])
def test_classes_take_turns_in_order_of_name(cli, folder, line):
    assert cli(line).out.splitlines()[2:] == [
        "@attribute text string",
        "@attribute @@class@@ {ham,spam}",
        "",
        "@data",
        "",
        "'',ham",
        "café,spam",
        r"'win\r\nnow',spam",
    ]


def test_file_names(cli, folder):
    assert f"café,{folder / 'spam' / 'a'},spam" in cli("TextDirectoryLoader -dir mail -F").out


def test_another_character_set(cli, refusal, folder):
    (folder / "ham" / "y").write_bytes(b"na\xefve")
    assert "-charset" in refusal("TextDirectoryLoader -dir mail")
    assert "naïve,ham" in cli("TextDirectoryLoader -dir mail -charset ISO-8859-1").out


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("-dir nowhere", "nowhere"),
        ("-dir mail/spam", "no subfolders"),
        ("-dir mail -charset hex", "must name a character set"),
    ],
)
def test_refusals(refusal, folder, options, words):
    assert words in refusal(f"TextDirectoryLoader {options}")
