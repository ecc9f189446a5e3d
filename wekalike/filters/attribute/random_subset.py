"""RandomSubset: some of the attributes, chosen at random."""

from wekalike.core import Seeded, option
from wekalike.data import Instances, data_random
from wekalike.errors import warn
from wekalike.filters.attribute.remove import ColumnChooser
from wekalike.filters.instance.resample import shuffled_end
from wekalike.javacompat import Random, java_round


class RandomSubset(Seeded, ColumnChooser, name="weka.filters.unsupervised.attribute.RandomSubset"):
    """Keep a random choice of the attributes, in their order, and the class."""

    num_attributes: float = option(
        "-N", "How many to keep; below 1, the share of them.", default=0.5, min=0
    )
    invert_selection: bool = option("-V", "Remove the chosen attributes.", default=False)

    def kept(self, data: Instances) -> list[int]:
        inputs = data.header.inputs
        count, random = self._count(len(inputs)), data_random(data, self.seed)
        if count <= int(0.2 * len(inputs)):
            picked = set(shuffled_end(list(inputs), count, random)[len(inputs) - count :])
        else:
            picked = {inputs[place] for place in _in_one_pass(count, len(inputs), random)}
        dropped = picked if self.invert_selection else set(inputs) - picked
        return [j for j in range(len(data.attributes)) if j not in dropped]

    def _count(self, inputs: int) -> int:
        if self.num_attributes < 1:
            return java_round(inputs * self.num_attributes)
        if self.num_attributes < inputs:
            return int(self.num_attributes)
        warn(f"As in Weka, RandomSubset chooses no attribute unless -N is below {inputs}.")
        return 0


def _in_one_pass(count: int, total: int, random: Random) -> list[int]:
    """Vitter's (1984) method A: draw how many places to skip before each pick."""
    places, place = [], 0
    for wanted in range(count, 1, -1):
        draw, chance = 1 - random.next_double(), (total - place - wanted) / (total - place)
        while draw < chance:
            place += 1
            chance = chance * (total - place - wanted) / (total - place)
        places.append(place)
        place += 1
    return [*places, place + int((total - place) * random.next_double())]
