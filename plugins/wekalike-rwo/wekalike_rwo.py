"""Random walk oversampling: H. Zhang and M. Li, Information Fusion 20 (2014)."""

import numpy as np

from wekalike import Capabilities, Instances, Sampler, Seeded, hookimpl, option


class RandomWalkOverSampler(Seeded, Sampler, name="examples.filters.RandomWalkOverSampler"):
    """Add copies of the rarest class's rows, each a small random step away.

    A number moves by the standard error of its class's mean. A label is drawn from the class.
    """

    capabilities = Capabilities(weights=True, oversamples=True)

    copies: int = option("-N", "New rows for each rare row.", default=1, min=1, max=1000)

    def sample(self, data: Instances) -> Instances:
        rare, random = data.take(data.class_codes == data.minority_class()), self.numpy_random()
        new, columns = rare.take(np.tile(np.arange(len(rare)), self.copies)), {}
        for j in data.header.inputs:
            known = rare.column(j)[~np.isnan(rare.column(j))]
            if not data.attributes[j].is_numeric:
                columns[j] = random.choice(rare.column(j), len(new))
            elif len(known):
                step = known.std() / np.sqrt(len(known))
                columns[j] = new.column(j) + random.normal(0, step, len(new))
        return data.append(new.with_columns(columns))


@hookimpl
def wekalike_schemes() -> list[type[Sampler]]:
    return [RandomWalkOverSampler]
