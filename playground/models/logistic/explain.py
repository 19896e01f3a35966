"""Logistic regression in words: probabilities, the pull p − y, and Newton's jump."""

from collections.abc import Iterator
from typing import TypeVar

import numpy as np

from playground.core.hand_fit import HandFit
from playground.core.outcome import Status, Stop
from playground.explain.blocks import Advice, Block, Content, Definition, Fold, Sentence
from playground.explain.classifier import ClassifierNarrator
from playground.explain.columns import PointColumn
from playground.explain.expressions import Expr, Num, quantity
from playground.explain.numbers import number, percent
from playground.explain.working import formula, given, line, plain_sum, series, squares
from playground.i18n import tr
from playground.models.logistic import rules
from playground.models.logistic.logistic import Logistic, LogisticDescent, LogisticSgd, Newton
from playground.models.logistic.loss import LOG_LOSS, sigmoid
from playground.models.logistic.newton import NewtonState, Separation
from playground.models.logistic.stopping import Overshoot
from playground.models.regression.dependence import Dependence
from playground.models.regression.descent import FitState
from playground.models.regression.explain import undetermined
from playground.models.regression.explain_steps import DownhillNarrator, SlopeNarrator

L = TypeVar("L", bound=Logistic)
LARGEST_HESSIAN = 4  # That is written out


