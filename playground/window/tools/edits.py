"""The edits that the menu, the keys and the tools share."""

from dataclasses import replace
from itertools import count
from typing import Any

import numpy as np

from playground.core.arrays import Floats, Ints
from playground.core.dataset import MAX_MAGNITUDE, Dataset
from playground.core.document import Document
from playground.i18n import tr
from playground.pictures.canvas.plane import Plane
from playground.window.session import Session


def moved(session: Session, ids: Ints, xy: Floats) -> Document:
    """With these points at these places on the canvas. The same document if nothing changes."""
    document, data = session.document, session.document.data
    rows = data.rows_of(ids)
    if len(rows) != len(xy):
        return document
    xy = np.clip(xy, -MAX_MAGNITUDE, MAX_MAGNITUDE)
    values = Plane(document, session.view.cut).values(xy, data.values[rows])
    same = np.array_equal(values, data.values[rows])
    return document if same else document.with_data(data.moved(rows, values))


def with_new_class(data: Dataset) -> Dataset:
    """After −1 and +1 come +2, +3, and so on."""
    signed = data.classes[:2] == Dataset.of().classes
    names = (
        f"+{k}" if signed else tr("class {number}", number=k + 1) for k in count(len(data.classes))
    )
    return replace(data, classes=(*data.classes, next(n for n in names if n not in data.classes)))


def with_settings(document: Document, **changes: Any) -> Document:
    """Clicked and typed classes are named by their labels, so they follow a change of notation."""
    changed, data = document.with_settings(**changes), document.data
    old, new = (
        ("0", "1") if own.settings.binary_labels else Dataset.of().classes
        for own in (document, changed)
    )
    follows = old != new and data.classes == old and not data.file_columns
    return changed.with_data(replace(data, classes=new)) if follows else changed


def delete_selected(session: Session) -> None:
    data = session.document.data
    rest = data.without(data.rows_of(session.view_state.selected))
    session.edit(session.document.with_data(rest), tr("Delete"))


def relabel_selected(session: Session) -> None:
    """All go to the class after that of the first."""
    data = session.document.data
    if len(rows := data.rows_of(session.view_state.selected)):
        data = with_new_class(data) if len(data.classes) == 1 else data
        label = (data.labels[rows[0]] + 1) % len(data.classes)
        session.edit(session.document.with_data(data.relabelled(rows, label)), tr("Change class"))


def clear_points(session: Session) -> None:
    data = session.document.data
    document = replace(session.document, data=data.without(np.arange(len(data))), picks=())
    session.edit(document, tr("Clear"))


def forget_picks(session: Session) -> None:
    session.edit(replace(session.document, picks=()), tr("Forget the chosen steps"))
