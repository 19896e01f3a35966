"""What the SVM adds to the canvas: SMO's pair, rings round the support vectors, slack and width."""

import math
from dataclasses import replace
from functools import cached_property

import numpy as np

from playground.core.arrays import Floats
from playground.core.document import Document
from playground.core.frame import Moment
from playground.explain.numbers import number
from playground.i18n import phrase, tr
from playground.models.svm.learners import Svm
from playground.models.svm.settings import SvmMethod
from playground.models.svm.smo import SvmState
from playground.pictures.canvas.classifier import ClassifierLayers, has_geometry
from playground.pictures.diagrams.loss import LossDiagram, MarginLoss
from playground.pictures.emphasis import name_beside
from playground.pictures.glide import mixed
from playground.pictures.marks import (
    Dots,
    Glyph,
    Mark,
    Segments,
    Shape,
    Stroke,
    Texts,
    curves,
    places,
)
from playground.pictures.overlays import Overlay, OverlayOption
from playground.pictures.point_marks import lightness, step_dots
from playground.pictures.theme import faded

SIZES = 8  # Of rings that show α


class SvmOverlay(OverlayOption):
    ALPHAS = "alphas", phrase("α as ring size"), phrase("A larger ring has a larger α.")
    SLACK = "slack", phrase("Slack"), phrase("How far each point falls short of its margin.")
    WIDTH = "width", phrase("Margin width"), phrase("The distance between the two margins.")


def has_alphas(document: Document) -> bool:
    return document.settings.method_key != SvmMethod.HINGE


def svm_of(moment: Moment) -> tuple[Svm, SvmState]:
    learner: object = moment.learner
    assert isinstance(learner, Svm) and isinstance(moment.state, SvmState)
    return learner, moment.state


def change(old: float, new: float) -> str:
    return f"α {'+' if new >= old else '−'} {number(abs(new - old), 3)}"


