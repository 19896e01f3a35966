"""The dual perceptron's steps: each mistake raises one α."""

from playground.core.functions import Polynomial
from playground.explain import rules as shared
from playground.explain.blocks import Block, Sentence
from playground.explain.classifier import kernel_blocks
from playground.explain.expressions import Expr, Num
from playground.explain.working import formula, line
from playground.i18n import tr
from playground.models.perceptron import rules
from playground.models.perceptron.dual import DualPerceptron, DualPerceptronState
from playground.models.perceptron.explain import MistakeNarrator


class DualNarrator(MistakeNarrator[DualPerceptron, DualPerceptronState]):
    def plan(self) -> list[Block]:
        text = tr(
            "The dual form keeps a weight α for each point instead of w. All start at 0. "
            "Each step takes one point that it gets wrong, and raises that point's α."
        )
        bias = self.notation.b_apart
        return [
            Sentence(text),
            formula("f(x) = Σ α_j·y_j·K(x_j, x)" + " + b" * bias),
            formula("α ← α + η", *["b ← b + η·y"] * bias),
        ]

    def remedy(self, i: int) -> str:
        return tr("So its α rises, and it counts for more in f.")

    def output(self, state: DualPerceptronState, i: int) -> Expr:
        total = self.kernel_sum(state.alpha, i, state.sums[i])
        return total + state.b if self.notation.b_apart else total

    def update(self, i: int, *, in_full: bool) -> list[Block]:
        alpha, raised = f"α_{self.name(i)}", Num(self.before.alpha[i]) + self.learner.settings.rate
        return [
            line(f"{alpha} ← {alpha} + η", raised, self.state.alpha[i]),
            *self.new_bias(i, in_full=in_full),
        ]

    def derivation(self) -> list[Block]:
        total = tr(
            "From zero, w is thus always a sum of the points that were wrong. Keep each point's "
            "share α instead of w, and the update only raises one α."
        )
        kernel = tr(
            "The points now appear only in inner products, and a kernel K can stand in for those."
        )
        return [
            *super().derivation(),
            Sentence(total),
            shared.W_FROM_ALPHAS,
            rules.DUAL_UPDATE,
            Sentence(kernel),
            shared.KERNEL_MODEL if self.notation.b_apart else shared.KERNEL_SUM,
            *kernel_blocks(self.learner.kernel),
        ]

    def answer(self) -> list[Block]:
        return self.alphas_given(self.state.alpha)

    def closest_points(self) -> list[Block]:
        function, blocks = self.moment.function, super().closest_points()
        if isinstance(function, Polynomial):
            return [*self.weights_from(self.state.alpha, function.w), *blocks]
        return [*kernel_blocks(self.learner.kernel), *blocks]
