"""Workers, executors, clusters, kills and resuming."""

import contextlib
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import wekalike as wk
from wekalike.core import registry
from wekalike.experiment.running import processes

PLUGIN = str(Path(__file__).with_name("probe_plugin.py"))
LINE = "experiment iris labor -B ZeroR -B Probe --runs 2 --folds 3 --format csv --jobs 1"


@pytest.fixture(autouse=True)
def plugin(monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path])
    registry.plugins.cache_clear()
    registry.plugins().load(PLUGIN)
    yield
    registry.plugins.cache_clear()


@pytest.fixture
def experiment(tmp_path):
    schemes = ["OneR", wk.parse(["Probe", "-F", str(tmp_path)], wk.Classifier)]
    return wk.Experiment(schemes, ["iris", "labor"], runs=2, folds=3, metrics=["misses"])


@pytest.fixture
def eager_workers(monkeypatch, tmp_path):
    """Start workers at once, and let no build end until two processes have had one."""
    monkeypatch.setattr(processes, "_HEAD_START", 0)
    monkeypatch.setattr(processes, "_HAND_OVER", 0)
    (tmp_path / "share").touch()
    (tmp_path / "parent").write_text(str(os.getpid()))


def assert_same(one, other):
    names = one.table.header.names
    timeless = [j for j, name in enumerate(names) if "_time" not in name.lower()]
    assert one.table.select(timeless) == other.table.select(timeless)


def builds(folder):
    return [name.split("-") for name in os.listdir(folder / "builds")]


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def held(folder):
    """Whether the jobs have come to where the file `hold` stops them."""
    return (folder / "builds").exists() and len(builds(folder)) > 5


@contextlib.contextmanager
def started(folder, *words):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-m", *words], cwd=folder, **quiet) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.mark.usefixtures("eager_workers")
def test_workers_load_plugins_and_give_the_serial_results(experiment, tmp_path):
    with pytest.warns(wk.WekalikeWarning, match="A worker's warning"):
        parallel = experiment.run(jobs=2)
    assert {cores for pid, cores, _ in builds(tmp_path) if int(pid) != os.getpid()} == {"1"}
    assert_same(parallel, experiment.run(jobs=1))
    assert not parallel.compare("misses").higher_is_better


@pytest.mark.usefixtures("eager_workers")
def test_a_worker_that_dies_fails_only_its_cell(tmp_path):
    (tmp_path / "crash").touch()
    schemes = [wk.parse(["Probe", "-F", str(tmp_path)], wk.Classifier), "ZeroR"]
    with pytest.warns(wk.WekalikeWarning, match="Probe failed on iris: .* status 9"):
        results = wk.Experiment(schemes, "iris", runs=1, folds=2).run(jobs=2)
    assert results.compare().failed.tolist() == [[True, False]]


def test_a_scheme_that_cannot_travel_runs_here(monkeypatch):
    class Local(wk.Classifier):
        def build(self, data):
            wait_for(lambda: caught.list)
            return wk.parse("ZeroR", wk.Classifier).build(data)

    monkeypatch.setattr(processes, "_HEAD_START", 0)
    with pytest.warns(wk.WekalikeWarning, match="runs on one core") as caught:
        results = wk.Experiment([Local()], "iris", runs=1, folds=5).run(jobs=2)
    assert results.scores("Number_correct", "Local").tolist() == [10] * 5


def test_any_executor_will_do(experiment):
    seen = []
    with ThreadPoolExecutor(3) as executor:
        results = experiment.run(executor, progress=lambda *counts: seen.append(counts))
    assert_same(results, experiment.run(jobs=1))
    assert seen == [(done, 24) for done in range(25)]


def test_a_cluster_outlives_a_worker(experiment, tmp_path):
    distributed = pytest.importorskip("distributed")
    (tmp_path / "hold").touch()
    local = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": "127.0.0.1:0"}
    local |= {"n_workers": 0, "scheduler_kwargs": {"dashboard": False}}
    with contextlib.ExitStack() as stack:
        stack.enter_context(pytest.importorskip("dask").config.set(temporary_directory=tmp_path))
        cluster = stack.enter_context(distributed.LocalCluster(**local))
        address = cluster.scheduler_address
        words = "dask", "worker", address, "--host=127.0.0.1", "--nthreads=1", "--no-nanny"
        words += "--no-dashboard", "--dashboard-address=127.0.0.1:0", "--local-directory=."
        workers = [stack.enter_context(started(tmp_path, *words)) for _ in range(2)]
        wait_for(lambda: len(cluster.scheduler.workers) == 2)
        running = stack.enter_context(ThreadPoolExecutor(1)).submit(experiment.run, cluster=address)
        stack.callback((tmp_path / "hold").unlink, missing_ok=True)
        wait_for(lambda: running.done() or held(tmp_path))
        latest = max((tmp_path / "builds").iterdir(), key=lambda path: path.stat().st_mtime_ns)
        next(each for each in workers if latest.name.startswith(f"{each.pid}-")).kill()
        (tmp_path / "hold").unlink()
        results = running.result()
    assert len(builds(tmp_path)) > 12  # The job that the worker held was run again.
    assert_same(results, experiment.run(jobs=1))


