"""The run as an animation: a view that holds still, over a strip that counts the steps."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QPainter

from playground.core.frame import Frame
from playground.core.run import END, Run
from playground.core.scene import Scene
from playground.core.work import Work
from playground.explain.status import headline
from playground.files.errors import FileError
from playground.i18n import tr
from playground.pictures.glide import DURATION, Glide, eased
from playground.pictures.view_state import ViewState
from playground.plots.export.formats import image_of, pixels_of
from playground.plots.export.gif import Runs, gif
from playground.plots.export.options import ExportOptions
from playground.plots.export.pages import TABLES, PlotsPage

MOST_FRAMES, EARLY_STEPS = 100, 20
LONGEST_SIDE = 1920  # Pixels
STRIP = 34
# In milliseconds: for the whole run if it can be, for each step, and for the last
RUNNING_TIME, QUICKEST, SLOWEST, LAST = 10_000, 100, 1_200, 2_500
GLIDING = 40  # For each frame of a glide


def sampled(length: int) -> list[int]:
    """The steps to show: all the early ones, where most happens, then ever longer strides."""
    if length < MOST_FRAMES:
        return list(range(length + 1))
    late = MOST_FRAMES - EARLY_STEPS
    extra = np.geomspace(EARLY_STEPS, length - late + 1, late) - EARLY_STEPS
    return [*range(EARLY_STEPS), *(EARLY_STEPS + k + round(e) for k, e in enumerate(extra))]


def animation(
    scene: Scene,
    options: ExportOptions,
    progress: Callable[[int, int], object] = lambda done, total: None,
) -> Work[bytes]:
    """A GIF up to the scene's step or, at step 0 or solved, of the whole run. Raises FileError."""
    if options.tab in TABLES:
        raise FileError(tr("A table cannot be animated. Export the step table instead."))
    if max(options.size) > LONGEST_SIDE:
        raise FileError(tr("A GIF is at most {most} pixels wide and high.", most=LONGEST_SIDE))
    start = yield from replace(options, needs_model=True).view_state(
        replace(scene, step=0, solved=False)
    )
    run, pair = Run(scene.document), scene.view.pair
    last = yield from run.reach(END if scene.solved or scene.step == 0 else scene.step)
    steps = sampled(last.step)
    each = min(max(round(RUNNING_TIME // len(steps), -1), QUICKEST), SLOWEST)
    # A glide takes up to half of a step's time. The quickest steps are motion enough.
    count = min(round(1000 * DURATION), each // 2) // GLIDING if each > QUICKEST else 0
    count = count if options.tab is None or options.tab.glides else 0
    frames, times = [], []
    origin: Frame | None = None
    with closing(CountedPage(options, last.step)) as page:
        for done, step in enumerate(steps, 1):
            frame = yield from run.frame(step)
            weights, support = frame.of_pair(pair).weights, frame.support_ids(pair)
            shown = replace(start, frame=frame, weights=weights, support=support)
            shares = np.linspace(0, 1, count + 2)[1:-1].tolist()
            for glide in (*(Glide(origin, eased(share)) for share in shares if origin), None):
                yield from page.draw(replace(shown, glide=glide))
                image = yield from image_of(page, 1)
                frames.append(Runs.of(pixels_of(image)))
                times.append(GLIDING if glide else each - count * GLIDING)
                yield
            origin = frame
            progress(done, len(steps) + 1)
    return (yield from gif(frames, [*times[:-1], LAST]))


class CountedPage(PlotsPage):
    def __init__(self, options: ExportOptions, length: int) -> None:
        (width, height), strip = options.size, options.theme.pixels(STRIP)
        super().__init__(replace(options, size=(width, height - strip)))
        self.size, self.length = QSize(width, height), length
        self.strip = QRect(0, height - strip, width, strip)
        self.frame: Frame | None = None

    def draw(self, view_state: ViewState) -> Work[None]:
        self.frame = view_state.frame
        return super().draw(view_state)

    def paint(self, painter: QPainter) -> Work[None]:
        yield from super().paint(painter)
        assert self.frame is not None
        theme, step, gap = self.theme, self.frame.step, self.theme.pixels(12)
        bar = QRect(0, self.strip.top(), self.strip.width(), theme.pixels(3))
        painter.fillRect(self.strip, QColor(theme.panel))
        painter.fillRect(bar, QColor(theme.line))
        bar.setWidth(round(bar.width() * step / max(self.length, 1)))
        painter.fillRect(bar, QColor(theme.accent))

        painter.setFont(self.font)
        metrics, middle = painter.fontMetrics(), Qt.AlignmentFlag.AlignVCenter
        room = self.strip.adjusted(gap, bar.height(), -gap, 0)
        count = tr("Step {step} of {length}", step=f"{step:,}", length=f"{self.length:,}")
        painter.setPen(QColor(theme.ink))
        painter.drawText(room, middle, count)
        free = room.width() - metrics.horizontalAdvance(count) - gap
        status = metrics.elidedText(headline(self.frame), Qt.TextElideMode.ElideRight, free)
        painter.setPen(QColor(theme.muted))
        painter.drawText(room, middle | Qt.AlignmentFlag.AlignRight, status)
