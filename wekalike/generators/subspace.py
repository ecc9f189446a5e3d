"""SubspaceCluster: clusters that each have values in only some attributes."""

import math

import numpy as np

from wekalike.core import Scheme, option
from wekalike.core.words import join_options, split_options
from wekalike.data import Attribute, Floats, select_range
from wekalike.errors import OptionError, first_few
from wekalike.filters.ranges import range_option
from wekalike.generators.base import MOST_ATTRIBUTES, Generated, drawn_from, each_row, number_text
from wekalike.generators.clusters import RULE, ClusterGenerator, sizes_option
from wekalike.javacompat import Random, java_double, parse_double, round_to
from wekalike.javacompat.arithmetic import gaussians

_MOST_LABELS = 1_000_000


def _pairs(text: str) -> str:
    values = [parse_double(word) for word in text.split(",")]
    if len(values) % 2 or not all(abs(value) < 1e150 for value in values):
        raise ValueError(f"must be pairs of numbers below 1e150, such as 0,1,5,9, not {text!r}")
    return ",".join(map(number_text, values))


class SubspaceClusterDefinition(Scheme):
    """One cluster: the words of a `-C`."""

    uniform: str = range_option("-A", default="", always=False)
    grid: str = range_option("-U", default="", always=False)
    normal: str = range_option("-G", default="", always=False)
    values: str = option("-D", "A pair for each attribute.", default="1,10", convert=_pairs)
    sizes: str = sizes_option()
    whole: bool = option("-I", "Whole numbers only.", default=False)

    @classmethod
    def read(cls, text: str) -> "SubspaceClusterDefinition":
        words = [word for word in split_options(text) if not word.endswith(cls.__name__)]
        cluster = cls.from_args(words)
        ranges = list(filter(None, (cluster.uniform, cluster.grid, cluster.normal)))
        if len(ranges) > 1:
            raise OptionError(f'SubspaceCluster: "{text}" may have only one of -A, -U and -G.')
        return cluster if ranges else cluster.replace(uniform="1")

    def pairs(self, width: int) -> dict[int, tuple[float, float]]:
        """The two numbers of each of the cluster's attributes, by rising index."""
        listed = self.uniform or self.grid or self.normal
        columns = sorted(set(select_range(listed, [""] * width)))
        values = [parse_double(word) for word in self.values.split(",")]
        if len(values) != 2 * len(columns):
            raise OptionError(
                f"SubspaceCluster: the attributes {listed} need {2 * len(columns)} numbers "
                f"after -D, not {len(values)}."
            )
        return dict(zip(columns, zip(values[::2], values[1::2], strict=True), strict=True))

    def rows(self, size: int, attributes: list[Attribute], random: Random) -> Floats:
        pairs = self.pairs(width := len(attributes))
        first, second = np.transpose(list(pairs.values()))
        shape, rows = (size, len(pairs)), np.full((size, width), np.nan)
        if self.normal:
            values = gaussians(random, size * len(pairs)).reshape(shape) * second + first
        elif self.grid:
            values = (_whole_grid if self.whole else _grid)(size, first, second)
        elif any(attributes[j].is_nominal for j in pairs):
            values = np.empty(shape)
            for row in each_row(values):
                row[:] = [_uniform(attributes[j], *pair, random) for j, pair in pairs.items()]
        else:
            values = random.doubles(size * len(pairs)).reshape(shape) * (second - first) + first
        rows[:, list(pairs)] = round_to(values, 0) if self.whole else values
        return rows

    def description(self, size: int, width: int) -> list[str]:
        form = "Mean: {} StdDev: {}" if self.normal else "Range: {} - {}"
        kind = "Gaussian" if self.normal else "Total Random" if self.grid else "Uniform Random"
        lines = [kind + " / INTEGER" * self.whole, RULE]
        for j, pair in self.pairs(width).items():
            lines.append(f"Attribute: {j} {form.format(*map(java_double, pair))}")
        lines += ["", f"Number of Instances:            {self.sizes}"]
        return [*lines, f"Generated Number of Instances:  {size}", ""]


def _uniform(attribute: Attribute, low: float, high: float, random: Random) -> float:
    if attribute.is_nominal:
        return low + random.next_int(int(high - low) + 1)
    return random.next_double() * (high - low) + low


def _places(numbers: Floats, sides: list[int]) -> Floats:
    """The digits of each number, lowest first, with a base for each digit."""
    columns = []
    for side in sides:
        numbers, place = np.divmod(numbers, side)
        columns.append(place)
    return np.column_stack(columns)


