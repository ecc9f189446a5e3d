import shlex

from wekalike.cli.commands import demo


def test_the_demo_runs_the_command_that_it_prints(cli, monkeypatch):
    monkeypatch.setattr(demo, "COMPILED", False)  # for the smaller experiment
    command, _, table = cli("demo").out.partition("\n\n")
    assert all(name in table for name in ("NaiveBayes", "BayesNet", "SMOTE", "Tomek", "EnsBNOpt"))
    assert cli("", *shlex.split(command.replace("\\\n", ""))[1:]).out == table
