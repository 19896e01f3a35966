"""With more features than axes, the canvas can place the points by f(x) instead of slicing."""

import numpy as np

from playground.core.arrays import Floats
from playground.core.document import Document
from playground.core.frame import Moment
from playground.i18n import tr
from playground.pictures.canvas.plane import Plane
from playground.pictures.geometry import Bounds, span_of
from playground.pictures.glide import gliding
from playground.pictures.overlays import Overlay
from playground.pictures.view_state import ViewState


def projection_switch(document: Document) -> Overlay | None:
    """None if the canvas shows every feature as it is."""
    if set(document.features) <= set(document.axes):
        return None
    return Overlay.ALONG if document.classifies else Overlay.FITTED


def is_projected(view_state: ViewState) -> bool:
    """It takes one function that tells the points apart, and nothing of the user's in the slice."""
    document, frame, view = view_state.document, view_state.frame, view_state.view
    switch = projection_switch(document)
    if switch is None or not view_state.shows(switch) or view.line or view.probe or frame is None:
        return False
    if view.practice:  # A place along w tells f.
        return False
    old = frame.document
    same = (old.data.columns, old.axes, old.features, old.classifies)
    if same != (document.data.columns, document.axes, document.features, document.classifies):
        return False
    one = len(frame.moments) == 1 or view.pair is not None
    return one and view_state.moment.has_answer and bool(view_state.moment.f.any())


def projection(view_state: ViewState, sliced: Plane) -> tuple[Plane, Bounds]:
    document, moment, glide = view_state.document, view_state.moment, view_state.glide

    def outputs(moment: Moment) -> Floats:
        if moment.part.document.data is document.data:
            return moment.outputs
        with np.errstate(all="ignore"):  # The frame lags behind an edit.
            return moment.function(document.data.values[:, document.features])

    def span(moment: Moment) -> Floats:
        if document.classifies:  # The boundary holds still in the middle.
            reach = np.append(outputs(moment), moment.learner.output_scale)
            return np.array(span_of(np.append(reach, -reach), 0.05))
        return np.array(span_of(np.append(outputs(moment), sliced.xy[:, 1])))

    across = Plane(document, sliced.cut, gliding(glide, moment, outputs))
    left, right = gliding(glide, moment, span)
    bounds = Bounds(left, right, *span_of(sliced.xy[:, 1]))
    return across, Bounds.centred(bounds.centre, bounds.size)


def projection_title(document: Document) -> str:
    if document.classifies:
        return tr("f(x): all {count} features, seen along w", count=len(document.features))
    return tr("f(x): fitted from all {count} features", count=len(document.features))
