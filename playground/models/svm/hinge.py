"""The linear SVM by subgradient descent, with no α at all.

    minimise    P = ½‖w‖² + C·Σ max(0, 1 − yᵢ·f(xᵢ))
    slope       ∂P/∂w = w − C·Σ yᵢ·xᵢ      ∂P/∂b = −C·Σ yᵢ,   over the points with y·f < 1
    step        w ← w − η·∂P/∂w      b ← b − η·∂P/∂b

This is regression's descent (regression/descent.py) on the hinge loss. That loss has a corner at
y·f = 1, where any slope between its two sides will do: a subgradient. Steps of one size would hop
across the corners for ever, so the automatic rate decays.
"""

from functools import cached_property

import numpy as np

from playground.core.arrays import Floats
from playground.core.learner import Problem
from playground.core.rounding import ROUNDING
from playground.core.work import Job, Work, finish
from playground.models.regression.descent import GradientDescent, Loss
from playground.models.regression.settings import FitSettings
from playground.models.svm.learners import ExactSvm
from playground.models.svm.settings import SvmSettings


class HingeLoss(Loss):
    """ℓ = max(0, 1 − y·f)"""

    curvature = 1.0  # It has none, but falls by 1 over a margin of 1. That sets the first rate.

    def total(self, f: Floats, y: Floats) -> float:
        return float(np.maximum(1 - y * f, 0).sum())

    def slopes(self, f: Floats, y: Floats) -> Floats:
        return np.where(y * f < 1 - ROUNDING, -y, 0.0)


class AsDescent(FitSettings):
    """P in descent's terms: it is (Σ ℓ + ridge·‖w‖² / 2) / ridge, with ridge = 1/C."""

    def __init__(self, svm: SvmSettings) -> None:
        self.svm, self.max_steps = svm, svm.max_steps
        self.rate, self.ridge, self.start = svm.rate, 1 / svm.C, None

    def divisor(self, points: int) -> float:
        return self.ridge

    @property
    def precision(self) -> float:
        return self.svm.gap


class HingeDescent(GradientDescent):
    settings: AsDescent
    loss = HingeLoss()
    has_margins = True

    def __init__(self, problem: Problem, settings: SvmSettings) -> None:
        super().__init__(problem, AsDescent(settings))

    def rate(self, t: int) -> float:
        """In time it falls as 2/t, which suits ½‖w‖². A small C moves b slowly, and gets longer."""
        eta, C = self.rate_limit, self.settings.svm.C
        return self.settings.rate or eta / (1 + t * eta * min(C, 1) / 2)

    @property
    def least(self) -> float | None:
        """The least possible P, by the exact solver. None if that finds no answer."""
        return finish(self._solving.wait())

    @cached_property
    def _solving(self) -> Job[float | None]:
        return Job(self._solve())

    def _solve(self) -> Work[float | None]:
        exact = ExactSvm(self.problem, self.settings.svm.exact)
        yield from exact.prepare()
        answer = exact.step(exact.start())
        return None if answer is None else exact.objective(answer)

    def prepare(self) -> Work[None]:
        yield from self._solving.wait()
        yield from super().prepare()
