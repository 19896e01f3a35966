"""How well a line that was drawn by hand fits the training points."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from playground.core.arrays import Floats, Mask
from playground.core.functions import Weights
from playground.core.parts import Part
from playground.core.rounding import zeroed


@dataclass(frozen=True, eq=False)
class HandFit:
    w: Floats  # In the units that the learner sees, so that its optimum is comparable
    b: float
    f: Floats
    y: Floats
    wrong: Mask  # For a classifier

    @classmethod
    def of(cls, part: Part, weights: Weights) -> Self:
        """`weights` are on the features, in the data's own units."""
        X, problem = part.X[part.rows], part.learner.problem
        f = zeroed(X @ weights.w + weights.b, np.abs(X) @ np.abs(weights.w) + abs(weights.b))
        w = part.document.on_inputs(weights.w)
        assert w is not None
        b = weights.b + float(w @ problem.scaling.shift)
        wrong = part.learner.settings.mistakes(problem.y, f)
        return cls(w * problem.scaling.scale, b, f, problem.y, wrong)

    @property
    def norm(self) -> float:
        return float(np.linalg.norm(self.w))

    @property
    def margins(self) -> Floats:
        """Each point's functional margin y·f."""
        return self.y * self.f

    @property
    def mistakes(self) -> int:
        return int(np.count_nonzero(self.wrong))