class SvmLayers(ClassifierLayers):
    own_overlays = tuple(SvmOverlay)

    @classmethod
    def overlays(cls, document: Document) -> tuple[OverlayOption, ...]:
        steps = document.settings.takes_steps
        return (
            *(o for o in super().overlays(document) if steps or o is not Overlay.PREVIOUS),
            *((SvmOverlay.ALPHAS,) if has_alphas(document) else ()),
            *((SvmOverlay.SLACK, SvmOverlay.WIDTH) if has_geometry(document) else ()),
            *((Overlay.OPTIMUM,) if steps else ()),
        )

    def step_marks(self) -> list[Mark]:
        """Under each point of the pair, a disc that grows with its α. A ring keeps the old size."""
        if (alphas := self._pair_alphas) is None:
            return []
        old, new = alphas
        xy, theme = self.xy[self.moment.used_rows], self.theme
        least, most = self.size + 6, self.size + 38

        def sizes(alpha: Floats) -> list[float]:
            shares = alpha / max(*old, *new)
            return [math.sqrt(mixed(least**2, most**2, share)) for share in shares]

        (glow,) = step_dots(xy, self.size, theme).glyphs
        discs = [replace(glow, size=s) for s in sizes(mixed(old, new, self.view_state.stepped))]
        rings = [Glyph(Shape.CIRCLE, s, None, faded(theme.push, 0.5)) for s in sizes(old)]
        both = np.arange(2)
        return [self._link(), Dots(xy, tuple(discs), both), Dots(xy, tuple(rings), both)]

    def guides(self) -> list[Mark]:
        return [self._slack()] if self.shows(SvmOverlay.SLACK) else []

    def point_marks(self) -> list[Mark]:
        return [self._rings(), *self._pair_names()] if self.moment.has_support else []

    def over(self) -> list[Mark]:
        marks = super().over()
        return marks + self._width() if self.shows(SvmOverlay.WIDTH) and self.one_pair else marks

    def meaning(self, symbol: str) -> list[Mark]:
        match symbol if self.one_pair else "":
            case "slack":
                return [self._slack()]
            case "margin" if has_geometry(self.frame.document):
                return [*super().meaning(symbol), *self._width()]
            case "eta" | "push" if self._pair_alphas:  # η is the pair's squared distance.
                return [self._link()]
            case "residual":
                return [self.dots(self.moment.used_rows)]
        return super().meaning(symbol)

    def state_of(self, row: int) -> list[str]:
        words = super().state_of(row)
        supports = self.data.ids[row] in self.view_state.support
        if not supports or self.view_state.overview:
            return [*words, tr("support vector")] if supports else words
        (alpha,) = svm_of(self.moment)[1].alpha[self.moment.part.rows == row]
        return [*words, f"{tr('support vector')}, α = {number(alpha)}"]

    @cached_property
    def _pair_alphas(self) -> tuple[Floats, Floats] | None:
        """Those of i and j, before this step and after it."""
        moment, pair = self.moment, list(self.moment.state.points)
        if moment.stop or len(pair) != 2 or not isinstance(moment.before, SvmState):
            return None
        return moment.before.alpha[pair], svm_of(moment)[1].alpha[pair]

    def _link(self) -> Segments:
        return curves([self.xy[self.moment.used_rows]], Stroke(self.theme.push, 2))

    def _pair_names(self) -> list[Mark]:
        if self._pair_alphas is None:
            return []
        xy, colour = self.xy[self.moment.used_rows], self.theme.push
        return [
            name_beside(own, own - other, f"{name}: {change(old, new)}", colour, self.mapping, 20)
            for name, own, other, old, new in zip(
                "ij", xy, xy[::-1], *self._pair_alphas, strict=True
            )
        ]

    def _rings(self) -> Dots:
        """Round and strong for a free α; square and faint for one at C."""
        ink, least = self.theme.ink, self.size * 1.5 + 3
        rows = self.drawn[np.isin(self.data.ids[self.drawn], self.view_state.support)]
        opacity = lightness(4 * len(rows)) if self.size <= 6 else lightness(len(rows))
        if self.view_state.overview:
            glyph = Glyph(
                Shape.CIRCLE, least, None, faded(ink, 0.45 * opacity), 1, tr("support vector")
            )
            return Dots(self.xy[rows], (glyph,))
        alpha = np.zeros(len(self.data))
        learner, state = svm_of(self.moment)
        alpha[self.moment.part.rows] = state.alpha
        alpha, C = alpha[rows], learner.dual.C
        sizes, level = [least], np.zeros(len(rows), np.intp)
        if self.shows(SvmOverlay.ALPHAS) and len(rows):  # The area beyond the point's grows with α.
            sizes = (least * np.linspace(0.85, 1.9, SIZES)).tolist()
            level = np.rint(np.sqrt(alpha / alpha.max()) * (SIZES - 1)).astype(np.intp)
        strong = faded(ink, lightness(int((alpha < C).sum())))
        glyphs = [
            Glyph(Shape.CIRCLE, s, None, strong, 1.6, tr("free support vector")) for s in sizes
        ]
        if np.isfinite(C):
            faint, label = faded(self.theme.muted, 0.7 * opacity), tr("support vector at C")
            glyphs += [Glyph(Shape.SQUARE, s, None, faint, 1, label) for s in sizes]
        return Dots(self.xy[rows], tuple(glyphs), level + len(sizes) * (alpha == C))

    def _slack(self) -> Segments:
        """From each point that falls short of its margin, to that margin."""
        stroke = Stroke(faded(self.theme.wrong, 0.8), 1.5, label=tr("slack ξ"))
        if self.step_across is None:
            return curves([], stroke)
        _, rows = self.training
        y, f = self.moment.part.y[rows], self.outputs[rows]
        short = y * f < 1 - 1e-6
        start = self.xy[rows[short]]
        return Segments(start, start + np.outer((y - f)[short], self.step_across), stroke)

    def _width(self) -> list[Mark]:
        middle, step = self.along_boundary(0.25), self.step_across
        if middle is None or step is None:
            return []
        assert self.hyperplane is not None
        colour, width = self.theme.best, 2 / float(np.linalg.norm(self.hyperplane.w))
        stroke = Stroke(colour, 1.5, label=tr("margin width"), arrow=True)
        return [
            Segments(places(middle, middle), places(middle + step, middle - step), stroke),
            Texts(places(middle), [f"2/‖w‖ = {number(width, 3)}"], colour, (12, 0), backed=True),
        ]


class HingeLossDiagram(LossDiagram):
    own = MarginLoss.HINGE
