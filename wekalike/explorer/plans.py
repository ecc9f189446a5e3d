"""What the buttons mean: the runs for each tab's settings."""

from collections.abc import Sequence
from typing import Any

from wekalike.attribute_selection.base import Evaluator
from wekalike.clusterers.base import Clusterer, IncrementalClusterer
from wekalike.core import Classifier, Updateable, parse
from wekalike.core.atomic import write_text
from wekalike.data import Instances
from wekalike.errors import OptionError, first_few
from wekalike.evaluation.costs import CostMatrix
from wekalike.explorer.workspace import Entry, Plan, Step, Table, Workspace
from wekalike.io.savers import with_chosen_class

Settings = dict[str, Any]


class Planner:
    """Makes plans for one data set. `table` is its place in the workspace, and `rows` its file."""

    def __init__(self, workspace: Workspace, table: Table, rows: Instances) -> None:
        self.workspace, self.table, self.file = workspace, table, table["file"]
        chosen = table["class_index"]
        self.data = rows.with_class("last" if chosen is None else chosen)
        self._files_class = usual_class(rows)

    def _plan(self, tab: str, spec: str, steps: list[Step], **notes: Any) -> Plan:
        return Plan(
            tab=tab, title=title_of(spec), lines=self.table["lines"], steps=steps, notes=notes
        )

    @property
    def _class(self) -> dict[str, str]:
        """A run's class, where it is not the one that runs take by themselves."""
        return {} if self.data.header.class_index == self._files_class else self._stated_class

    @property
    def _stated_class(self) -> dict[str, str]:
        """For runs that would otherwise have no class."""
        number = self.data.header.class_column + 1
        return {"class_index": "last" if number == len(self.data.attributes) else str(number)}

    def _filtered(self, spec: str, file: str, **more: Any) -> tuple[Step, str]:
        return _filtering(self.workspace, spec, file, **more)

    def filter(self, spec: str) -> Plan:
        has_class = self.table["class_index"] is not None
        target = self._stated_class if has_class else {}
        step, output = self._filtered(spec, self.file, **target)
        return self._plan("preprocess", spec, [step], file=output, has_class=has_class)

    def classify(self, settings: Settings) -> Plan:
        spec, mode = settings["scheme"], settings["mode"]
        arguments = {"scheme": spec, "train": self.file, **self._class, **_test_mode(settings)}
        arguments["no_training_figures"] = mode != "training"
        # Weka's Explorer gives even a learner of streams all rows at once.
        arguments["batch_training"] = isinstance(parse(spec, Classifier), Updateable)
        arguments |= _output_options(self.workspace, settings)
        return self._plan(
            "classify",
            spec,
            [Step("ClassifyRun", arguments)],
            model=self.workspace.new_name(title_of(spec), ".model"),
            listing=settings["predictions"],
        )

    def boundary(self, spec: str, x: int, y: int) -> Plan:
        columns = _range([x, y, self.data.header.class_column])
        step, pair = self._filtered(f"Reorder -R {columns}", self.file)
        learn = Step("ClassifyRun", {"scheme": spec, "train": pair, "no_cv": True})
        return self._plan("visualize", spec, [step, learn], boundary=True)

    def cluster(self, settings: Settings) -> Plan:
        spec, mode, names = settings["scheme"], settings["mode"], self.data.header.names
        ignored = [j for j, name in enumerate(names) if name in settings["ignored"]]
        steps, train, test = self._cluster_files(settings)
        arguments: dict[str, Any] = {"scheme": spec}
        if mode == "classes":
            target = self.data.header.class_column
            ignored = [j for j in ignored if j != target]
            arguments["class_index"] = str(target + 1 - sum(j < target for j in ignored))
        shown = test or train
        if ignored:
            step, train = self._filtered(f"Remove -R {_range(ignored)}", train)
            steps.append(step)
        if ignored and test:
            step, test = self._filtered(f"Remove -R {_range(ignored)}", test)
            steps.append(step)
        arguments |= {"train": train, "test": test}
        arguments["batch_training"] = isinstance(parse(spec, Clusterer), IncrementalClusterer)
        return self._plan(
            "cluster",
            spec,
            [*steps, Step("ClusterRun", arguments)],
            model=self.workspace.new_name(title_of(spec), ".model"),
            file=shown,
            relation=self.data.header.relation,
            ignored=[names[j] for j in ignored],
            percent=settings["percent"] if mode == "split" else None,
        )

    def _cluster_files(self, settings: Settings) -> tuple[list[Step], str, str | None]:
        if settings["mode"] != "split":
            return [], self.file, _test_file(settings)
        cut = int(len(self.data) * _number(settings, "percent") / 100)
        if not 0 < cut < len(self.data):
            raise OptionError("Choose a percentage that leaves rows for both training and testing.")
        shuffle, shuffled = self._filtered("Randomize -S 1", self.file)
        first, train = self._filtered(f"RemoveRange -R 1-{cut} -V", shuffled)
        rest, test = self._filtered(f"RemoveRange -R 1-{cut}", shuffled)
        return [shuffle, first, rest], train, test

    def associate(self, settings: Settings) -> Plan:
        step = Step("AssociateRun", {"scheme": settings["scheme"], "train": self.file})
        return self._plan("associate", settings["scheme"], [step])

    def select(self, settings: Settings) -> Plan:
        spec, search = settings["scheme"], settings["search"]
        arguments = {"scheme": spec, "input": self.file, "search": search}
        # An unsupervised evaluator, such as PrincipalComponents, would take the class as an input.
        arguments |= self._stated_class if parse(spec, Evaluator).unsupervised else self._class
        if settings["mode"] == "folds":
            arguments |= {"folds": _whole(settings, "folds"), "seed": _whole(settings, "seed")}
        plan = self._plan("select", spec, [Step("SelectRun", arguments)])
        plan["title"] = f"{title_of(search)} + {title_of(spec)}"
        return plan

    def advise(self, settings: Settings) -> Plan:
        model = self.workspace.new_name(f"{self.file.partition('.')[0]}-best", ".model")
        arguments = {"file": self.file, "goal": settings["goal"], "base": settings["scheme"]}
        arguments |= {"positive": settings["positive"], "save": model}
        arguments |= {"time": settings["time"]} if settings["time"] else {}
        plan = self._plan("rare", "", [Step("AdviseRun", arguments | self._class)], saved=model)
        plan["title"] = f"{settings['goal']} on {self.data.header.relation.partition('-weka')[0]}"
        return plan

    def for_experiment(self) -> Settings:
        """The table, and if it has another class than its file, the filter that puts that last."""
        header = self.data.header
        if not self._class:
            return dict(self.table)
        order = _range([*header.inputs, header.class_column])
        return {**self.table, "filter": f"Reorder -R {order}", "class": header.class_attribute.name}


