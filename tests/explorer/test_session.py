"""What the buttons do, without a browser."""

import asyncio
import contextlib

import numpy as np
import pytest

import wekalike as wk
from wekalike import runs

pytest.importorskip("nicegui")

from wekalike.core.diagram import Diagram, Edge, Node
from wekalike.explorer import findings, plans
from wekalike.explorer.session import Session
from wekalike.explorer.tabs.sources import without_password
from wekalike.explorer.workspace import Workspace

CLASSIFY = {"scheme": "ZeroR", "mode": "folds", "folds": 2, "seed": 1, "percent": None}
CLASSIFY |= {"model": True, "per_class": True, "entropy": False, "split_models": False}
CLASSIFY |= {"predictions": "", "costs": ""}


@pytest.fixture
def session(tmp_path, monkeypatch):
    with contextlib.closing(Workspace(tmp_path / "work")) as workspace:
        monkeypatch.chdir(workspace.files)
        yield Session(workspace)


def outcome(plan):
    return [getattr(runs, name)(**arguments).execute() for name, arguments in plan["steps"]][-1]


def test_an_experiment_has_the_class_that_was_chosen(session):
    session.push(session.table_for("weather.nominal"))
    tables = [session.planner().for_experiment()]
    session.set_class(0)
    tables.append(session.planner().for_experiment())
    settings = {"tables": tables, "schemes": ["ZeroR"], "runs": 1, "mode": "folds", "folds": 2}
    results = outcome(plans.experiment(session.workspace, settings)).results
    classes = [results.distinct("Class_attribute", name) for name in results.datasets]
    assert classes == [["play"], ["outlook"]]


def test_runs_have_the_class_on_the_page_if_the_file_marks_one(session, tmp_path):
    wk.write(wk.read("weather.nominal", "windy"), tmp_path / "marked.xrff")
    session.open_path(tmp_path / "marked.xrff")
    assert session.data.header.class_attribute.name == "windy"
    session.set_class(4)
    assert outcome(session.planner().classify(CLASSIFY)).header.class_attribute.name == "play"


def test_principal_components_leave_out_the_class(session):
    session.push(session.table_for("iris"))
    settings = {"scheme": "PrincipalComponents", "search": "Ranker", "mode": "all"}
    assert "class=" not in outcome(session.planner().select(settings)).text()


def test_the_two_files_of_c45_stay_together(session, tmp_path):
    (tmp_path / "a.names").write_text("yes, no.\nsize: continuous.\n")
    for rows in (1, 2):
        (tmp_path / "a.data").write_text("1, yes\n" * rows)
        session.open_path(tmp_path / "a.names")
        assert len(session.data) == rows


def test_a_file_with_no_ending_outlives_a_restart_and_hides_no_bundled_set(session, tmp_path):
    (tmp_path / "iris").write_text("a,b\n1,x\n")
    session.open_path(tmp_path / "iris")
    session.workspace.sweep()
    assert session.workspace.path(session.table["file"]).read_text() == "a,b\n1,x\n"
    assert len(session.rows("iris")) == 150


def test_a_run_that_waits_for_its_turn_stops_at_once(session):
    async def stopped():
        waiting = asyncio.create_task(session.workers.carry_out(9, {}, print))
        await asyncio.sleep(0)
        session.workers.stop(9)
        return await asyncio.wait_for(waiting, 30)

    session.workers._busy.update(dict.fromkeys(range(4)))
    assert asyncio.run(stopped())["state"] == "stopped"


def test_a_diagram_may_hold_numpys_integers(tmp_path):
    nodes = Node("root"), Node("leaf", "leaf", np.int64(1))
    diagram = Diagram("tree", nodes, (Edge(0, np.intp(1)),))
    findings.store({"diagram": diagram}, tmp_path / "1.json")
    assert findings.diagram_of(findings.fetch(tmp_path / "1.json")) == diagram


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("jdbc:postgresql://me:se@cr:et@localhost:1/db", "jdbc:postgresql://me@localhost:1/db"),
        ("jdbc:mysql://localhost:1/db?password=x&user=a@b", "jdbc:mysql://localhost:1/db?user=a@b"),
        ("jdbc:sqlite:me@home.db", "jdbc:sqlite:me@home.db"),
    ],
)
def test_no_password_is_kept(typed, kept):
    assert without_password(typed) == kept
