"""The SVM by hand: the support vectors with w, b and the margin, or a step of SMO."""

import math
from collections.abc import Sequence

import numpy as np

from playground.core.arrays import Floats, Mask
from playground.core.dataset import Dataset
from playground.core.document import Document
from playground.core.kernels import KernelKind
from playground.explain.blocks import Block, Sentence
from playground.explain.numbers import number, vector
from playground.explain.working import formula
from playground.i18n import phrase, tr
from playground.models.svm.explain import SvmNarrator
from playground.models.svm.learners import Svm
from playground.models.svm.settings import SvmMethod, SvmSettings
from playground.models.svm.smo import SvmState
from playground.pictures.attempt import Attempt
from playground.pictures.point_marks import MOST_NUMBERED
from playground.practice.exercise import AnyExercise, Exercise, cleaned
from playground.practice.problems import ProblemGenerator, are_fractions, two_classes
from playground.practice.questions import (
    DIGITS,
    Cell,
    NumberQuestion,
    Numbers,
    PointQuestion,
    Points,
    Question,
    Slip,
    slip,
)

ON_EDGE = 1e-6  # A point with y·f this near to 1 is on its edge of the street.


def equation(factors: Floats, unknowns: Sequence[str], total: str) -> Block:
    """Such as "3·w_1 − w_2 + b = 1"."""
    terms = [
        ("− " if x < 0 else "+ ") + (name if abs(x) == 1 else f"{number(abs(x), DIGITS)}·{name}")
        for x, name in zip(factors, unknowns, strict=True)
        if x
    ]
    left = " ".join(terms).removeprefix("+ ") or "0"
    return formula(f"{'−' + left[2:] if left[0] == '−' else left} = {total}")


class SvmExercise(Exercise[Svm, SvmState]):
    @property
    def linear(self) -> bool:
        return self.learner.kernel.kind is KernelKind.LINEAR

    @property
    def story(self) -> SvmNarrator:
        return SvmNarrator(self.moment, self.frame.document)

    def weights(self, state: SvmState) -> Floats:
        """w, if the kernel is linear, and then b."""
        return cleaned(np.append(state.w if self.linear else [], self.learner.bias(state)))

    def cost(self) -> Block:
        return self.stated(["C"], [self.learner.settings.bound])


