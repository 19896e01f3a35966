"""Weights, points and labels as the student's own course writes them."""

from dataclasses import dataclass

import numpy as np

from playground.core.arrays import Floats
from playground.core.settings import ModelSettings
from playground.explain.expressions import Expr
from playground.explain.working import dot


@dataclass(frozen=True)
class Notation:
    settings: ModelSettings

    @property
    def b_apart(self) -> bool:
        """Whether there is a b to write. There may be none, or it may be w₀."""
        return self.settings.has_bias and not self.settings.bias_is_weight

    @property
    def model(self) -> str:
        return "w·x + b" if self.b_apart else "w·x"

    def w(self, w: Floats, b: float) -> Floats:
        return np.append(b, w) if self.settings.bias_is_weight else w

    def x(self, x: Floats) -> Floats:
        """Of one point, or of a row for each."""
        return np.insert(x, 0, 1.0, axis=-1) if self.settings.bias_is_weight else x

    def y(self, y: float) -> float:
        return float(y > 0) if self.settings.binary_labels else y

    def weights(self, w: Floats, b: float) -> list[tuple[str, Floats | float]]:
        """By name, for `given`."""
        return [("w", self.w(w, b)), *[("b", b)] * self.b_apart]

    def f(self, w: Floats, b: float, x: Floats) -> Expr:
        product = dot(self.w(w, b), self.x(x))
        return product + b if self.b_apart else product
