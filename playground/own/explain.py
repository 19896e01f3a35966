"""What is said of a student's learner: where it parts from the rule, and what goes wrong."""

from collections.abc import Iterator

import numpy as np

from playground.core.declarations import declared
from playground.core.learner import State
from playground.core.outcome import Status, Stop
from playground.explain.blocks import Block, Heading, Remark, Sentence, Verbatim
from playground.explain.classifier import ClassifierNarrator
from playground.explain.narrator import Narrator
from playground.explain.numbers import number, vector
from playground.explain.regressor import RegressorNarrator
from playground.i18n import tr
from playground.own import harness
from playground.own.harness import Failure, Fault
from playground.own.learner import Difference, OwnLearner, unlike


class OwnNarrator(Narrator[OwnLearner, State]):
    def opening(self) -> list[Block]:
        text = tr("Each step is one yield of fit in “{name}”.", name=self.learner.code.path.name)
        return [Sentence(text), *self._verdict(), *self.standing()]

    def step(self) -> list[Block]:
        return [*self._verdict(), Heading(self.progress()), *self.answer()]

    def last_step(self) -> None:
        return None

    def answer(self) -> list[Block]:
        steps = range(self.state.t, self.state.t + (2 if self.moment.stop else 1))
        return [*self.standing(), *self._printed(*steps)]

    def stop(self, stop: Stop) -> list[Block]:
        words = {
            Status.CONVERGED: tr("Your code has stopped, and its answer is right."),
            Status.ENDED: tr("Your code has stopped short of the answer."),
            Status.STEP_LIMIT: tr("Your code would go on, but the run has reached its limit."),
            Status.INSEPARABLE: tr("Your code would go on: no line separates these classes."),
            Status.DIVERGED: tr("The next step would make f too large to work with."),
        }.get(stop.status)
        why: list[Block] = [Sentence(words)] if words else []
        return [*why, *self._verdict(), *([] if self.state.t else self._printed(1))]

    def _verdict(self) -> list[Block]:
        """It is on show at every step, so that saving the file always shows what has changed."""
        learner, blocks = self.learner, self.failure()
        if learner.difference:
            return [*blocks, Sentence(self._parting(learner.difference)), *self._clues()]
        if blocks or not learner.compared:
            return [*blocks]
        return [Sentence(tr("Every step is the same as the built-in learner's."))]

    def _clues(self) -> Iterator[Block]:
        """What the rule saw at the step where the two part."""
        learner, settings = self.learner, self.learner.settings
        if (parting := learner.difference) and parting.point is not None:
            f = learner.outputs(State(parting.t - 1, ()))[parting.point]
            text = tr(
                "There the rule uses point {point}, whose f is {f}.",
                point=self.name(parting.point),
                f=number(f),
            )
            yield Remark(text)
        conventions = (name for name, own in declared(type(settings)).items() if own.convention)
        if any(getattr(settings, n) != getattr(learner.built_in.defaults, n) for n in conventions):
            yield Remark(
                tr("The rule follows the Conventions that you set. The templates use the defaults.")
            )

    def failure(self) -> list[Sentence]:
        failure, code = self.learner.transcript.failure, self.learner.code
        if failure is None:
            return []
        name, what = code.path.name, self._fault(failure)
        if not failure.line:
            return [Sentence(f"{name}: {what}")]
        text = tr("{name}, line {line}: {what}", name=name, line=failure.line, what=what)
        return [Sentence(text), Verbatim(code.line(failure.line))]

    def _fault(self, failure: Failure) -> str:
        detail, step = failure.detail, len(self.learner.transcript.thetas) + 1
        match failure.fault:
            case Fault.RAISED:
                return detail
            case Fault.NO_FIT:
                return tr("There is no function fit(X, y).")
            case Fault.NO_YIELD:
                return tr("fit does not yield. Add the line “yield w, b” after each update.")
            case Fault.NOT_A_PAIR:
                return tr("fit must yield w and b as numbers, but gave {value}.", value=detail)
            case Fault.W_SHAPE:
                return tr(
                    "w has the shape {shape}, and must have ({count},): a weight for each column "
                    "of X, with b apart.",
                    shape=detail,
                    count=self.learner.X.shape[1],
                )
            case Fault.B_SHAPE:
                return tr("b has the shape {shape}, and must be one number.", shape=detail)
            case Fault.NOT_FINITE:
                return tr(
                    "At step {step:,}, {name} is NaN or infinite. Look for a division by zero, or "
                    "a rate that is too high.",
                    step=step,
                    name=detail,
                )
            case Fault.STUCK:
                return tr(
                    "The code ran for over {seconds} seconds with no yield, so it was stopped. "
                    "Look for an endless loop.",
                    seconds=harness.PATIENCE,
                )
            case Fault.DIED:
                return tr("The process that ran the code has crashed or quit.")

    def _parting(self, difference: Difference) -> str:
        yours, rules = difference.yours, difference.rules
        where = tr("Step {step}", step=f"{difference.t:,}")
        if len(self.document.trained_classes()) > 2:
            where = tr("Step {step:,} of this pair", step=difference.t)
        if yours is None:
            return tr("{step}: your code has stopped, and the rule goes on.", step=where)
        if rules is None:
            return tr("{step}: your code goes on, and the rule has stopped.", step=where)
        wrong = np.flatnonzero(unlike(yours, rules))
        k, width = int(wrong[0]), len(yours) - 1
        digits = next((n for n in range(4, 9) if number(yours[k], n) != number(rules[k], n)), 9)
        if k < width and 1 < width <= 4:
            name, texts = "w", [vector(theta[:-1], digits) for theta in (yours, rules)]
        else:
            name = "b" if k == width else "w" if width == 1 else f"w[{k}]"
            texts = [number(theta[k], digits) for theta in (yours, rules)]
        return tr(
            "{step}: your {name} is {yours}, and the rule gives {rules}.",
            step=where,
            name=name,
            yours=texts[0],
            rules=texts[1],
        )

    def _printed(self, *steps: int) -> list[Block]:
        text = "".join(self.learner.transcript.printed.get(t, "") for t in steps).rstrip()
        return [Heading(tr("Your code printed")), Verbatim(text)] if text else []


class OwnClassifierNarrator(OwnNarrator, ClassifierNarrator[OwnLearner, State]):
    pass


class OwnRegressorNarrator(OwnNarrator, RegressorNarrator[OwnLearner, State]):
    pass