def usual_class(rows: Instances) -> int:
    """The class that a file marks, or else its last attribute."""
    return with_chosen_class(rows, None).header.class_column


def _filtering(workspace: Workspace, spec: str, file: str, **more: Any) -> tuple[Step, str]:
    output = workspace.new_name(file, ".arff")
    arguments = {"scheme": spec, "input": file, "output": output, "full_precision": True}
    return Step("FilterRun", arguments | more), output


def title_of(spec: str) -> str:
    """The short name in an option string."""
    return "".join(spec.split()[:1]).rpartition(".")[2]


def generating(workspace: Workspace, spec: str) -> Plan:
    file = workspace.new_name(title_of(spec), ".arff")
    step = Step("GenerateRun", {"scheme": spec, "output": file})
    return Plan(
        tab="preprocess", title=title_of(spec), lines=[], steps=[step], notes={"file": file}
    )


def loading(file: str) -> Plan:
    """Only open a model file, to show it."""
    return Plan(tab="classify", title=file, lines=[], steps=[], notes={"load": file})


def retest(workspace: Workspace, model: str, lines: Any, settings: Settings) -> Plan:
    """Test a saved model, which `lines` make, on the supplied test set."""
    arguments = {"load": model, "test": _test_file(settings | {"mode": "supplied"})}
    step = Step("ClassifyRun", arguments | _output_options(workspace, settings))
    notes = {"listing": settings["predictions"], "saved": model}
    title = f"{model.partition('.')[0]} on {settings['test']}"
    return Plan(tab="classify", title=title, lines=lines, steps=[step], notes=notes)


