"""A student's way through a few steps: the question that is open, the help given, the score."""

from collections.abc import Sequence
from dataclasses import dataclass

from playground.explain.blocks import Block
from playground.practice.exercise import AnyExercise
from playground.practice.questions import Outcome, Question, Verdict


@dataclass
class Round:
    steps: Sequence[AnyExercise]
    place: int = 0  # Among the steps
    closed: int = 0  # Of this step's questions
    verdict: Verdict | None = None  # On the last answer
    tries: int = 0  # Wrong ones, at the open question
    hinted: bool = False
    asked: int = 0
    right: int = 0  # At the first try, with no hint

    @property
    def exercise(self) -> AnyExercise:
        return self.steps[self.place]

    @property
    def question(self) -> Question | None:
        """None once the step has been worked."""
        return next(iter(self.exercise.questions[self.closed :]), None)

    @property
    def finished(self) -> bool:
        return self.question is None and self.place + 1 == len(self.steps)

    def record(self, verdict: Verdict) -> None:
        """The second wrong answer brings the hint."""
        if verdict.outcome is Outcome.RIGHT:
            self.right += not self.tries and not self.hinted
            self._close()
        elif verdict.outcome is Outcome.WRONG:
            self.hinted |= self.tries > 0
            self.tries += 1
        self.verdict = verdict

    def help(self) -> None:
        """First the hint, and then the answer."""
        if self.hinted:
            self._close()
        else:
            self.hinted = True

    def next_step(self) -> None:
        self.place, self.closed, self.verdict = self.place + 1, 0, None

    def solutions(self) -> list[Block]:
        """Of this step's closed questions."""
        with self.exercise.written():
            return [question.solution() for question in self.exercise.questions[: self.closed]]

    def _close(self) -> None:
        self.closed, self.asked = self.closed + 1, self.asked + 1
        self.verdict, self.tries, self.hinted = None, 0, False
