"""Points on a curve y = f(x), for regression."""

import numpy as np

from wekalike.core import option
from wekalike.data import Attribute, Floats, Header, Instances
from wekalike.filters.expressions.evaluation import numbers
from wekalike.filters.expressions.syntax import expression_option
from wekalike.generators.base import Generated, RowGenerator, ends, span_option, with_rounded_span
from wekalike.javacompat import Random
from wekalike.javacompat.arithmetic import NEAR, gaussians


class MexicanHat(RowGenerator, name="weka.datagenerators.classifiers.regression.MexicanHat"):
    """Points on the curve y = sin|x| / |x|, with normal noise if it is asked for."""

    flag_order = (*RowGenerator.flag_order, "-A", "-R", "-N", "-V")

    amplitude: float = option("-A", "Multiplies the curve and the noise.", default=1.0)
    range: str = span_option("-R", "The range of x.", "-10..10")
    noise_rate: float = option("-N", "Multiplies the noise.", default=0.0)
    noise_variance: float = option("-V", "Multiplies the noise too; no root is taken.", default=1.0)

    def shown_args(self) -> list[str]:
        return with_rounded_span(self.to_args(), "-R")

    def curve(self, x: Floats) -> Floats:
        return np.where(abs(x) < NEAR, self.amplitude, self.amplitude * np.sin(abs(x)) / abs(x))

    def build(self, random: Random) -> Generated:
        count, (low, high) = self.num_examples, ends(self.range)
        self.check_size(count, 2)
        x = random.doubles(count) * (high - low) + low
        draws = gaussians(Random(self.seed), count)
        with np.errstate(all="ignore"):
            y = self.curve(x) + self.amplitude * draws * self.noise_rate * self.noise_variance
        return Generated(self.table([Attribute("x"), Attribute("y")], np.column_stack([x, y])))


class Expression(MexicanHat, name="weka.datagenerators.classifiers.regression.Expression"):
    """Points on any curve, with normal noise if it is asked for."""

    amplitude: float = option("-A", "Multiplies the noise, but not the curve.", default=1.0)
    expression: str = expression_option(
        "The formula of y, with a1 for x.", "sin(abs(a1)) / abs(a1)"
    )

    def curve(self, x: Floats) -> Floats:
        return numbers(self.expression, Instances(Header("", (Attribute("x"),)), x[:, None]))
