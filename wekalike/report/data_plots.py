"""Pictures of a data set, coloured by class: histograms and a scatter-plot matrix."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from wekalike.data import Attribute, Floats, Instances, Ints
from wekalike.data.text import plain_text
from wekalike.errors import DataError, warn
from wekalike.report.figures import Colour, colours, new_figure, shortened

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_BINS, _MOST_LABELS, _MOST_CLASSES, _MOST_POINTS = 20, 30, 40, 2000
_MOST_HISTOGRAMS, _MOST_SCATTERED = 120, 8
_PANEL, _TITLE = 1.8, 0.35
_LARGEST = 1e300  # An axis cannot reach further.


class _Groups(NamedTuple):
    """The group of each row: its class, or a last one for all rows that have no colour."""

    codes: Ints
    names: list[str]
    colours: list[Colour]


def bin_numbers(values: Floats, bins: int) -> Ints:
    """The bin of each finite value, among bins of equal width."""
    values = values / 2  # The span of the largest doubles, which NumericCleaner writes, overflows.
    low, high = values.min(), values.max()
    return np.asarray(np.minimum((values - low) / (high - low or 1) * bins, bins - 1), np.intp)


def histograms(data: Instances, columns: Sequence[int]) -> "Figure":
    """A panel for each of the columns that holds numbers or labels."""
    shown, groups = _drawable(data, columns, _MOST_HISTOGRAMS), _groups(data)
    across = min(len(shown), 4 if len(shown) <= 24 else 6)
    rows = [shown[start : start + across] for start in range(0, len(shown), across)]
    # Panels are placed by hand, in inches: an automatic layout would take most of the time.
    feet = [max(_label_room(data.attributes[j]) for j in row) for row in rows]
    width, top = max(3.1 * across, 6), sum(feet) + (_PANEL + _TITLE) * len(rows)
    figure = _keyed_figure(width, top + 0.15, groups)
    figure.set_layout_engine("none")
    inches, step = np.tile(figure.get_size_inches(), 2), (width - 0.3) / across
    for row, foot in zip(rows, feet, strict=True):
        top -= _TITLE + _PANEL
        for place, j in enumerate(row):
            box = np.array([0.75 + place * step, top, step - 0.6, _PANEL]) / inches
            _histogram(figure.add_axes(tuple(box)), data, j, groups)
        top -= foot
    return figure


def scatter_matrix(data: Instances, columns: Sequence[int]) -> "Figure":
    """Each pair of the columns, but for a nominal class, which gives the colours."""
    groups = _groups(data)
    inputs = [j for j in columns if j != data.header.class_index or not groups.names]
    shown = _drawable(data, inputs, _MOST_SCATTERED)
    if len(shown) < 2:
        raise DataError("A scatter plot needs two numeric or nominal attributes besides the class.")
    random = np.random.default_rng(1)
    rows = random.permutation(len(data))[:_MOST_POINTS]
    # Labels are spread a little, or all their points would lie on one another.
    jitter = {
        j: data.attributes[j].is_nominal * random.uniform(-0.3, 0.3, len(rows)) for j in shown
    }
    points = {j: data.column(j)[rows] + jitter[j] for j in shown}
    size, shades = len(shown) - 1, np.array(groups.colours)[groups.codes[rows]]
    figure = _keyed_figure(3 + 1.9 * max(size, 2), 1.5 + 1.9 * max(size, 2), groups)
    grid = figure.subplots(size, size, sharex="col", sharey="row", squeeze=False)
    for (down, across), axes in np.ndenumerate(grid):
        x, y = shown[across], shown[down + 1]
        if across > down:
            axes.remove()
            continue
        axes.scatter(points[x], points[y], s=7, c=shades, alpha=0.65, lw=0, rasterized=True)
        axes.tick_params(labelsize=7)
        if down == size - 1:
            axes.set_xlabel(shortened(data.header.names[x], 24), size=9)
            _mark(axes, "x", data.attributes[x], points[x])
        if across == 0:
            axes.set_ylabel(shortened(data.header.names[y], 24), size=9)
            _mark(axes, "y", data.attributes[y], points[y])
    return figure


def _drawable(data: Instances, columns: Sequence[int], most: int) -> list[int]:
    shown = [j for j in columns if data.attributes[j].is_numeric or data.attributes[j].is_nominal]
    if not shown or not len(data):
        raise DataError("There is nothing to draw: no rows, or no numeric or nominal attribute.")
    if len(shown) > most:
        warn(f"Drawing the first {most} of {len(shown)} attributes. Choose with --attributes.")
    return shown[:most]


def _groups(data: Instances) -> _Groups:
    header = data.header
    if header.class_index is None or not header.class_attribute.is_nominal:
        return _Groups(np.zeros(len(data), dtype=np.intp), [], colours(1))
    names = [shortened(label) for label in header.class_attribute.labels[:_MOST_CLASSES]]
    named = (data.class_codes >= 0) & (data.class_codes < len(names))
    codes, palette = np.where(named, data.class_codes, len(names)), colours(len(names))
    return _Groups(codes, names + ["other or missing"] * (not named.all()), [*palette, (0, 0, 0)])


def _keyed_figure(width: float, height: float, groups: _Groups) -> "Figure":
    across = max(1, int(width / (0.8 + 0.085 * max(map(len, groups.names), default=0))))
    figure = new_figure(width, height + 0.24 * math.ceil(len(groups.names) / across))
    from matplotlib.patches import Patch

    if groups.names:
        patches = [Patch(color=colour) for colour in groups.colours[: len(groups.names)]]
        figure.legend(
            patches, groups.names, loc="outside upper center", ncols=across, frameon=False
        )
    return figure


def _label_room(attribute: Attribute) -> float:
    """The inches that the labels under a histogram need."""
    texts = [shortened(label, 20) for label in attribute.labels[:_MOST_LABELS]]
    if attribute.type == "date":
        return 0.9
    if not attribute.is_nominal or not _crowded(texts):
        return 0.4
    return 0.3 + max(map(len, texts)) * (0.065 if len(texts) > 12 else 0.04)


def _crowded(texts: list[str]) -> bool:
    return len(texts) * max(map(len, texts), default=0) > 36


def _histogram(axes: "Axes", data: Instances, column: int, groups: _Groups) -> None:
    from matplotlib.collections import PolyCollection

    attribute, values = data.attributes[column], data.column(column)
    known = values < _MOST_LABELS if attribute.is_nominal else abs(values) < _LARGEST
    values = values[known]
    axes.set_title(shortened(attribute.name), size=10, y=1)
    axes.tick_params(labelsize=7)
    axes.locator_params(nbins=4)
    if not len(values):
        axes.set(xticks=[], yticks=[], xlabel="no values")
        return
    if attribute.is_nominal:
        bins = values.astype(np.intp)
        edges = np.arange(len(attribute.labels[:_MOST_LABELS]) + 1) - 0.5
    else:
        low, high = values.min(), values.max()
        bins, edges = bin_numbers(values, _BINS), np.linspace(low, high + (high == low), _BINS + 1)
    counts = np.zeros((len(groups.colours), len(edges) - 1))
    np.add.at(counts, (groups.codes[known], bins), data.weights[known])
    group, place = counts.nonzero()
    tops, gap = counts.cumsum(axis=0)[group, place], 0.04 * (edges[1] - edges[0])
    left, right, bottoms = edges[place] + gap, edges[place + 1] - gap, tops - counts[group, place]
    corners = np.array([(left, bottoms), (left, tops), (right, tops), (right, bottoms)])
    fills = np.array(groups.colours)[group]
    bars = PolyCollection(list(corners.transpose(2, 0, 1)), facecolors=fills, linewidths=0)
    axes.add_collection(bars, autolim=False)
    axes.set(
        xlim=(edges[0] - 8 * gap, edges[-1] + 8 * gap), ylim=(0, tops.max(initial=0) * 1.05 or 1)
    )
    _mark(axes, "x", attribute, values)


def _mark(axes: "Axes", side: str, attribute: Attribute, values: Floats) -> None:
    """Put labels or dates, not their codes, along one side."""
    if attribute.is_nominal:
        places = list(map(float, range(len(attribute.labels[:_MOST_LABELS]))))
    elif attribute.type == "date" and np.isfinite(values).any():
        places = [np.nanmin(values), np.nanmax(values)]
    else:
        return
    texts = [shortened(plain_text(attribute, place), 20) for place in places]
    crowded = _crowded(texts) and side == "x"
    tilt = {"rotation": 90} if len(texts) > 12 else {"rotation": 35, "ha": "right"}
    axis = axes.xaxis if side == "x" else axes.yaxis
    axis.set_ticks(places, texts, size=7 if len(texts) <= 20 else 5.5, **(tilt if crowded else {}))
