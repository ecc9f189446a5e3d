import subprocess
import sys

import pytest

PLUGIN = """
import numpy as np
import wekalike as wk
from wekalike.errors import warn


class Always(wk.Model):
    def distribution(self, data):
        return np.eye(2)[np.full(len(data), {label})]


class Fixed(wk.Classifier, name="edited.Fixed"):
    def build(self, data):
        warn("It never learns.")
        return Always()


@wk.hookimpl
def wekalike_schemes():
    return [Fixed]
"""


def test_workers_follow_an_edited_plugin_and_pass_on_its_warnings(tmp_path):
    distributed = pytest.importorskip("distributed")
    local = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": None}
    local |= {"n_workers": 1, "threads_per_worker": 1, "local_directory": tmp_path}
    with distributed.LocalCluster(**local) as cluster:
        for label, share in enumerate(["65.1", "34.9"]):  # 500 and 268 of 768 rows
            (tmp_path / "edited.py").write_text(PLUGIN.format(label=label))
            words = "experiment diabetes -B Fixed --runs 1 --folds 2 --cluster "
            words += cluster.scheduler_address
            done = subprocess.run(
                [
                    sys.executable,
                    "-m",
                    "wekalike",
                    *words.split(),
                    "--plugin",
                    tmp_path / "edited.py",
                ],
                capture_output=True,
                text=True,
            )
            assert share in done.stdout
            assert "It never learns." in done.stderr
