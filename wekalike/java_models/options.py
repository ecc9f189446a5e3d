"""A saved object's options, as the values that our scheme of the same name takes."""

from collections.abc import Callable
from typing import Any

from wekalike.core import Scheme, registry
from wekalike.core.options import Option
from wekalike.errors import OptionError
from wekalike.java_models.fields import OptionField, option_fields
from wekalike.java_models.objects import JavaObject
from wekalike.java_models.rows import TYPES

Settings = dict[str, Any]


def listed_scheme(saved: JavaObject, member: Callable[[JavaObject], Scheme]) -> Scheme:
    """The built-in scheme of a class in `fields.txt`. `member` reads the schemes inside it."""
    scheme_class = registry.find(saved.name, Scheme)
    declared = {each.name: each for each in scheme_class.options()}
    settings: Settings = {}
    for field in option_fields(saved.name):
        if field.option in declared and (field.required or field.path[0] in saved.fields):
            value = _setting(saved, field, declared[field.option], member)
            if value is not None:
                settings[field.option] = value
    for name in saved.classes:
        if name in _ADJUSTMENTS:
            _ADJUSTMENTS[name](saved, settings)
    try:
        return scheme_class(**settings)
    except OptionError as error:
        saved.refuse(f"with options that wekalike refuses ({str(error).rstrip('.')})")


def _setting(
    saved: JavaObject, field: OptionField, declared: Option, member: Callable[[JavaObject], Scheme]
) -> Any:
    *steps, name = field.path
    for step in steps:
        saved = saved.child(step)
    if saved.value(name) is None:
        return None
    if declared.style and declared.repeated:
        return tuple(map(member, saved.children(name)))
    if declared.style:
        return member(saved.child(name))
    if declared.is_switch:
        return saved.flag(name) != field.negated
    if declared.choices is not None:
        return _choice(saved, name, declared)
    if declared.type is str:
        return _text(saved, name) or (None if declared.optional else "")
    value = saved.value(name)
    saved.require(type(value) in (int, float) or str(value).isdecimal(), name)
    return declared.type(value)


def _choice(saved: JavaObject, name: str, declared: Option) -> Any:
    """Weka keeps the code that its command line takes, or else the place among the choices."""
    choices = dict(declared.choices or {})
    if isinstance(saved.value(name), str):
        by_code = {code.lower(): value for code, value in choices.items()}
        saved.require(saved.text(name).lower() in by_code, name)
        return by_code[saved.text(name).lower()]
    if isinstance(saved.value(name), JavaObject):
        saved, name = saved.child(name), "m_ID"
    number = saved.whole(name)
    if all(code.lstrip("-").isdecimal() for code in choices):
        saved.require(str(number) in choices, name)
        return choices[str(number)]
    place = number - (name in _COUNTED_FROM_ONE)
    saved.require(0 <= place < len(choices), name)
    return list(choices.values())[place]


def _text(saved: JavaObject, name: str) -> str:
    if isinstance(saved.value(name), str):
        return saved.text(name)
    found = saved.child(name, "weka.core.Range", "weka.core.SingleIndex", "java.io.File")
    if found.name == "weka.core.Range":
        return ",".join(found.texts("m_RangeStrings"))
    return found.text("path" if found.name == "java.io.File" else "m_IndexString")


def _drop_unused_pruning(saved: JavaObject, settings: Settings) -> None:
    """The Explorer keeps values that have no effect, where the command line refuses them."""
    unused = [] if settings["reduced_error_pruning"] else ["num_folds", "seed"]
    if settings["unpruned"]:
        unused += ["confidence_factor", "subtree_raising", "reduced_error_pruning"]
        unused += ["num_folds", "seed"]
    elif settings["reduced_error_pruning"]:
        unused.append("confidence_factor")
    for name in unused:
        settings.pop(name, None)


