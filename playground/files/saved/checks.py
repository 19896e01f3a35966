"""Which scenes make sense. One that passes is safe to train and to draw."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from playground.core.dataset import MAX_CLASSES, MAX_COLUMNS, MAX_MAGNITUDE, MAX_ROWS, Dataset
from playground.core.document import Document, Pick
from playground.core.scene import MAX_PINS, HandLine, Pin, Scene, View
from playground.files.errors import FileError
from playground.i18n import tr
from playground.models import MODELS
from playground.pictures.overlays import every_overlay
from playground.pictures.tabs import tabs_of

MAX_ID = 2**53  # Every JSON reader holds whole numbers up to here exactly.
MAX_NAME = 2**17  # Characters: the longest cell that a table can hold
MAX_STEP = 10**9
FURTHEST = 100 * MAX_MAGNITUDE  # The canvas reaches beyond its outermost points.
FINEST = 1e-14  # Of a coordinate's size: a narrower canvas has too few numbers in it to draw.


def check_shape(rows: int, columns: int) -> None:
    if rows > MAX_ROWS:
        raise FileError(tr("There are more than {limit:,} points.", limit=MAX_ROWS))
    if not 1 <= columns <= MAX_COLUMNS:
        raise FileError(tr("There must be from 1 to {limit:,} columns.", limit=MAX_COLUMNS))


def check_dataset(data: Dataset) -> None:
    check_shape(len(data), len(data.columns))
    if not 1 <= len(data.classes) <= MAX_CLASSES:
        raise FileError(tr("There must be from 1 to {limit} classes.", limit=MAX_CLASSES))
    if max(map(len, (data.class_column, *data.columns, *data.classes))) > MAX_NAME:
        raise FileError(tr("A name is over the limit of {limit:,} characters.", limit=MAX_NAME))
    if not np.abs(data.values).max(initial=0) <= MAX_MAGNITUDE:
        raise FileError(
            tr("Numbers must be finite, and no larger than {limit:g}.", limit=MAX_MAGNITUDE)
        )
    if data.labels.max(initial=0) >= len(data.classes):
        raise FileError(tr("A point has a class that does not exist."))
    if (np.diff(data.ids) <= 0).any():
        raise FileError(tr("The ids of the points must rise from each point to the next."))
    if len(set(data.colours) & set(range(MAX_CLASSES))) != len(data.colours):
        raise FileError(tr("Each class must have a colour of its own, from the palette."))
    made = {name for column in data.file_columns for name in column.made}
    has_zone = any(own.first_day and own.first_day.tzinfo for own in data.file_columns)
    if has_zone or (made and not made.issuperset(data.columns)):
        raise FileError(tr("The columns of the points do not fit those of their table."))


def check_scene(scene: Scene) -> None:
    if len(scene.view.pins) > MAX_PINS:
        raise FileError(tr("There are more than {limit} pinned results.", limit=MAX_PINS))
    results: tuple[Scene | Pin, ...] = (scene, *scene.view.pins)
    for result in results:
        _check_document(result.document)
        check_step(result.step)
    tabs = {tab.key for model in MODELS.values() for tab in tabs_of(model)}
    for key in (scene.view.overlays - set(every_overlay(MODELS.values()))) | (
        {scene.view.tab} - tabs
    ):
        raise FileError(tr("The file has a wrong entry ({detail}).", detail=key[:40]))
    for _, complaint in _misfits(scene.view, scene.document.data):
        raise FileError(complaint)


def check_step(step: int) -> None:
    if abs(step) > MAX_STEP:
        raise FileError(tr("A step's number is over the limit of {limit:,}.", limit=MAX_STEP))


def tidied(scene: Scene) -> Scene:
    """Reset the parts of the view that no longer fit, which must never stand in a save's way."""
    misfits = _misfits(scene.view, scene.document.data)
    return replace(scene, view=replace(scene.view, **{n: getattr(View, n) for n, _ in misfits}))


def _check_document(document: Document) -> None:
    count = len(document.data.columns)
    exist = all(0 <= axis < count for axis in document.axes)
    if not exist or len(set(document.axes)) != min(count, 2):
        raise FileError(tr("The axes must be two different columns of the points."))
    if not all(map(_is_possible, document.picks)):
        raise FileError(tr("A hand-picked step does not fit its model."))


def _is_possible(pick: Pick) -> bool:
    """Its points and classes need not exist: an edit may have removed them since."""
    methods = MODELS[pick.model].methods if pick.model in MODELS else ()
    return (
        any(0 < method.learner.picks == len(pick.ids) for method in methods)
        and len(pick.ids) == len(set(pick.ids))
        and all(0 <= point <= MAX_ID for point in pick.ids)
        and 0 <= pick.pair[0] < pick.pair[1] < MAX_CLASSES
        and 1 <= pick.step <= MAX_STEP
    )


def _misfits(view: View, data: Dataset) -> Iterator[tuple[str, str]]:
    """Each field of the view that cannot be shown with these points, and why."""
    if view.bounds is not None and not (_is_span(*view.bounds[:2]) and _is_span(*view.bounds[2:])):
        yield "bounds", tr("The bounds of the canvas are reversed, too close or too far apart.")
    if view.cut is not None and not (len(view.cut) == len(data.columns) and _are_near(view.cut)):
        yield "cut", tr("The slice must give one value of ordinary size for each column.")
    if view.pair is not None and not 0 <= view.pair[0] < view.pair[1] < len(data.classes):
        yield "pair", tr("The chosen pair of classes does not exist.")
    if view.probe is not None and not _are_near(view.probe):
        yield "probe", tr("The point to predict is too far away.")
    if view.line is not None and not _is_drawable(view.line):
        yield "line", tr("The line fitted by hand has a number out of range.")
    if any(len(pin.document.data.columns) != len(data.columns) for pin in view.pins):
        yield "pins", tr("A pinned result has other columns than the points.")


def _are_near(coordinates: Iterable[float]) -> bool:
    return all(abs(value) <= FURTHEST for value in coordinates)


def _is_span(low: float, high: float) -> bool:
    narrowest = FINEST * max(abs(low), abs(high), 1 / FURTHEST)
    return _are_near((low, high)) and high - low > narrowest


def _is_drawable(line: HandLine) -> bool:
    dx, dy = (abs(end - start) for start, end in zip(line.start, line.end, strict=True))
    has_slope = dx == 0 or dy <= 1e30 * dx
    return _are_near((*line.start, *line.end)) and has_slope and 1e-30 <= line.scale <= 1e30
