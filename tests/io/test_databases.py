"""The loader and saver on SQLite, and on a PostgreSQL that the tests start in their own folder."""

import contextlib
import os
import shutil
import sqlite3
import subprocess
import tempfile
from pathlib import Path

import pytest
from random_tables import meaning

import wekalike as wk

pytest.importorskip("sqlalchemy")

# Weka 3.9.7 printed this for the same table in PostgreSQL.
WEKAS = r"""@relation QueryResult
@attribute a numeric
@attribute b {'z y',a}
@attribute d date 'yyyy-MM-dd\'T\'HH:mm:ss'
@attribute e date 'yyyy-MM-dd\'T\'HH:mm:ss'
@attribute f {false,true}
@attribute g numeric
@data
1.5,'z y',2020-01-02T00:00:00,2020-01-02T03:04:05,true,2
?,a,?,?,false,2.5
2,?,2020-01-03T00:00:00,2020-01-02T03:04:05,?,?"""
TABLE = [
    "CREATE TABLE typed(a float8, b text, d date, e timestamp, f boolean, g numeric)",
    """INSERT INTO typed VALUES (1.5, 'z y', '2020-01-02', '2020-01-02 03:04:05', true, 2),
    (NULL, 'a', NULL, NULL, false, 2.5), (2, NULL, '2020-01-03', '2020-01-02 03:04:05', NULL, NULL)
    """,
]


@pytest.fixture(scope="module")
def postgresql():
    pytest.importorskip("psycopg")
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=""
    )
    if not found or os.name != "posix":
        pytest.skip("PostgreSQL is not installed")
    programs = Path(found).resolve().parent
    # The server will not run as root, and its socket needs a short path.
    user = "nobody" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def run(program, *words):
            command = [programs / program, "-D", f"{folder}/data", *words]
            subprocess.run(command, check=True, user=user, cwd=folder, stdout=subprocess.DEVNULL)

        run("initdb", "--no-sync", "--auth=trust", "--username=tester", "--encoding=UTF8")
        run("pg_ctl", "start", "-w", "-l", f"{folder}/log", "-o", f"-F -h '' -k {folder}")
        try:
            yield f"jdbc:postgresql:postgres?user=tester&host={folder}"
        finally:
            run("pg_ctl", "stop", "-m", "immediate")


@pytest.fixture(params=["sqlite", "postgresql"])
def url(request, tmp_path):
    if request.param == "sqlite":
        return f"jdbc:sqlite:{tmp_path}/my data.db"
    return request.getfixturevalue("postgresql")


def execute(url, *statements):
    with wk.parse(["DatabaseSaver", "-url", url]).connected(writing=True) as connection:
        for statement in statements:
            connection.exec_driver_sql(statement)


def test_columns_get_wekas_types(cli, url):
    execute(url, *TABLE)
    printed = cli("DatabaseLoader -Q 'SELECT * FROM typed' -url", url).out
    assert [line for line in printed.splitlines() if line] == WEKAS.splitlines()
    query = "SELECT b FROM typed WHERE b LIKE 'z%' AND ':x' <> '?';"
    assert wk.read_database(url, query).attributes[0].labels == ("z y",)


def test_rows_are_added_numbered_and_truncated(cli, url):
    line, query = "DatabaseSaver -i glass -P -url", "SELECT * FROM Glass"
    cli(line, url)
    assert meaning(wk.read_database(url, query))[1] == meaning(wk.dataset("glass"))[1]
    assert "are added" in cli(line, url).err
    last = wk.read_database(url, "SELECT max(auto_generated_id) AS n FROM glass")
    assert last.values.tolist() == [[428]]
    cli(line, url, "-truncate")
    assert len(wk.read_database(url, query)) == 214


def test_names_and_values_stay_text(url):
    texts = ['a"; DROP TABLE kept; --', "it's %s (:x) ?", "%(c0)s", "東\\", "select"]
    attributes = [wk.Attribute.nominal(text, texts) for text in texts]
    attributes.append(wk.Attribute("id", "date"))
    data = wk.Instances(wk.Header("x", attributes), [[i] * 5 + [i * 1001] for i in range(5)])
    execute(url, "CREATE TABLE kept(a int)")
    wk.parse(["DatabaseSaver", "-url", url, "-T", "t'; \"%"]).insert(data)
    back = wk.read_database(url, 'SELECT * FROM "t\'; ""%"')
    assert (back.header.names, meaning(back)[1]) == (data.header.names, meaning(data)[1])
    assert len(wk.read_database(url, "SELECT * FROM kept")) == 0


def test_a_fault_loses_no_row(refusal, url):
    execute(url, "CREATE TABLE strict(x float8 NOT NULL)", "INSERT INTO strict VALUES (7)")
    Path("d.csv").write_text("X\n1\n?\n")
    assert "null" in refusal("DatabaseSaver -i d.csv -T strict -truncate -url", url).lower()
    assert "no column 'sepallength'" in refusal("DatabaseSaver -i iris -T strict -url", url)
    assert "read" in refusal("DatabaseLoader -Q 'DELETE FROM strict' -url", url)
    assert "nothing" in refusal("DatabaseLoader -Q 'SELECT * FROM nothing' -url", url)
    assert wk.read_database(url, "SELECT * FROM strict").values.tolist() == [[7]]


def test_a_password_is_not_shown(refusal, postgresql):
    message = refusal("DatabaseLoader -user nobody -password secret -url", postgresql)
    assert "nobody" in message
    assert "secret" not in message


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("DatabaseLoader", "with -url"),
        ("DatabaseLoader -url jdbc:oracle:thin", "jdbc:sqlite:FILE"),
        ("DatabaseLoader -url d.db", "jdbc:sqlite:FILE"),
        ("DatabaseLoader -url jdbc:sqlite:other.db", "no such file"),
        ("DatabaseLoader -url jdbc:sqlite:d.db --output d.db", "would replace d.db"),
        ("DatabaseLoader -url jdbc:sqlite:d.db -Q 'SELECT a, a FROM t'", "with AS"),
        ("DatabaseLoader -url jdbc:sqlite:d.db -Q 'SELECT b FROM t'", "'b' holds bytes"),
    ],
)
def test_bad_lines_are_refused(refusal, line, message):
    with contextlib.closing(sqlite3.connect("d.db")) as connection:
        connection.executescript("CREATE TABLE t(a, b); INSERT INTO t VALUES (1, x'00')")
    assert message in refusal(line)
    assert os.listdir() == ["d.db"]


def test_wekas_file_of_settings_names_the_database(cli):
    Path("my.props").write_text("# mine\njdbcDriver=org.sqlite.JDBC\njdbcURL=jdbc\\:sqlite:w.db\n")
    cli("DatabaseSaver -custom-props my.props -i weather.nominal")
    printed = cli(
        "DatabaseLoader -custom-props my.props -I -Q 'SELECT * FROM weather_symbolic'"
    ).out
    assert printed.startswith("@relation weather_symbolic\n\n@attribute outlook string")


def test_a_json_column_of_numbers_and_truths_is_nominal(cli, postgresql):
    query = "SELECT '1'::json AS j UNION ALL SELECT 'true'::json"
    result = cli(f'DatabaseLoader -url "{postgresql}" -Q "{query}"')
    assert "@attribute j {1,True}" in result.out
    assert "'True' among its numbers" in result.err