def _vote_weighting(saved: JavaObject, settings: Settings) -> None:
    code = saved.whole("m_DistanceWeighting")
    saved.require(code in (1, 2, 4), "m_DistanceWeighting")
    settings.update(inverse_weighting=code == 2, similarity_weighting=code == 4)


def _blending(saved: JavaObject, settings: Settings) -> None:
    modes = None, "delete", "max-difference", "normal", "average"
    settings["missing_mode"] = modes[saved.whole("m_MissingMode", len(modes))]
    settings["entropic_auto_blend"] = saved.whole("m_BlendMethod", 3) == 2


def cost_rows(saved: JavaObject) -> list[list[float]]:
    """The matrix of a cost-sensitive scheme, unless it holds expressions."""
    matrix = saved.child("m_CostMatrix", "weka.classifiers.CostMatrix")
    size = matrix.whole("m_size")
    cells = matrix.rows("m_matrix", size)
    matrix.require(all(len(row) == size for row in cells), "m_matrix")
    return [
        [matrix.member(cell, "m_matrix", "java.lang.Double").number("value") for cell in row]
        for row in cells
    ]


def _inline_costs(saved: JavaObject, settings: Settings) -> None:
    rows = (" ".join(map(repr, row)) for row in cost_rows(saved))
    settings["cost_matrix"] = f"[{'; '.join(rows)}]"


def searched_ranges(saved: JavaObject) -> list[tuple[str, float, float | str, float, bool]]:
    """CVParameterSelection's -P. An upper end 1 or 2 below the lower one stands for A or I."""
    found = []
    for each in saved.children("m_CVParams", f"{saved.name}$CVParameter"):
        low, high = each.number("m_Lower"), each.number("m_Upper")
        top = {1: "A", 2: "I"}.get(int(low - high + 0.5), high)
        rounds = each.flag("m_RoundParam")
        found.append((each.text("m_ParamChar"), low, top, each.number("m_Steps"), rounds))
    return found


def _searched_options(saved: JavaObject, settings: Settings) -> None:
    settings["cv_parameters"] = tuple(
        " ".join(map(str, words)) + " R" * rounds for *words, rounds in searched_ranges(saved)
    )


def _forest_of_3_6(saved: JavaObject, settings: Settings) -> None:
    """From 3.8 on, the options of the trees are those of a tree that the forest holds."""
    if not saved.is_from_3_6:
        return
    names = {"num_iterations": "m_numTrees", "k_value": "m_numFeatures", "seed": "m_randomSeed"}
    settings.update({name: saved.whole(field) for name, field in names.items()})
    settings["max_depth"] = saved.whole("m_MaxDepth")


def _removed_type(saved: JavaObject, settings: Settings) -> None:
    settings["attribute_type"] = TYPES[saved.whole("m_attTypeToDelete", len(TYPES))]


def _table_measure(saved: JavaObject, settings: Settings) -> None:
    measures = {1: None, 2: "acc", 3: "rmse", 4: "mae", 5: "auc"}
    saved.require(saved.whole("m_evaluationMeasure") in measures, "m_evaluationMeasure")
    settings["evaluation_measure"] = measures[saved.whole("m_evaluationMeasure")]


_COUNTED_FROM_ONE = {"m_CombinationRule", "m_ID", "m_distribution"}
_ADJUSTMENTS: dict[str, Callable[[JavaObject, Settings], None]] = {
    "weka.classifiers.trees.J48": _drop_unused_pruning,
    "weka.classifiers.rules.PART": _drop_unused_pruning,
    "weka.classifiers.lazy.IBk": _vote_weighting,
    "weka.classifiers.lazy.KStar": _blending,
    "weka.classifiers.meta.CostSensitiveClassifier": _inline_costs,
    "weka.classifiers.meta.CVParameterSelection": _searched_options,
    "weka.classifiers.trees.RandomForest": _forest_of_3_6,
    "weka.classifiers.rules.DecisionTable": _table_measure,
    "weka.filters.unsupervised.attribute.RemoveType": _removed_type,
}
