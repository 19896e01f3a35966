"""When an SVM's run stops, and the evidence."""

from playground.core.outcome import UNRESOLVED, Status, Stop
from playground.core.stopping import LARGEST_OUTPUT, StopRule
from playground.core.work import Work
from playground.models.regression.descent import FitState
from playground.models.svm.hinge import HingeDescent
from playground.models.svm.learners import Svm
from playground.models.svm.smo import SvmState
from playground.models.svm.solver.exact import is_sound
from playground.models.svm.solver.separability import find_overlap


class SvmStopRule(StopRule[Svm, SvmState]):
    def before_start(self) -> Work[Stop | None]:
        """A soft margin always has an answer. A hard one has none if the classes overlap."""
        if not self.learner.settings.hard_margin:
            return None
        overlap = yield from find_overlap(self.learner.problem, self.learner.kernel)
        return None if overlap is None else Stop(Status.INSEPARABLE, overlap)

    def judge(self, state: SvmState, after: SvmState | None) -> Work[Stop | None]:
        yield from ()
        settings, dual = self.learner.settings, self.learner.dual
        if after is not None:
            return Stop(Status.STEP_LIMIT) if state.t >= settings.max_steps else None
        if settings.takes_steps:
            arrived = dual.conflict(state)[0].size <= settings.tolerance and is_sound(dual, state)
        else:
            arrived = state.t > 0
        return Stop(Status.CONVERGED) if arrived else UNRESOLVED


class HingeStopRule(StopRule[HingeDescent, FitState]):
    """At a corner the slope is never 0, so the loss itself is held against the least possible."""

    def judge(self, state: FitState, after: FitState | None) -> Work[Stop | None]:
        yield from ()
        assert after is not None
        learner, least = self.learner, self.learner.least
        if least is not None and learner.objective(state) <= least * (
            1 + learner.settings.precision
        ):
            return Stop(Status.CONVERGED)
        if not max(abs(after.f).max(), abs(after.w).max()) < LARGEST_OUTPUT:
            return Stop(Status.DIVERGED) if after.rate > 2 else UNRESOLVED
        return Stop(Status.STEP_LIMIT) if state.t >= learner.settings.max_steps else None