class LogisticNarrator(ClassifierNarrator[L, FitState], SlopeNarrator[L]):
    def objective_formula(self) -> str:
        return "L = (Σℓ + ridge·‖w‖²/2) / n" if self.learner.settings.ridge else "L = Σℓ / n"

    def symbols(self) -> Iterator[Definition]:
        yield from super().symbols()
        yield Definition("y", tr("A point's class: 0 or 1."), "y")
        yield Definition("f", tr("The model's output at a point: the log-odds of y = 1."), "f")
        yield Definition("p", tr("The probability that the model gives to y = 1."), "f")
        yield Definition("ℓ", tr("One point's loss: −ln of the probability of its own class."))
        yield Definition("n", tr("The number of training points."))

    def goal(self) -> list[Block]:
        text = tr("The goal is the weights that make each point's own class most likely.")
        return [Sentence(text), formula("p = 1 / (1 + exp(−f))", self.objective_formula())]

    def derivation(self) -> list[Block]:
        loss = tr("A point costs little if its own class is likely, and much if it is not.")
        slope = tr("By the chain rule, each point adds its error p − y, times its x, to the slope.")
        return [
            Sentence(tr("The sigmoid squeezes f into a probability, from 0 to 1.")),
            rules.SIGMOID,
            Sentence(loss),
            rules.LOG_LOSS,
            Sentence(slope),
            rules.SLOPE,
        ]

    def loss(self) -> list[Block]:
        total, ridge = plain_sum(LOG_LOSS.each(self.state.f, self.problem.y)), self.ridge
        if ridge:
            total += Num(ridge) * squares(self.state.w) / 2
        return [line(self.objective_formula(), total / len(self.state.f), self.moment.objective)]

    @property
    def ridge(self) -> float:
        return self.learner.settings.ridge

    def gradient_names(self) -> tuple[str, str]:
        total = "(Σ(p − y)·x + ridge·w)" if self.ridge else "Σ(p − y)·x"
        return f"∂L/∂w = {total} / n", "∂L/∂b = Σ(p − y) / n"

    def gradient_sums(self) -> tuple[Expr, Expr]:
        X, errors = self.learner.X, LOG_LOSS.slopes(self.before.f, self.problem.y)
        n = len(X)
        pulls = series(n, lambda k: Num(errors[k]) * quantity(X[k]), lambda k: errors[k:] @ X[k:])
        if self.ridge:
            pulls += Num(self.ridge) * quantity(self.before.w)
        return pulls / n, plain_sum(errors) / n

    def success(self) -> str:
        return tr("Converged: the least loss")

    def stop(self, stop: Stop) -> list[Block]:
        match stop.evidence:
            case Separation() as found:
                return self.unbounded(found)
            case Dependence() as found:
                return undetermined(found, self.document)
            case Overshoot(limit):
                text = tr(
                    "The steps overshoot. Below a rate of {limit}, the loss is sure to fall.",
                    limit=number(limit),
                )
                advice = tr("Set a rate below that limit, or leave it automatic.")
                return [Sentence(text), Sentence(advice)]
        if stop.status is Status.CONVERGED:
            return [Sentence(tr("The pulls now balance, so no other weights give a lower loss."))]
        advice = tr("Allow more steps, or use Newton's method.")
        return [Sentence(tr("The loss can still fall.")), Sentence(advice)]

    def unbounded(self, found: Separation) -> list[Block]:
        text = tr(
            "A boundary separates the classes. A longer w makes every point surer, so the loss "
            "always falls further, and no weights are best."
        )
        if len(found.touching):
            text = tr(
                "A boundary through points {points} has all the others on their own sides. "
                "A longer w makes those surer, so no weights are best.",
                points=self.names(found.touching),
            )
        advice = Advice(
            tr("Add some ridge to keep w finite."), tr("Add --ridge 1 to keep w finite.")
        )
        return [Sentence(text), advice]

    def proof(self, stop: Stop) -> Fold | None:
        if not isinstance(stop.evidence, Separation) or len(stop.evidence.touching):
            return None

        def doubling() -> list[Block]:
            f, y, norm = self.state.f, self.problem.y, float(np.hypot.reduce(self.state.w))
            text = tr("Doubling w and b keeps the boundary, and lowers the loss every time.")
            losses = {k: LOG_LOSS.total(k * f, y) / len(y) for k in (1, 2, 4)}
            return [Sentence(text), *(given(("‖w‖", k * norm), ("L", losses[k])) for k in losses)]

        return Fold("proof", tr("Why w grows"), doubling)

    def unresolved(self) -> list[Block]:
        advice = tr("Look for a stray value, try standardising, or use fewer terms.")
        return [*super().unresolved(), Sentence(advice)]

    def prediction(self, f: float) -> list[Block]:
        pair = self.moment.part.pair
        assert pair is not None
        text = tr(
            "The probability of {name} is 1 / (1 + exp(−f)) = {share}.",
            name=self.document.data.classes[pair[1]],
            share=percent(float(np.clip(sigmoid(np.array(f)), 1e-9, 1 - 1e-9))),
        )
        return [Sentence(text)]

    def hand_fit(self, fit: HandFit) -> list[Block]:
        loss = number(self.learner.mean_loss(fit.f, fit.y, fit.w))
        return [*super().hand_fit(fit), Sentence(tr("Your line has a loss of {loss}.", loss=loss))]

    def best_possible(self) -> str:
        if self.moment.status is Status.UNBOUNDED:
            return tr("There is no least loss: it falls for ever as w grows.")
        return tr("The least possible loss is {loss}.", loss=number(self.moment.objective))

    def point_columns(self) -> Iterator[PointColumn]:
        tip = tr("The probability that the model gives to y = 1.")
        yield PointColumn("p", tip, sigmoid(self.moment.outputs))
        yield from super().point_columns()


