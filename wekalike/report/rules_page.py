"""One page about an associator's run, to hand in."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from wekalike.associations.base import AssociationRule, FittedAssociator, Items
from wekalike.data.markup import Html, tag
from wekalike.report.figures import inline, new_figure, shortened
from wekalike.report.page import facts, page, preformatted, section, table

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MOST_DRAWN, _MOST_LISTED = 30, 1000
_LEFT = "text-align: left"
_MEASURES = ("support", "confidence", "lift", "leverage", "conviction")


def rules_page(run: Mapping[str, object], fitted: FittedAssociator) -> str:
    """`run` is the run information."""
    rules, parts = fitted.rules, [section("Run information", facts(run))]
    if rules:
        drawn, listed = rules[:_MOST_DRAWN], rules[:_MOST_LISTED]
        picture = inline(_grid(drawn), "The items and measures of each rule")
        parts.append(section("Picture", *_shortfall(drawn, rules), picture))
        parts.append(section("Rules", *_shortfall(listed, rules), _table(listed)))
    else:
        parts.append(section("Rules", tag("p", "None. Ask for less support or confidence.")))
    parts.append(section("Model", preformatted(fitted.describe())))
    return page(f"{fitted.scheme.short_name()} on {shortened(fitted.header.relation, 60)}", *parts)


def _shortfall(shown: Sequence[object], rules: Sequence[object]) -> list[Html]:
    return [tag("p", f"The first {len(shown)} of {len(rules)} rules.")] * (len(shown) < len(rules))


def _table(rules: Sequence[AssociationRule]) -> Html:
    def side(items: Items) -> Html:
        lines = (tag("div", f"{attribute} = {label}") for attribute, label in items)
        return tag("td", *lines, style=f"{_LEFT}; white-space: normal; overflow-wrap: anywhere")

    rows = (
        [
            number,
            side(rule.premise),
            side(rule.consequence),
            f"{rule.count} of {rule.premise_count}",
            *(f"{getattr(rule, measure):.3f}" for measure in _MEASURES),
        ]
        for number, rule in enumerate(rules, 1)
    )
    sides = (tag("div", title, style=_LEFT) for title in ("If", "Then"))
    return table(["Rule", *sides, "Holds in", *map(str.capitalize, _MEASURES)], rows)


def _grid(rules: Sequence[AssociationRule]) -> "Figure":
    """A column for each rule: its measures above, and a mark for each of its items below."""
    items = list(dict.fromkeys(item for rule in rules for item in rule.consequence))
    items = list(dict.fromkeys([*items, *(item for rule in rules for item in rule.premise)]))
    names = [f"{shortened(attribute, 28)} = {shortened(label, 24)}" for attribute, label in items]
    width = 1.5 + 0.075 * max(map(len, names)) + 0.24 * max(len(rules), 14)
    heights = [0.9, 0.9, 0.9, 0.3 + 0.22 * len(items)]
    figure = new_figure(width, sum(heights) + 1)
    *bars, grid = figure.subplots(4, sharex=True, height_ratios=heights)
    numbers = range(1, len(rules) + 1)
    for axes, measure in zip(bars, _MEASURES, strict=False):
        axes.bar(numbers, [getattr(rule, measure) for rule in rules], color="#8ea9c9")
        axes.set_ylabel(measure.capitalize(), rotation=0, ha="right", va="center")
    for name, side, mark, colour in (
        ("If", "premise", "o", "#1f4e79"),
        ("Then", "consequence", "D", "#e07b00"),
    ):
        marks = [
            (n, items.index(i)) for n, rule in enumerate(rules, 1) for i in getattr(rule, side)
        ]
        grid.scatter(
            [x for x, _ in marks], [y for _, y in marks], 45, colour, marker=mark, label=name
        )
    grid.set_xticks(numbers)
    grid.set_yticks(range(len(items)), names)
    grid.set(xlabel="Rule", xlim=(0.3, len(rules) + 0.7), ylim=(len(items) - 0.4, -0.6))
    grid.tick_params(labelsize=9)
    grid.grid(color="#e6e9ee")
    grid.set_axisbelow(True)
    figure.legend(loc="outside lower right", ncols=2, frameon=False)
    return figure