class MarginExercise(SvmExercise):
    title = phrase("The widest margin")
    methods = (SvmMethod.EXACT,)
    most_points = MOST_NUMBERED

    def obstacle(self) -> str:
        if not self.linear:
            return tr("Finding the margin by hand takes the linear kernel.")
        flat = not self.weights(self.after)[:-1].any()
        no_street = tr("With w = 0, f is the same everywhere: there is no boundary.")
        return super().obstacle() or (no_street if flat else "")

    def task(self) -> str:
        return tr(
            "Find the SVM for these points: its support vectors, w and b, and the width of its "
            "margin. Draw the boundary and the lines f = ±1 on the grid."
        )

    def rule(self) -> list[Block]:
        if self.learner.settings.hard_margin:
            text = tr("Make ½‖w‖² as small as it can be, with y·f ≥ 1 at every point.")
        else:
            text = tr(
                "Make ½‖w‖² + C·Σ max(0, 1 − y·f) as small as it can be. "
                "A point with y·f < 1 has α = C."
            )
        width = tr("The margin's width is 2/‖w‖, from f = −1 to f = +1.")
        return [
            formula(*self.model(), "w = Σ α·y·x", "Σ α·y = 0"),
            Sentence(tr("{first} {second}", first=text, second=width)),
        ]

    def givens(self) -> list[Block]:
        return [] if self.learner.settings.hard_margin else [self.cost()]

    def working(self) -> list[Block]:
        return self.told(self.route, self.story.width)

    def route(self) -> list[Block]:
        """From the support vectors to w, b and α, by linear equations."""
        X, y, alpha = self.problem.X, self.problem.y, self.after.alpha
        free, support = self.learner.dual.free(self.after), np.flatnonzero(alpha > 0).tolist()
        names = [f"α_{self.name(point)}" for point in support]
        alphas = self.stated(names, alpha[support])
        if not free.any():
            text = tr("Every support vector has α = C, and the other points have α = 0.")
            return [Sentence(text), alphas, *self.story.answer_in_full()]
        rows = np.column_stack([X, np.ones(len(X))])
        edges = [
            Sentence(tr("Each support vector on an edge has y·f = 1, so w·x + b = y:")),
            *(equation(rows[k], self.weight_names, number(y[k])) for k in np.flatnonzero(free)),
        ]
        sums = [
            equation(column[support] * y[support], names, total)
            for column, total in zip(rows.T, [*self.weight_names[:-1], "0"], strict=True)
        ]
        if capped := [f"α_{self.name(point)} = C" for point in support if not free[point]]:
            sums.append(formula(*capped))
        weights = self.stated(self.weight_names, self.weights(self.after))
        if np.linalg.matrix_rank(rows[free]) == rows.shape[1]:
            solve = tr("Subtract one equation from the others to remove b, and solve:")
            then = tr("The α follow from Σ α·y·x = w and Σ α·y = 0:")
            return [*edges, Sentence(solve), weights, Sentence(then), *sums, alphas]
        more = tr("That is too few to fix w and b. Add Σ α·y·x = w and Σ α·y = 0:")
        solve = tr("Write w in terms of the α, and solve for the α and b:")
        return [*edges, Sentence(more), *sums, Sentence(solve), alphas, weights]

    def ask(self) -> list[Question]:
        return [self.support(), self.boundary(), self.width()]

    def support(self) -> PointQuestion:
        def named(mask: Mask) -> Points:
            return frozenset(self.problem.ids[mask].tolist())

        y = self.problem.y
        answer, within = named(self.after.alpha > 0), named(y * self.moment.f <= 1 + ON_EDGE)
        slips: list[Slip[Points]] = [
            Slip(
                "one class",
                tr("Σ α·y = 0, so each class has at least one support vector."),
                lambda chosen: chosen <= named(y > 0) or chosen <= named(y < 0),
            ),
            Slip(
                "beyond",
                tr("One of those lies outside the street, so it does not hold it in place."),
                lambda chosen: not chosen <= within,
            ),
            Slip(
                "missed",
                tr("Those are on the margin or inside it, but you have missed one that is too."),
                lambda chosen: not answer <= chosen,
            ),
        ]
        return PointQuestion(
            tr("Mark the support vectors: the points on the street's edges, or inside it."),
            tr("Look where the two classes come closest. The street may rest on three points."),
            tr("Support vectors"),
            answer,
            slips,
            many=True,
            optional=within - answer,
        )

    def boundary(self) -> NumberQuestion:
        answer = self.weights(self.after)

        def same_line(typed: Numbers) -> bool:
            values = np.array([one.value for one in typed])
            scale = float(values @ answer / (answer @ answer)) if np.isfinite(values).all() else 0
            return scale > 0 and np.allclose(values / scale, answer, rtol=0.002, atol=1e-9)

        scaled = tr("The line is right, but not the scale: on the street's edges, y·f must be 1.")
        slips = [
            slip("sign", tr("The signs are reversed: w points to the positive class."), -answer),
            slip("bias", tr("w is right, but b has the wrong sign."), [*answer[:-1], -answer[-1]]),
            Slip("scale", scaled, same_line),
        ]
        hint = tr(
            "A support vector on an edge gives the equation w·x + b = y. "
            "If just two hold the street, w lies along the line between them."
        )
        prompt = tr("What are w and b?")
        return NumberQuestion(prompt, hint, self.weight_names, answer, slips, self.line_of)

    def width(self) -> NumberQuestion:
        answer, width = self.weights(self.after), self.learner.width(self.after)
        assert width is not None
        slips = [
            slip("half", tr("That is 1/‖w‖, from the boundary to one edge only."), [width / 2]),
            slip("root", tr("You divided by ‖w‖². Take its square root first."), [width**2 / 2]),
        ]
        return NumberQuestion(
            tr("How wide is the street?"),
            tr("‖w‖ is the square root of the sum of the squared weights. You may type sqrt(5)."),
            ["2/‖w‖"],
            np.array([width]),
            slips,
            lambda typed: self.line_of(answer * width / max(abs(typed[0]), 1e-9 * width)),
        )


