"""VotedPerceptron: every perceptron on the way votes (Freund and Schapire, 1998)."""

import numpy as np

from wekalike.classifiers import _online
from wekalike.classifiers.functions.inputs import InputCoding, code_inputs, product
from wekalike.classifiers.functions.kernels import PolyKernel
from wekalike.core import Capabilities, Classifier, Model, option
from wekalike.data import Floats, Header, Instances, Ints, SparseCells
from wekalike.data.magnitudes import refuse_huge
from wekalike.filters.attribute.nominal_to_binary import NominalToBinary
from wekalike.filters.attribute.replace_missing import ReplaceMissingValues
from wekalike.javacompat import Random, exp
from wekalike.monitor import checkpoint

_BLOCK_ROWS = 128


class VotedPerceptronModel(Model):
    """Perceptron k adds the first k `mistakes`, with their `signs`, and has `counts[k]` votes."""

    coding: InputCoding
    kernel: PolyKernel
    mistakes: SparseCells
    signs: Floats
    counts: Ints

    def __post_init__(self) -> None:
        size = self.mistakes.shape[0]
        if self.signs.shape != (size,) or self.counts.shape != (size + 1,):
            raise ValueError("each mistake needs a sign and a count")

    def distribution(self, data: Instances) -> Floats:
        if data.header.num_classes == 1:
            return np.ones((len(data), 1))
        votes = np.full(len(data), self.counts[0] if len(self.signs) else 0, dtype=np.intp)
        counts = self.counts[1:].astype(np.intp)
        cells = self.coding.apply(data).sparse_cells()
        for rows, similar in self.kernel.similarities(self.mistakes, cells):
            _online.add_votes(similar, self.signs, counts, np.zeros(similar.shape[1]), votes[rows])
        second = 1 / (1 + exp(-votes))
        return np.column_stack([1 - second, second])

    def describe(self, header: Header) -> str:
        return f"VotedPerceptron: Number of perceptrons={len(self.signs)}"


class VotedPerceptron(Classifier, name="weka.classifiers.functions.VotedPerceptron"):
    """A kernel perceptron in which each stage of training votes by how long it lasted.

    Missing values are filled and nominal attributes become 0/1 columns. Nothing is scaled.
    """

    capabilities = Capabilities(multiclass=False, min_rows=0)

    num_iterations: int = option("-I", "Passes over the rows.", default=1, min=0, max=10**6)
    exponent: float = option(
        "-E", "The power of the polynomial kernel.", default=1.0, min=0, max=1000
    )
    seed: int = option("-S", "Seed of the shuffle.", default=1)
    max_k: int = option("-M", "Stop at so many mistakes.", default=10000, min=1, max=10**8)

    def build(self, data: Instances) -> VotedPerceptronModel:
        refuse_huge(data, "VotedPerceptron")
        coding, data = code_inputs(data, (ReplaceMissingValues(), NominalToBinary()))
        data = data.take(Random(self.seed).permutation(len(data)))
        cells, signs = data.without_class().sparse_cells(), 2 * data.class_values - 1
        kernel = PolyKernel(exponent=self.exponent, use_lower_order=True)
        with np.errstate(all="ignore"):
            times, end = self._mistakes(kernel, cells, signs)
        rows = times % max(len(data), 1)
        counts = np.diff(times, prepend=0, append=end)
        return VotedPerceptronModel(coding, kernel, cells.take(rows), signs[rows], counts)

    def _mistakes(self, kernel: PolyKernel, cells: SparseCells, signs: Floats) -> tuple[Ints, int]:
        """When each mistake is made and when training ends, counted in rows over all passes."""
        count, times = len(signs), list[int]()
        # A row's score is brought up to date when its block comes round.
        scores, counted = np.zeros(count), dict.fromkeys(range(0, count, _BLOCK_ROWS), 0)
        for epoch in range(self.num_iterations):
            for start in counted:
                checkpoint()
                block = cells.take(np.arange(start, min(start + _BLOCK_ROWS, count)))
                own = scores[start : start + _BLOCK_ROWS]
                news = np.array(times[counted[start] :], dtype=np.intp) % count
                for rows, similar in kernel.similarities(cells.take(news), block):
                    own[rows] = product(signs[None, news], similar, own[rows])[0]
                found = _walk(kernel.all_pairs(block), signs[start:][: len(own)], own)
                times += [epoch * count + start + place for place in found]
                if len(times) >= self.max_k:
                    return np.array(times[: self.max_k]), times[self.max_k - 1] + 1
                counted[start] = len(times)
        return np.array(times, dtype=np.intp), self.num_iterations * count


def _walk(similar: Floats, signs: Floats, scores: Floats) -> list[int]:
    """The mistakes among some rows in turn. Each changes the `scores` of them all."""
    found = []
    for place, sign in enumerate(signs.tolist()):
        if (scores[place] < 0) == (sign > 0):
            found.append(place)
            scores += sign * similar[place]
    return found
