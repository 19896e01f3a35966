"""Every state of one learner's run, kept as checkpoints and replayed in between."""

from array import array
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Generic

import numpy as np

from playground.core.arrays import Ints
from playground.core.learner import Answer, Learner, S
from playground.core.outcome import REFUTED, Status, Stop
from playground.core.stopping import StopRule
from playground.core.work import Job, Work

MOST_CHECKPOINTS = 1024

Check = Callable[[Answer], Work[bool]]


class Timeline(Generic[S]):
    def __init__(
        self,
        rule: StopRule[Learner[S], S],
        picks: Mapping[int, tuple[int, ...]],
        check: Check | None,
        appraised: bool = True,
    ) -> None:
        """`picks` maps a step's number to the ids of the points chosen for it by hand."""
        self.learner = learner = rule.learner
        self.picks = dict(picks)  # Cut short at the first that does not apply
        self.last = learner.start()
        self.stop: Stop | None = None
        self.checkpoints = {0: self.last}
        self._first_points = array("i")
        self._before_last: S | None = None
        self._visited: tuple[S | None, S] = (None, self.last)

        size = sum(value.nbytes for value in vars(self.last).values() if hasattr(value, "nbytes"))
        self._capacity = min(max(learner.problem.memory // max(size, 1), 16), MOST_CHECKPOINTS)
        self._stride = 1
        self.rule, self._check, self._appraised = rule, check, appraised

    @cached_property
    def _training(self) -> Job[Stop]:
        return Job(self._train(self.rule, self._appraised))

    def advance(self) -> None:
        """Work a little on the step after the last."""
        with np.errstate(over="ignore", invalid="ignore"):  # The stop rule judges an overflow.
            if self._training.advance():
                self.stop = self._training.result

    def _train(self, rule: StopRule[Learner[S], S], appraised: bool) -> Work[Stop]:
        stop = yield from rule.before_start()
        if stop is None:
            yield from self.learner.prepare()
        while stop is None:
            after = self.learner.step(self.last)
            stop = yield from rule.judge(self.last, after)
            if stop is None:
                assert after is not None
                self._before_last, self.last = self.last, self._picked(self.last) or after
                self._first_points.extend(self.last.points[:1])
                self._keep(self.last)
                yield
        self._drop_picks(self.last.t + 1)
        if appraised:
            stop = yield from rule.appraise(stop)
        return (yield from self._checked(stop))

    def _checked(self, stop: Stop) -> Work[Stop]:
        """A learner does not certify itself: its claim to the answer stands only if it checks."""
        if self._check is None or stop.status not in (Status.CONVERGED, Status.UNDETERMINED):
            return stop
        answer = Answer(self.learner.function(self.last), self.learner.alphas(self.last))
        return stop if (yield from self._check(answer)) else REFUTED

    def seek(self, t: int) -> Work[tuple[S | None, S]]:
        """The states before and after step t, which must have been reached."""
        if t == self.last.t:
            return self._before_last, self.last
        if t == 0:
            return None, self.checkpoints[0]
        before, state = self._visited
        nearest = self.checkpoints.get(t - 1) or self.checkpoints[(t - 1) - (t - 1) % self._stride]
        if not nearest.t <= state.t <= t:
            state = nearest
        while state.t < t:
            before, state = state, self.after(state)
            yield
        self._visited = before, state
        return before, state

    def after(self, state: S) -> S:
        """Replay the next step, which must have been reached."""
        after = self._picked(state) or self.learner.step(state)
        assert after is not None
        return after

    def updates(self, t: int) -> Ints:
        """How often each point came first in the steps up to t."""
        return np.bincount(
            np.array(self._first_points[:t], np.intp), minlength=len(self.learner.problem.y)
        )

    def _picked(self, state: S) -> S | None:
        ids = self.picks.get(state.t + 1)
        if ids is None:
            return None
        known = self.learner.problem.ids
        points = tuple(int(k) for point in ids for k in np.flatnonzero(known == point))
        fits = len(points) == len(ids) == self.learner.picks
        result = self.learner.step_with(state, points) if fits else None
        if result is None:
            self._drop_picks(state.t + 1)
        return result

    def _drop_picks(self, first: int) -> None:
        self.picks = {t: ids for t, ids in self.picks.items() if t < first}

    def _keep(self, state: S) -> None:
        """Keep all the opening steps, where most happens, and then ever fewer."""
        opening = self._capacity // 3
        if state.t <= opening or state.t % self._stride == 0:
            self.checkpoints[state.t] = state
        if len(self.checkpoints) > self._capacity:
            self._stride *= 2
            self.checkpoints = {
                t: kept
                for t, kept in self.checkpoints.items()
                if t <= opening or t % self._stride == 0
            }
