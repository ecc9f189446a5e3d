"""What all schemes that learn from data share."""

from functools import cache
from typing import ClassVar, Self

from wekalike.core.capabilities import Capabilities
from wekalike.core.options import option
from wekalike.core.scheme import Scheme, Seeded
from wekalike.data import Instances, bootstrap
from wekalike.errors import CapabilityError, warn
from wekalike.javacompat import Random
from wekalike.javacompat.arithmetic import COMPILED
from wekalike.monitor import checkpoint


class Learner(Scheme):
    """A scheme that is fitted to data: a classifier, a filter, a clusterer and so on."""

    capabilities: ClassVar[Capabilities] = Capabilities()

    debug: bool = option("-output-debug-info", "Accepted as in Weka; no effect.", default=False)
    do_not_check_capabilities: bool = option(
        "-do-not-check-capabilities",
        "Ignore row weights that the scheme cannot use, and do not refuse them.",
        default=False,
    )

    def supports(self) -> Capabilities:
        """What this scheme handles with its present options and members."""
        return self.capabilities

    def check(self, data: Instances) -> None:
        """Raise `CapabilityError` if the scheme cannot handle the data.

        `-do-not-check-capabilities` waives only the weights: on any other data that it does
        not handle, a scheme would crash or give nonsense.
        """
        checked = data.with_weights(None) if self.do_not_check_capabilities else data
        if fault := self.supports().fault(checked):
            raise CapabilityError(f"{self.short_name()} {fault}.")

    def admit(self, data: Instances) -> Instances:
        """The rows to learn from, once checked."""
        checkpoint()
        warn_if_not_compiled()
        if not isinstance(data, Instances):
            raise TypeError(
                f"Expected Instances, not {type(data).__name__}. Make them with wekalike.read, "
                "wekalike.from_pandas or wekalike.from_numpy."
            )
        if data.header.class_index is not None and not self.capabilities.unlabelled:
            data = data.labelled()
        self.check(data)
        return data

    def needs_resampling(self, data: Instances) -> bool:
        """Whether the data has unequal weights that this scheme cannot take."""
        return not self.supports().weights and not data.has_equal_weights

    def resampled(self, data: Instances, random: Random) -> Instances:
        """The data itself, or a weighted bootstrap of it if this scheme needs one."""
        return bootstrap(data, random) if self.needs_resampling(data) else data

    def reseeded(self, seed: int | Random) -> Self:
        """A copy with this seed, or a generator's next. Unless `Seeded`, it draws none."""
        if not isinstance(self, Seeded):
            return self
        return self.replace(seed=seed.next_seed() if isinstance(seed, Random) else seed)


@cache
def warn_if_not_compiled() -> None:
    """Once in a process."""
    if not COMPILED:
        warn(
            "wekalike was installed without a C compiler, so some schemes are hundreds of times "
            "slower. Install a compiler and Python's header files, then install wekalike again."
        )
