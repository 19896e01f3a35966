"""What the SVM adds to the canvas: margins, rings round the support vectors, slack and width."""

import math

import numpy as np

from playground.core.document import Document
from playground.core.frame import Moment
from playground.explain.numbers import number
from playground.i18n import phrase, tr
from playground.models.svm.learners import Svm
from playground.models.svm.smo import SvmState
from playground.pictures.canvas.classifier import ClassifierLayers, has_geometry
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
from playground.pictures.theme import faded

SIZES = 8  # Of rings that show α


class SvmOverlay(OverlayOption):
    ALPHAS = "alphas", phrase("α as ring size"), phrase("A larger ring has a larger α.")
    SLACK = "slack", phrase("Slack"), phrase("How far each point falls short of its margin.")
    WIDTH = "width", phrase("Margin width"), phrase("The distance between the two margins.")


def svm_of(moment: Moment) -> tuple[Svm, SvmState]:
    learner: object = moment.learner
    assert isinstance(learner, Svm) and isinstance(moment.state, SvmState)
    return learner, moment.state


class SvmLayers(ClassifierLayers):
    own_overlays = tuple(SvmOverlay)

    @classmethod
    def overlays(cls, document: Document) -> tuple[OverlayOption, ...]:
        steps = document.settings.takes_steps
        return (
            *(o for o in super().overlays(document) if steps or o is not Overlay.PREVIOUS),
            SvmOverlay.ALPHAS,
            *((SvmOverlay.SLACK, SvmOverlay.WIDTH) if has_geometry(document) else ()),
            *((Overlay.OPTIMUM,) if steps else ()),
        )

    def step_marks(self) -> list[Mark]:
        return [] if self.moment.stop else super().step_marks()

    def guides(self) -> list[Mark]:
        lines = [*self.field.lines(-1), *self.field.lines(1)]
        marks: list[Mark] = [curves(lines, Stroke(self.theme.muted, 1.5, 8, tr("margins")))]
        if self.shows(SvmOverlay.SLACK):
            marks.append(self._slack())
        return marks

    def over(self) -> list[Mark]:
        marks = [*super().over(), self._rings()] if self.frame.has_answer else super().over()
        return marks + self._width() if self.shows(SvmOverlay.WIDTH) and self.one_pair else marks

    def _rings(self) -> Dots:
        """Round and strong for a free α; square and faint for one at C."""
        ink, least = self.theme.ink, self.size * 1.5 + 3
        rows = self.drawn[np.isin(self.data.ids[self.drawn], self.view_state.support)]
        if self.view_state.overview:
            glyph = Glyph(Shape.CIRCLE, least, None, faded(ink, 0.7), 1.2, tr("support vector"))
            return Dots(self.xy[rows], (glyph,))
        alpha = np.zeros(len(self.data))
        learner, state = svm_of(self.moment)
        alpha[self.moment.part.rows] = state.alpha
        alpha, C = alpha[rows], learner.dual.C
        sizes, level = [least], np.zeros(len(rows), np.intp)
        if self.shows(SvmOverlay.ALPHAS) and len(rows):  # The area beyond the point's grows with α.
            sizes = (least * np.linspace(0.85, 1.9, SIZES)).tolist()
            level = np.rint(np.sqrt(alpha / alpha.max()) * (SIZES - 1)).astype(np.intp)
        glyphs = [Glyph(Shape.CIRCLE, s, None, ink, 1.6, tr("free support vector")) for s in sizes]
        if np.isfinite(C):
            faint, label = faded(ink, 0.5 if self.size > 6 else 0.3), tr("support vector at C")
            glyphs += [Glyph(Shape.SQUARE, s, None, faint, 1, label) for s in sizes]
        return Dots(self.xy[rows], tuple(glyphs), level + len(sizes) * (alpha == C))

    def _slack(self) -> Segments:
        """From each point that falls short of its margin, to that margin."""
        stroke = Stroke(faded(self.theme.wrong, 0.8), 1.5, label=tr("slack ξ"))
        if self.step_across is None:
            return curves([], stroke)
        points, rows = self.training
        y, f = self.moment.part.y[rows], self.moment.f[points]
        short = y * f < 1 - 1e-6
        start = self.xy[rows[short]]
        return Segments(start, start + np.outer((y - f)[short], self.step_across), stroke)

    def _width(self) -> list[Mark]:
        middle, step = self.along_boundary(0.25), self.step_across
        if middle is None or step is None:
            return []
        learner, state = svm_of(self.moment)
        colour, width = self.theme.best, learner.width(state) or math.inf
        stroke = Stroke(colour, 1.5, label=tr("margin width"), arrow=True)
        return [
            Segments(places(middle, middle), places(middle + step, middle - step), stroke),
            Texts(places(middle), [f"2/‖w‖ = {number(width, 3)}"], colour, (12, 0), backed=True),
        ]