class NewtonNarrator(LogisticNarrator[Newton]):
    def symbols(self) -> Iterator[Definition]:
        yield from super().symbols()
        yield Definition("g", tr("The slope of the loss along each weight."), "gradient")
        yield Definition("H", tr("The curvature: how that slope changes with each weight."))
        yield Definition("d", tr("From the bottom of the bowl to the present weights."))
        yield Definition("η", tr("The share of the jump that is taken: 1, unless it overshoots."))

    def opening(self) -> list[Block]:
        plan = tr("Each step fits a bowl to the loss, and jumps to the bottom of that bowl.")
        return [*self.goal(), Sentence(plan), formula("d = H⁻¹g", "w ← w − η·d")]

    def step(self) -> list[Block]:
        text = tr("The slope and the curvature make a bowl. The weights jump to its bottom.")
        if self.state.rate < 1:
            text = tr("The whole jump would raise the loss, so the weights take a part of it.")
        return [Sentence(text), *self.update(), Sentence(self.effect())]

    def update(self) -> list[Block]:
        state = self.state
        assert isinstance(state, NewtonState)
        old, new = (self.notation.weights(each.w, each.b) for each in (self.before, state))
        jumps = quantity(state.jump[:-1]), Num(state.jump[-1])
        eta = "" if state.rate == 1 else "η·"
        blocks: list[Block] = [given(("d = H⁻¹g", state.jump[: None if len(old) > 1 else -1]))]
        for (name, then), (_, now), jump in zip(old, new, jumps, strict=False):
            move = Num(state.rate) * jump if eta else jump
            blocks.append(line(f"{name} ← {name} − {eta}d", quantity(then) - move, now))
        return blocks

    def why(self) -> Content:
        text = tr(
            "Near the weights, L is like a bowl with slope g and curvature H. Its bottom is "
            "−H⁻¹g away. For b, each x ends in a 1. Ridge adds ridge / n to H's diagonal for w."
        )
        return lambda: [*self.derivation(), Sentence(text), rules.HESSIAN]

    def step_in_full(self) -> list[Block]:
        return [*self.gradient_lines(), *self.hessian(), *self.update(), *self.loss()]

    def hessian(self) -> list[Block]:
        X, f, bias = self.learner.X, self.before.f, self.learner.settings.bias
        if X.shape[1] + bias > LARGEST_HESSIAN:
            return []
        A = np.column_stack([X, np.ones((len(X), int(bias)))])
        H = (A.T * sigmoid(f) * sigmoid(-f)) @ A + np.diag([self.ridge] * X.shape[1] + [0] * bias)
        rows = [given((f"H_{k}", row / len(X))) for k, row in enumerate(H, 1)]
        return [Sentence(tr("The rows of H:")), *rows]


class LogisticBatchNarrator(
    LogisticNarrator[LogisticDescent | LogisticSgd], DownhillNarrator[LogisticDescent | LogisticSgd]
):
    def plan(self) -> str:
        return tr("Each step moves the weights a little way downhill on that loss.")

    def opening(self) -> list[Block]:
        return [*self.goal(), Sentence(self.plan()), self.update_rule()]

    def pull(self) -> str:
        return tr("Every point pulls on w. The less likely its own class, the harder it pulls.")

    def why(self) -> Content:
        text = tr("The gradient points uphill, so take a short step the other way.")
        return lambda: [*self.derivation(), Sentence(text), self.update_rule()]


class LogisticSgdNarrator(LogisticBatchNarrator):
    def plan(self) -> str:
        return tr("Each step goes a little way downhill on the loss of just one point.")

    def pull(self) -> str:
        (i,) = self.state.points
        own = float(sigmoid(self.problem.y * self.before.f)[i])
        return tr(
            "The model gave point {point} a chance of {share} for its own class. It alone pulls "
            "on w, to raise that.",
            point=self.name(i),
            share=percent(min(max(own, 1e-9), 1 - 1e-9)),
        )

    def gradient_names(self) -> tuple[str, str]:
        return "∂L/∂w = (p − y)·x" + " + ridge·w / n" * bool(self.ridge), "∂L/∂b = p − y"

    def gradient_sums(self) -> tuple[Expr, Expr]:
        (i,), y = self.state.points, self.problem.y
        error = Num(sigmoid(self.before.f)[i]) - self.notation.y(y[i])
        pull = error * quantity(self.learner.X[i])
        if self.ridge:
            pull += Num(self.ridge) * quantity(self.before.w) / len(y)
        return pull, error

    def progress(self) -> str:
        return tr("Learning from point {point}", point=self.name(self.state.points[0]))