class SmoExercise(SvmExercise):
    title = phrase("A step of SMO")
    methods = (SvmMethod.SMO,)
    steps, most_points = 2, 12

    def task(self) -> str:
        return tr("Take two steps of SMO on these points, with the pairs that the table gives.")

    def rule(self) -> list[Block]:
        model = ["f = w·x + b", "w = Σ α·y·x"] if self.linear else ["f(x) = Σ α·y·K(·, x) + b"]
        return [
            formula(*model, "E = f − y"),
            *self.kernel(),
            formula("η = K(x_i, x_i) + K(x_j, x_j) − 2K(x_i, x_j)"),
            formula("y_i ≠ y_j:  L = max(0, α_j − α_i)", "H = min(C, C + α_j − α_i)"),
            formula("y_i = y_j:  L = max(0, α_i + α_j − C)", "H = min(C, α_i + α_j)"),
            formula("α_j ← min(max(α_j + y_j·(E_i − E_j) / η, L), H)"),
            Sentence(tr("{first} {second}", first=self.balance(), second=self.bias_rule())),
        ]

    def balance(self) -> str:
        return tr("The α of point i follows, to keep Σ α·y = 0.")

    def bias_rule(self) -> str:
        return tr(
            "Then b makes f = y at the first of i, j and the other points that has 0 < α < C. "
            "If none has, b is the middle of the interval that the KKT conditions allow."
        )

    def givens(self) -> list[Block]:
        alpha, names = self.before.alpha, self.weight_names if self.linear else ["b"]
        values = [*self.weights(self.before), self.learner.settings.bound]
        return [
            formula(f"α = {vector(alpha, DIGITS, most=len(alpha))}"),
            self.stated([*names, "C"], values),
        ]

    def working(self) -> list[Block]:
        return [*super().working(), *self.told(self.story.answer_in_full)]

    def chosen(self) -> list[tuple[Cell, int]]:
        pair = zip("ij", self.after.points, strict=True)
        return [(formula(letter), self.name(point)) for letter, point in pair]

    def ask(self) -> list[Question]:
        answer = self.weights(self.after)
        kept = [*answer[:-1], self.weights(self.before)[-1]]
        boundary = NumberQuestion(
            tr("What are w and b?") if self.linear else tr("What is b?"),
            self.bias_rule(),
            self.weight_names if self.linear else ["b"],
            answer,
            [slip("bias", tr("You left the bias as it was. It is updated too."), kept)],
            self.line_of if self.linear else None,
        )
        return [self.errors(), self.limits(), self.move(), boundary]

    def errors(self) -> NumberQuestion:
        pair, move = list(self.after.points), self.after.move
        assert move is not None
        E = cleaned(self.learner.outputs(self.before)[pair] - self.problem.y[pair])
        K = self.learner.kernel(self.problem.X[pair], self.problem.X[pair])
        eta = move.curvature
        slips = [
            slip("sign", tr("The signs are reversed. The error is f − y, not y − f."), [*-E, eta]),
            slip("two", tr("In η, the mixed term counts twice."), [*E, eta + K[0, 1]]),
        ]
        return NumberQuestion(
            tr("What are the pair's errors, and its curvature η?"),
            tr("Work out f at both points. For the linear kernel, η is their squared distance."),
            ["E_i", "E_j", "η"],
            np.append(E, eta),
            slips,
        )

    def limits(self) -> NumberQuestion:
        (i, j), move, C = self.after.points, self.after.move, self.learner.settings.bound
        assert move is not None
        ai, aj = self.before.alpha[i], self.before.alpha[j]
        if self.problem.y[i] == self.problem.y[j]:
            hint = tr("The two are of one class, so the sum of their α stays the same.")
            other = [max(0, aj - ai), min(C, C + aj - ai)]
        else:
            hint = tr("The two are of different classes, so their α rise or fall together.")
            other = [max(0, ai + aj - C), min(C, ai + aj)]
        slips = [
            slip("case", tr("Those are the limits of the other case. Compare the classes."), other),
            slip("box", tr("The α of point i must stay from 0 to C too."), [0, C]),
        ]
        limits = np.append(cleaned(np.array([move.low])), move.high)
        prompt = tr("Between which limits must the α of point j stay? For ∞, type inf.")
        return NumberQuestion(prompt, hint, ["L", "H"], limits, slips)

    def move(self) -> NumberQuestion:
        (i, j), move, y = self.after.points, self.after.move, self.problem.y
        assert move is not None
        old, new = self.before.alpha, self.after.alpha

        def balanced(aj: float) -> list[float]:
            return [aj, old[i] + y[i] * y[j] * (old[j] - aj)]

        def picture(values: Floats) -> Attempt:
            """Its b puts point j on its edge."""
            w = self.before.w + (values - old[[j, i]]) * y[[j, i]] @ self.problem.X[[j, i]]
            return self.line_of(np.append(w, y[j] - w @ self.problem.X[j]))

        backwards = 2 * old[j] - move.unclipped
        slips = [
            slip("balance", tr("The α of point i must move too."), [new[j], old[i]]),
            slip("balance", tr("Σ α·y must stay 0."), [new[j], 2 * old[i] - new[i]]),
        ]
        if math.isfinite(move.unclipped):
            clip = tr("You did not clip: the α of point j must stay from L to H.")
            sign = tr("The α of point j went the wrong way. Check the sign of its y.")
            slips += [
                slip("clip", clip, balanced(move.unclipped)),
                slip("sign", sign, balanced(backwards)),
            ]
        return NumberQuestion(
            tr("What are the two new α?"),
            tr("Move the α of point j, clip it, and let that of point i make up for the change."),
            ["α_j", "α_i"],
            new[[j, i]],
            slips,
            picture if self.linear else None,
        )


