"""The linked view of the scene's experiment. It is offered only while there is one."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from playground.core.arrays import Floats
from playground.core.document import Document
from playground.core.experiment import ExperimentKind
from playground.core.frame import Frame
from playground.core.scene import EXPERIMENT_TAB
from playground.experiments.compare import Comparison
from playground.experiments.repeat import Repeat
from playground.experiments.sizes import Sizes
from playground.experiments.study import Study, Unsuitable
from playground.experiments.sweep import Sweep, with_values
from playground.explain.experiments import verdict
from playground.explain.names import run_name
from playground.i18n import phrase, tr
from playground.pictures.canvas.artist import CanvasArtist
from playground.pictures.diagram import Diagram, Edit, Fitted, GridCell, Size, message, nothing_yet
from playground.pictures.experiments.errors import paths_picture, sizes_picture, sweep_picture
from playground.pictures.experiments.fits import fits_picture
from playground.pictures.experiments.grid import case_at
from playground.pictures.experiments.heat_map import heat_map
from playground.pictures.experiments.histogram import errors_histogram, steps_histogram
from playground.pictures.marks import Picture
from playground.pictures.view_state import ViewState

Drawing = Callable[[Size], Picture | Fitted]


class ExperimentDiagram(Diagram):
    key, title = EXPERIMENT_TAB, phrase("Experiment")
    tip = phrase("Many runs, to answer one question.")
    heights = (3, 2)

    def __init__(self) -> None:
        self._artists = CanvasArtist(), CanvasArtist()

    def arrangement(self, view_state: ViewState) -> Sequence[GridCell]:
        cells = range(len(self._drawings(view_state)))
        beside = isinstance(view_state.study, Comparison)
        return [(0, k, 1, 1) if beside else (k, 0, 1, 1) for k in cells]

    def pictures(self, view_state: ViewState, sizes: Sequence[Size]) -> Sequence[Picture | Fitted]:
        drawings = self._drawings(view_state)
        return [draw(size) for draw, size in zip(drawings, sizes, strict=False)]

    def caption(self, view_state: ViewState) -> str:
        return " ".join(verdict(view_state.study)) if isinstance(view_state.study, Study) else ""

    def _drawings(self, view_state: ViewState) -> list[Drawing]:
        match study := view_state.study:
            case Sweep() if len(study.names) == 1:
                kinds = [sweep_picture, *[paths_picture] * bool(study.paths)]
                return [partial(kind, view_state, study) for kind in kinds]
            case Sweep() if len(study.names) == 2:
                return [partial(heat_map, view_state, study)]
            case Sizes():
                return [partial(sizes_picture, view_state, study)]
            case Repeat() if study.steps:
                return [partial(kind, view_state, study) for kind in _repeat_pictures(study)]
            case Comparison(frame=Frame() as pinned):
                own = [view_state.frame] if view_state.alone and view_state.frame else []
                return [
                    partial(_canvas, artist, view_state, frame, frame is pinned)
                    for artist, frame in zip(self._artists, [*own, pinned], strict=False)
                ]
        return [lambda _: message(str(study) if isinstance(study, Unsuitable) else nothing_yet())]

    def pointed(self, view_state: ViewState, xy: Floats) -> Document | None:
        sweep = view_state.study
        case = case_at(sweep, xy) if isinstance(sweep, Sweep) else None
        return sweep.trial(case) if isinstance(sweep, Sweep) and case is not None else None

    def clicked(self, view_state: ViewState, xy: Floats) -> Edit | None:
        sweep = view_state.study
        if not isinstance(sweep, Sweep) or (case := case_at(sweep, xy)) is None:
            return None
        document = with_values(view_state.document, sweep.combinations[case])
        return Edit(document, tr("Take a value from the sweep"))


def _repeat_pictures(repeat: Repeat) -> list[Callable[[ViewState, Repeat, Size], Picture]]:
    if (
        repeat.experiment.kind is ExperimentKind.TARGETS
    ):  # Fits to different targets make no one picture.
        return [*[steps_histogram] * repeat.takes_steps, errors_histogram]
    if repeat.takes_steps:
        return [fits_picture, steps_histogram]
    shows_errors = len(repeat.known_errors) and repeat.document.classifies
    return [fits_picture, errors_histogram] if shows_errors else [fits_picture]


def _canvas(
    artist: CanvasArtist, view_state: ViewState, frame: Frame, pinned: bool, _: Size
) -> Fitted:
    run = tr("{run}, step {step}", run=run_name(frame.document), step=frame.step)
    run = run_name(frame.document) if frame.shortcut else run
    title = tr("Pinned: {run}", run=run) if pinned else run
    view = replace(view_state.view, line=None, probe=None)
    if frame.document.axes != view_state.document.axes:
        view = replace(view, bounds=None)
    fitted = artist.picture(replace(view_state.showing(frame), view=view, pins=(), best=None))
    named = partial(replace, title=title, legend=True)
    return Fitted(named(fitted.blank), lambda room: named(fitted.draw(room)))