def test_a_killed_command_resumes(cli, refusal, tmp_path):
    (tmp_path / "hold").touch()
    with started(tmp_path, "wekalike", *LINE.split(), "--output=r.arff", "--plugin", PLUGIN):
        wait_for(lambda: held(tmp_path))
        assert "Another experiment" in refusal(f"{LINE} --output r.arff --resume")
    (tmp_path / "hold").unlink()
    with open("r.arff.partial", "a") as journal:
        journal.write('{"cut off')
    assert "--resume to finish" in refusal(f"{LINE} --output r.arff")
    assert "protocol of" in refusal(f"{LINE} --output r.arff --resume --folds 4")
    resumed = cli(f"{LINE} --output r.arff --resume")
    assert len(builds(tmp_path)) == 12 + 1
    assert not Path("r.arff.partial").exists()
    assert resumed.out == cli(f"{LINE} --output fresh.arff").out
    assert_same(wk.Results.load("r.arff"), wk.Results.load("fresh.arff"))


@pytest.mark.parametrize("name", ["r.arff", "r.csv"])
def test_a_finished_file_is_extended_but_never_replaced(cli, refusal, tmp_path, name):
    cli(f"{LINE} --runs 1 --output {name}")
    before = Path(name).read_bytes()
    assert "exists" in refusal(f"{LINE} --output {name}")
    resume = f"{LINE} --output {name} --resume"
    assert "positive class of iris" in refusal(resume, "--positive", "2")
    assert "ZeroR', which was changed" in refusal(resume.replace("ZeroR", "OneR"))
    assert "data set iris" in refusal(resume.replace("iris ", ""))
    wk.write(wk.dataset("iris").take(np.arange(1, 150)), "iris")
    assert "data of iris changed" in refusal(resume)
    Path("iris").unlink()
    assert Path(name).read_bytes() == before
    extended = cli(resume)
    assert len(builds(tmp_path)) == 12
    assert extended.out == cli(f"{LINE} --output {name} --overwrite").out


def test_a_measure_that_the_file_lacks_is_computed_on_resuming(cli):
    cli(f"{LINE} --output r.arff")
    more = f"{LINE} --metric precision@3"
    assert cli(f"{more} --output r.arff --resume").out == cli(more).out


def test_an_interrupted_overwrite_resumes_without_the_old_file(experiment, tmp_path):
    def interrupt(done, total):
        if done == 3:
            raise KeyboardInterrupt

    output = tmp_path / "r.arff"
    wk.Experiment("ZeroR", "vote", runs=1, folds=2).run(output=output)
    with pytest.warns(wk.WekalikeWarning, match="--resume"), pytest.raises(KeyboardInterrupt):
        experiment.run(jobs=1, output=output, overwrite=True, progress=interrupt)
    assert wk.Results.load(output).datasets == ("vote",)
    assert_same(experiment.run(jobs=1, output=output, resume=True), experiment.run(jobs=1))
    with pytest.raises(wk.WekalikeError, match="not both"):
        experiment.run(output=output, resume=True, overwrite=True)
    with pytest.warns(wk.WekalikeWarning, match="--resume"), pytest.raises(KeyboardInterrupt):
        experiment.run(jobs=1, output=output, overwrite=True, progress=interrupt)
    finished = []
    both = {"output": output, "overwrite": True, "resume": True}
    experiment.run(jobs=1, progress=lambda done, _: finished.append(done), **both)
    assert finished[0] == 3


def test_a_failure_marks_its_cell_and_is_tried_again(cli, tmp_path):
    (tmp_path / "break").touch()
    failed = cli(f"{LINE} --format table --output r.arff")
    assert failed.status == 1
    assert "Probe failed on iris: RuntimeError: broken on purpose" in failed.err
    assert failed.out.count("failed") == 1
    assert "Averages and ranks leave out iris" in failed.out
    assert cli("compare r.arff") == failed
    (tmp_path / "break").unlink()
    assert cli(f"{LINE} --output r.arff --resume").status == 0
    assert len(builds(tmp_path)) == 12 + 6