def _grid(size: int, low: Floats, high: Floats) -> Floats:
    side = max(round(size ** (1 / len(low))), 1)
    places = _places(np.arange(size, dtype=float), [side] * len(low))
    # As in Weka, a grid of one point has no place.
    return places * ((high - low) / (side - 1 or np.nan)) + low


def _whole_grid(size: int, low: Floats, high: Floats) -> Floats:
    """Each point equally often, and the first ones once more."""
    sides = [max(int(side), 1) for side in np.floor(high) - np.ceil(low) + 1]
    points = min(math.prod(sides), max(size, 1))
    repeats = size // points + (np.arange(points) < size % points)
    return _places(np.arange(points, dtype=float).repeat(repeats), sides) + np.ceil(low)


def _tidied(text: str) -> str:
    return join_options(SubspaceClusterDefinition.read(text).to_args())


class SubspaceCluster(ClusterGenerator, name="weka.datagenerators.clusterers.SubspaceCluster"):
    """Clusters that each lie in some of the attributes, and are missing in the others.

    A cluster names its attributes with -A (uniform), -U (on a grid) or -G (normal). -D lists two
    numbers for each: the ends, or the mean and the deviation. -N is the range of the number of
    rows, and -I asks for whole numbers. For example: -a 2 -C "-G 1-2 -D 0,1,5,2 -N 20..30".
    """

    num_attributes: int = option(
        "-a", "The number of attributes.", default=1, min=1, max=MOST_ATTRIBUTES
    )
    boolean_cols: str = range_option(
        "-b", "Attributes that are true or false", default="", always=False
    )
    nominal_cols: str = range_option("-m", "Nominal attributes", default="", always=False)
    cluster_definitions: tuple[str, ...] = option(
        "-C", "A cluster, in quotes.", default=("-A 1 -D 1,10 -N 1..50",), convert=_tidied
    )

    def build(self, random: Random) -> Generated:
        width = self.num_attributes
        clusters = [SubspaceClusterDefinition.read(text) for text in self.cluster_definitions]
        attributes = self._attributes(clusters)
        sizes = [int(drawn_from(cluster.sizes, random)) for cluster in clusters]
        self.check_size(sum(sizes), width)
        blocks, lines = [], []
        for number, (cluster, size) in enumerate(zip(clusters, sizes, strict=True)):
            blocks.append(cluster.rows(size, attributes, random))
            title, *more = cluster.description(size, width)
            lines += [f"Cluster: c{number}   {title}", *more]
        lines += [RULE, f"Total Number of Instances: {sum(sizes)}"]
        lines += [f"{'':27}in {len(clusters)} Cluster(s)", ""]
        return Generated(self.joined(attributes, blocks), lines)

    def _attributes(self, clusters: list[SubspaceClusterDefinition]) -> list[Attribute]:
        blank = [""] * self.num_attributes
        booleans = set(select_range(self.boolean_cols, blank))
        coded = booleans | set(select_range(self.nominal_cols, blank))
        highest: dict[int, float] = {}
        for cluster in clusters:
            for j, pair in cluster.pairs(len(blank)).items():
                _check_pair(cluster, j, pair, 1 if j in booleans else _MOST_LABELS * (j in coded))
                highest[j] = max(highest.get(j, 0), pair[1])
        if unused := [str(j + 1) for j in range(len(blank)) if j not in highest]:
            raise OptionError(
                f"SubspaceCluster: no cluster has the attribute(s) {first_few(unused, 5)}. "
                'Lower -a, or add a cluster, as in: -C "-A 1-2 -D 0,1,0,1"'
            )
        attributes = [Attribute(f"X{j}") for j in range(len(blank))]
        for j in coded - booleans:
            labels = (f"value-{label}" for label in range(int(highest[j]) + 1))
            attributes[j] = Attribute.nominal(f"N{j}", labels)
        for j in booleans:
            attributes[j] = Attribute.nominal(f"B{j}", ("false", "true"))
        return attributes


def _check_pair(
    cluster: SubspaceClusterDefinition, column: int, pair: tuple[float, float], last_label: int
) -> None:
    """`last_label` is the highest code that the attribute may have, or 0 if it is numeric."""
    (low, high), subject = pair, f"SubspaceCluster: attribute {column + 1}"
    if last_label and (cluster.normal or not cluster.whole):
        raise OptionError(f"{subject} has labels, so its clusters need -I, and -A or -U.")
    if last_label and not (
        0 <= low <= high <= last_label and low.is_integer() and high.is_integer()
    ):
        raise OptionError(
            f"{subject} needs rising whole numbers from 0 to {last_label} after -D, "
            f"not {number_text(low)},{number_text(high)}."
        )