class SvmProblems(ProblemGenerator):
    exercises = (MarginExercise, SmoExercise)
    kept = ("method", "hard_margin", "C")

    def command_default(self, document: Document) -> Document:
        """A soft margin is hard to find by eye."""
        stepped = document.settings.takes_steps
        return document if stepped else document.with_settings(hard_margin=True)

    def draw(self, document: Document, random: "np.random.Generator") -> Dataset:
        """A small C makes a wide street, which needs room. SMO clips where points are close."""
        settings = document.settings
        assert isinstance(settings, SvmSettings)
        size, high = (4, 3) if settings.takes_steps else (6, 5)
        return Dataset.of(*two_classes(random, size, 0, high if settings.bound >= 0.5 else 9))

    def difficulty(self, steps: list[AnyExercise]) -> int | None:
        """How many α are at C, or how many steps are clipped. Each b comes from a point."""
        last = steps[-1]
        if not all(step.learner.dual.free(step.after).any() for step in steps):
            return None
        if isinstance(last, MarginExercise):
            support = last.support()
            clear = len(support.answer) == 3 and not support.optional
            tidy = are_fractions(last.weights(last.after), 5) and are_fractions(
                last.after.alpha, 50
            )
            return int((last.after.alpha == last.learner.dual.C).sum()) if clear and tidy else None
        if len(steps) < last.steps or not all(are_fractions(s.numbers(), 25) for s in steps):
            return None
        moves = [step.after.move for step in steps]
        clipped = sum(not m.low - ON_EDGE <= m.unclipped <= m.high + ON_EDGE for m in moves)
        return clipped if clipped or last.learner.dual.C > 1 else None