def experiment(workspace: Workspace, settings: Settings) -> Plan:
    tables: list[Settings] = settings["tables"]
    if not tables or not settings["schemes"]:
        raise OptionError("Add at least one data set and one algorithm.")
    output = workspace.new_name("experiment", ".arff")
    steps, files = [], [each["file"] for each in tables]
    for place, each in enumerate(tables):
        if "filter" in each:
            step, files[place] = _filtering(workspace, each["filter"], each["file"])
            steps.append(step)
    arguments = {"datasets": files, "schemes": settings["schemes"]}
    arguments |= {"runs": _whole(settings, "runs"), "output": output, "resume": True}
    if settings["mode"] == "folds":
        arguments["folds"] = _whole(settings, "folds")
    else:
        arguments |= {"split": _number(settings, "percent"), "shuffle": settings["mode"] == "split"}
    titles = [title_of(spec) for spec in settings["schemes"]]
    return Plan(
        tab="experiment",
        title=f"{first_few(titles, 2)} on {first_few([each['file'] for each in tables], 2)}",
        lines=[line for each in tables for line in each["lines"]],
        steps=[*steps, Step("ExperimentRun", arguments)],
        notes={"file": output},
    )


def saved_results(file: str) -> Plan:
    """Open the results of an experiment that ran elsewhere."""
    step = Step("CompareRun", {"results": [file]})
    return Plan(tab="experiment", title=file, lines=[], steps=[step], notes={"file": file})


def scheme_of(entry: Entry) -> str | None:
    """The option string that a result was made with, if it was not loaded."""
    return next((step[1].get("scheme") for step in entry["plan"]["steps"][-1:]), None)


def _test_mode(settings: Settings) -> dict[str, Any]:
    match settings["mode"]:
        case "training":
            return {"no_cv": True}
        case "supplied":
            return {"test": _test_file(settings)}
        case "folds":
            return {"folds": _whole(settings, "folds"), "seed": _whole(settings, "seed")}
    order = {"seed": _whole(settings, "seed"), "preserve_order": settings["preserve_order"]}
    return {"split": _number(settings, "percent"), **order}


def _output_options(workspace: Workspace, settings: Settings) -> dict[str, Any]:
    return {
        "no_model": not settings["model"],
        "no_class_details": not settings["per_class"],
        "information": settings["entropy"],
        "split_models": settings["split_models"],
        "costs": _cost_file(workspace, settings["costs"]),
    }


def _cost_file(workspace: Workspace, text: str) -> str | None:
    if not text.strip():
        return None
    try:
        matrix = CostMatrix.parse(text).matrix
    except ValueError as error:
        raise OptionError(f"The cost matrix under More options {error}.") from None
    rows = [" ".join(map(repr, row)) + "\n" for row in matrix.tolist()]
    name = workspace.new_name("costs", ".cost")
    write_text(workspace.files / name, [f"{len(rows)} {len(rows)}\n", *rows])
    return name


def _test_file(settings: Settings) -> str | None:
    if settings["mode"] == "supplied" and not settings["test"]:
        raise OptionError("There is no test set yet. Press Set… beside Supplied test set.")
    return settings["test"] if settings["mode"] == "supplied" else None


def _number(settings: Settings, name: str) -> float:
    if settings[name] is None:
        raise OptionError(f"Type a number in the box for the {name}.")
    return float(settings[name])


def _whole(settings: Settings, name: str) -> int:
    if not (value := _number(settings, name)).is_integer():
        raise OptionError(f"The {name} must be a whole number, not {value}.")
    return int(value)


def _range(columns: Sequence[int]) -> str:
    return ",".join(str(j + 1) for j in columns)
