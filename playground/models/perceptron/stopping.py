"""When the perceptron stops, the evidence, and the check of its answer."""

from dataclasses import dataclass

import numpy as np

from playground.core.arrays import Floats, Ints
from playground.core.frame import Moment
from playground.core.gram import FeatureGram, explicit_features, has_few_features
from playground.core.kernels import Kernel
from playground.core.learner import Answer, Problem
from playground.core.outcome import Evidence, Status, StepBound, Stop
from playground.core.stopping import StopRule
from playground.core.work import Work
from playground.i18n import phrase
from playground.models.perceptron.dual import DualPerceptron
from playground.models.perceptron.mistakes import MistakeState
from playground.models.perceptron.perceptron import Best, Perceptron, PerceptronState
from playground.models.perceptron.records import Records
from playground.models.perceptron.settings import PerceptronSettings
from playground.models.svm.smo import DualProblem, SvmState
from playground.models.svm.solver.exact import solve
from playground.models.svm.solver.separability import find_overlap

WANDERING = 1_000  # The automatic step limit once the classes are proved inseparable
WANDERING_PER_FEATURE = 5  # Among many features, even an easy run is longer than that.
DEAREST_BOUND = 1e9  # Points × features²: beyond this, the bound costs far more than the run.


@dataclass(frozen=True)
class Novikoff(Evidence):
    """Over the vectors (x, 1), or x with no b: the longest, and the widest margin through 0."""

    radius: float
    margin: float
    normal: tuple[float, ...] = ()  # Of unit length, and of the boundary that has that margin

    @property
    def bound(self) -> float:
        return (self.radius / self.margin) ** 2

    def figures(self) -> dict[str, float]:
        return {"mistake_bound": self.bound}

    def step_bound(self) -> StepBound:
        return StepBound(phrase("Novikoff's bound"), self.bound)


@dataclass(frozen=True, eq=False)
class Cancellation(Evidence):
    """Proof that no boundary through the origin will do: a weighted mean of some y·x is 0.

    Whatever w is, the same mean of their y·w·x is then 0 too, so they cannot all be positive.
    """

    points: Ints
    shares: Floats


class MistakeStopRule(StopRule[Perceptron | DualPerceptron, MistakeState]):
    def __init__(self, learner: Perceptron | DualPerceptron) -> None:
        super().__init__(learner)
        self.records = Records()
        automatic = max(WANDERING, WANDERING_PER_FEATURE * learner.problem.d)
        self._first_limit = learner.settings.max_steps or automatic  # Where a proof is tried

    def judge(self, state: MistakeState, after: MistakeState | None) -> Work[Stop | None]:
        if after is None:
            self.records.waiting.clear()
            return Stop(Status.CONVERGED)
        if isinstance(state, PerceptronState) and state.pocket is None:
            self.records.waiting.append(state)
        stop = None if state.t < self._first_limit else (yield from self._at_limit(state))
        if stop or self.records.is_full:
            yield from self.records.count()
        return stop

    def _at_limit(self, state: MistakeState) -> Work[Stop | None]:
        problem, kernel, settings = self.learner.problem, self.learner.kernel, self.learner.settings
        if state.t == self._first_limit:
            proof: Evidence | None = yield from find_overlap(problem, kernel)
            if proof is None and not settings.bias:
                proof = yield from find_cancellation(problem, kernel, settings.tie)
            if proof is not None:
                return Stop(Status.INSEPARABLE, proof)
        return Stop(Status.STEP_LIMIT) if state.t >= settings.step_limit else None

    def appraise(self, stop: Stop) -> Work[Stop]:
        if stop.evidence is not None:
            return stop
        problem, kernel, settings = self.learner.problem, self.learner.kernel, self.learner.settings
        return Stop(stop.status, (yield from novikoff(problem, kernel, settings.bias)))


def best_so_far(moment: Moment) -> Best | None:
    """A pocket always knows it. Otherwise it is known once the run has ended unconverged."""
    state, rule = moment.state, moment.part.timeline.rule
    if not isinstance(state, PerceptronState) or not isinstance(rule, MistakeStopRule):
        return None
    return state.pocket or rule.records.best_by(state.t)


def find_cancellation(problem: Problem, kernel: Kernel, tie: int) -> Work[Cancellation | None]:
    """The vectors y·x have a mean of 0 if their hull overlaps its own mirror image."""
    if kernel.coef0 or not has_few_features(kernel, problem.X.shape[1]):
        return None  # A kernel's constant does the work of b.
    signed, n = explicit_features(problem.X, kernel) * problem.y[:, None], len(problem.y)
    X, y = np.vstack([signed, -signed]), np.repeat([1.0, -1.0], n)
    overlap = yield from find_overlap(problem.with_points(X, y), Kernel())
    if overlap is None:
        return None
    points, places = np.unique(overlap.points % n, return_inverse=True)
    if (problem.y[points] == tie).all():  # With f = 0 these would all be right.
        return None
    return Cancellation(points, np.asarray(np.bincount(places, overlap.shares) / 2, float))


def novikoff(problem: Problem, kernel: Kernel, bias: bool = True) -> Work[Novikoff | None]:
    """R and γ of the bound (R/γ)² on the perceptron's updates, for features that can be listed."""
    if not has_few_features(kernel, problem.X.shape[1]):
        return None
    features = explicit_features(problem.X, kernel)
    if features.size * min(features.shape) > DEAREST_BOUND:
        return None
    constant = np.sqrt(bias + kernel.coef0**kernel.degree)  # The bias's 1, and the kernel's own
    signed = np.column_stack([features, np.full(len(features), constant)]) * problem.y[:, None]
    # The widest margin between these vectors and their mirror images passes through the origin.
    labels = np.repeat([1.0, -1.0], len(signed))
    dual = DualProblem(FeatureGram.centred(np.vstack([signed, -signed])), labels, np.inf)
    result = yield from solve(dual, dual.start())
    if not isinstance(result, SvmState):
        return None
    normal = result.w / np.linalg.norm(result.w)
    radius, margin = float(np.linalg.norm(signed, axis=1).max()), float((signed @ normal).min())
    return Novikoff(radius, margin, tuple(normal.tolist())) if margin > 0 else None


def makes_no_mistake(problem: Problem, settings: PerceptronSettings, answer: Answer) -> Work[bool]:
    """y·f(x) > 0 at every point, or f(x) = 0 where that votes for the point's own class."""
    f = yield from answer.function.values(problem.raw)
    # In bulk, a kernel's sum is only good to 1e-15. A smaller f is worked out again on its own.
    for i in np.flatnonzero(~(problem.y * f > 0)):
        if not problem.y[i] * (answer.function(problem.raw[i : i + 1])[0] or settings.tie) > 0:
            return False
        yield
    return settings.bias or answer.function.b == 0
