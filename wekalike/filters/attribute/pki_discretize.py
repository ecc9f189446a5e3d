"""PKIDiscretize: bins whose number and size both grow with the data."""

import math

import numpy as np

from wekalike.core import option
from wekalike.data import Floats, Instances
from wekalike.filters.attribute.discretize import Discretize
from wekalike.javacompat import ordered_sum


class PKIDiscretize(Discretize, name="weka.filters.unsupervised.attribute.PKIDiscretize"):
    """Cut numeric attributes into about √n bins of equal frequency, n being the known values.

    This is the proportional k-interval discretisation of Yang and Webb (2001), for naive Bayes.
    """

    bins: int = option("-B", "Accepted; as in Weka, it becomes 0.", default=0, convert=lambda _: 0)
    use_equal_frequency: bool = option("-F", "Always on.", default=False)
    find_num_bins: bool = option("-O", "Accepted as in Weka; no effect.", default=False)

    def validate(self) -> None:
        object.__setattr__(self, "use_equal_frequency", True)
        object.__setattr__(self, "find_num_bins", False)

    def cuts(self, data: Instances, column: int) -> Floats:
        weight = ordered_sum(data.weights[~np.isnan(data.column(column))])
        return Discretize(
            bins=max(int(math.sqrt(max(weight, 0))), 1),
            use_equal_frequency=True,
            desired_weight_of_instances_per_interval=self.desired_weight_of_instances_per_interval,
        ).cuts(data, column)
