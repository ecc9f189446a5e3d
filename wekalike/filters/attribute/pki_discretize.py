"""PKIDiscretize: bins whose number and size both grow with the data."""

import math

from wekalike.core import option
from wekalike.filters.attribute.discretize import Discretize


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

    def bins_for(self, weight: float) -> int:
        return max(int(math.sqrt(max(weight, 0))), 1)
