"""All that a view is handed to draw. Views hold no other state, so exports can reuse them."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np

from playground.core.arrays import Ints
from playground.core.curve import Curve, CurveMeter
from playground.core.document import Document
from playground.core.frame import Frame, Moment
from playground.core.functions import Weights
from playground.core.outcome import CannotTrain, Obstacle
from playground.core.run import END, Run, frame_at, shortcut
from playground.core.scene import Pin, Scene, View
from playground.core.work import Work
from playground.experiments.study import Study, Unsuitable
from playground.explain.names import pair_name
from playground.explain.status import obstacle_hint
from playground.i18n import tr
from playground.pictures.attempt import Attempt
from playground.pictures.glide import Glide
from playground.pictures.overlays import Overlay, OverlayOption
from playground.pictures.theme import Theme


def no_ids() -> Ints:
    return np.zeros(0, np.intp)


@dataclass(frozen=True, eq=False)
class ViewState:
    document: Document
    view: View
    theme: Theme
    frame: Frame | None = None  # Of an earlier document, while a replay catches up
    weights: Weights | None = None  # Of the pair of classes in view
    support: Ints = field(default_factory=no_ids)  # The ids of its support vectors
    obstacle: CannotTrain | None = None
    curve: Curve | None = None
    best: Frame | None = None  # The optimum, if the view asks for it
    pins: tuple[Frame, ...] = ()
    selected: Ints = field(default_factory=no_ids)
    hovered: int | None = None
    clicks_add: bool = True  # The tool in hand adds points.
    symbol: str = ""  # The symbol under the mouse in the explanation, such as "w". It is lit.
    attempt: Attempt | None = None  # While a question of practice is open
    glide: Glide | None = None  # While the picture is on its way to the frame
    study: Study | Unsuitable | None = None  # The view's experiment so far, or why it cannot be
    preview: Frame | None = None  # The model that is pointed at in a sweep
    alone: bool = False  # It is drawn for a file, with no canvas and no words beside it.
    pinned_runs: tuple[tuple[Frame, Curve], ...] = ()  # Each pin's whole run: its end and its curve

    def showing(self, frame: Frame) -> Self:
        """The same view of another run."""
        pair = self.view.pair
        return replace(
            self,
            document=frame.document,
            frame=frame,
            weights=frame.of_pair(pair).weights,
            support=frame.support_ids(pair),
            obstacle=None,
            glide=None,
        )

    @property
    def moment(self) -> Moment:
        """That of the pair of classes in view. There must be a frame."""
        assert self.frame is not None
        return self.frame.of_pair(self.view.pair)

    @property
    def overview(self) -> bool:
        """Whether the vote of many classes is on show, rather than one pair of them."""
        return self.frame is not None and self.frame.is_overview(self.view.pair)

    def of_which_pair(self, title: str = "") -> str:
        """A title for what shows `moment`. It names the pair of classes, if there are several."""
        if self.frame is None or len(self.frame.moments) == 1 or self.moment.part.pair is None:
            return title
        pair = pair_name(self.frame.document.data, self.moment.part.pair)
        return f"{pair} · {title}" if title else pair

    @property
    def advice(self) -> str:
        """What to do about the obstacle, with the tool in hand."""
        assert self.obstacle is not None
        one_class = self.obstacle.obstacle is Obstacle.ONE_CLASS
        if not self.clicks_add and one_class:
            return tr("Training needs two classes. Press P for the Point tool, and add the other.")
        if not self.clicks_add and not len(self.document.data):
            return tr("There are no points yet. Press P for the Point tool, and click to add some.")
        if one_class:
            return tr("Training needs two classes. A click adds one, and a right-click the other.")
        return obstacle_hint(self.obstacle, self.document)

    @cached_property
    def lit(self) -> Ints:
        return self.selected if self.hovered is None else np.append(self.selected, self.hovered)

    @property
    def stepped(self) -> float:
        """How much of the frame's own step is drawn. A glide from any other step shows it whole."""
        if self.glide and self.frame and self.glide.origin.step == self.frame.step - 1:
            return self.glide.share
        return 1.0

    def shows(self, overlay: OverlayOption) -> bool:
        return overlay in self.view.overlays

    def same_but_for_lights(self, other: "ViewState | None") -> bool:
        """Whether only the selection and the point under the mouse may differ."""
        names = ["document", "view", "theme", "frame", "obstacle", "best", "pins", "clicks_add"]
        names += ["study", "preview", "pinned_runs", "attempt"]
        if other is not None and (other.symbol, other.glide) != (self.symbol, self.glide):
            return False
        return other is not None and all(getattr(self, n) is getattr(other, n) for n in names)


def wants_best(view: View) -> bool:
    return Overlay.OPTIMUM in view.overlays or view.line is not None


def best_of(document: Document, near: Frame | None = None) -> Work[Frame | None]:
    try:
        return (yield from shortcut(document.built_in, near))
    except CannotTrain:
        return None


def pinned_frames(pins: tuple[Pin, ...]) -> Work[tuple[Frame, ...]]:
    frames = []
    for pin in pins:
        try:
            frames.append((yield from frame_at(pin.document, pin.step, pin.solved)))
        except CannotTrain:
            continue
    return tuple(frames)


def whole_runs(pinned: tuple[Frame, ...]) -> Work[tuple[tuple[Frame, Curve], ...]]:
    """Step by step to the end, even for a pin that the exact solver answered."""
    runs = []
    for frame in pinned:
        run = Run(frame.document)
        runs.append(((yield from run.reach(END)), (yield from CurveMeter(run).measure())))
    return tuple(runs)


def view_state_of(scene: Scene, theme: Theme, *, with_curve: bool = False) -> Work[ViewState]:
    """Work out everything from cold."""
    document, view = scene.document, scene.view
    pins = yield from pinned_frames(view.pins)
    try:
        run = Run(document)
    except CannotTrain as obstacle:
        return ViewState(document, view, theme, obstacle=obstacle, pins=pins)
    frame = yield from (shortcut(document) if scene.solved else run.reach(scene.step))
    best = (yield from best_of(document)) if wants_best(view) else None
    curve = None
    if with_curve:
        yield from run.reach(END)
        curve = yield from CurveMeter(run).measure()
    weights, support = frame.of_pair(view.pair).weights, frame.support_ids(view.pair)
    view_state = ViewState(document, view, theme, frame, weights, support, None, curve, best, pins)
    return replace(view_state, pinned_runs=(yield from whole_runs(pins if with_curve else ())))
