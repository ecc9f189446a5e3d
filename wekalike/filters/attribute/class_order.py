"""ClassOrder: the class's labels in another order."""

from dataclasses import replace

from wekalike.core import Capabilities, Filter, option
from wekalike.data import Instances
from wekalike.filters.attribute.labels import Relabel, relabelled
from wekalike.javacompat import Random, weka_argsort


class ClassOrder(Filter, name="weka.filters.supervised.attribute.ClassOrder"):
    """Declare the class's labels in the order of their frequency, or in a random one."""

    capabilities = Capabilities.everything(no_class=False, numeric_class=False)

    seed: int = option("-R", "Seed of the shuffle, which also settles ties.", default=1)
    class_order: str = option(
        "-C",
        "The order.",
        default="ascending",
        choices={"0": "ascending", "1": "descending", "2": "random"},
    )

    def build(self, data: Instances) -> tuple[Relabel, Instances]:
        old = replace(data.header.class_attribute, weight=1.0)
        order = Random(self.seed).permutation(len(old.labels))
        if self.class_order != "random":
            order = order[weka_argsort(data.class_weights()[order])]
        if self.class_order == "descending":
            order = order[::-1]
        labels = [old.labels[code] for code in order]
        transform = Relabel.of({data.header.class_column: relabelled(old, labels)})
        return transform, transform.apply(data)
