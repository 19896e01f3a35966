"""From a file, an example or arrays, and the options, to a scene."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from playground.api.arrays import load_arrays
from playground.api.options import READING, Options
from playground.core.activity import doing
from playground.core.document import Document
from playground.core.model import Task
from playground.core.run import END
from playground.core.scene import Scene, View
from playground.files.documents import SUFFIX, open_scene
from playground.files.errors import UsageError
from playground.files.examples import example
from playground.files.tables import Choices, Kind, load
from playground.files.tables.classes import Categories, with_positive
from playground.files.tables.loading import Loaded
from playground.files.tables.opening import table_document
from playground.files.tables.reading import read_table
from playground.files.tables.table import Table, find_column
from playground.i18n import tr
from playground.own.code import OwnCode

EXAMPLE = "example:"


@dataclass(frozen=True)
class Source:
    scene: Scene
    options: Options
    dropped: int = 0
    data_notes: tuple[str, ...] = ()  # What was guessed, skipped, merged or left out
    option_notes: tuple[str, ...] = ()
    y: Any = None  # The targets as Python gave them


def open_source(data: Any, y: Any, options: Options, *, watched: bool = False) -> Source:
    """Raises FileError or UsageError. `watched` is for the window."""
    seeded = options["over"] is not None  # A sweep's folds are random.
    if not isinstance(data, str | os.PathLike):
        loaded, y = load_arrays(data, y, _choices(options))
        notes = options.unused(READING, tr("arrays"))
        source = replace(_loaded(loaded, options, notes, watched), y=y)
    elif y is not None:
        raise UsageError(tr("A file holds its own y. Name that column with target."))
    elif str(data).startswith(EXAMPLE):
        chosen = example(str(data)[len(EXAMPLE) :])
        source = _saved(replace(chosen.scene(seed=options.seed), step=END), options)
        seeded |= chosen.size is not None
    elif Path(data).suffix.lower() == SUFFIX:
        source = _saved(open_scene(Path(data)), options)
    else:
        table = _read(Path(data), options)
        if table.sheet is None:
            notes = options.unused(["sheet"], tr("a text file"))
        else:
            notes = options.unused(["separator", "encoding"], tr("a workbook"))
        source = _loaded(load(table, _choices(options)), options, notes, watched)
    document, notes = options.applied(source.scene.document, seeded=seeded)
    if not document.classifies:
        notes += options.unused(["positive"], tr("regression"))
    if options["learner"] is not None:
        document = OwnCode(Path(options["learner"])).in_charge_of(document)
    solved = source.scene.solved or (document.answers_at_once and source.scene.step == END)
    scene = replace(source.scene, document=document, solved=solved and not options.asks_for_steps)
    return replace(source, scene=scene, option_notes=(*source.option_notes, *notes))


def _read(path: Path, options: Options) -> Table:
    shares = [0.0]
    with doing(lambda: tr("Reading the table: {share}", share=f"{shares[-1]:.0%}")):
        return read_table(path, options.reading, shares.append)


def _choices(options: Options) -> Choices:
    regression = None if options.model is None else options.model.task is Task.REGRESS
    kinds = dict.fromkeys(options["categories"] or (), Kind.CATEGORY)
    return Choices(options["target"], options["features"], options["positive"], regression, kinds)


def _loaded(loaded: Loaded, options: Options, notes: list[str], watched: bool) -> Source:
    scene = Scene(table_document(loaded, options.model, watched=watched), END)
    return Source(scene, options, len(loaded.dropped), loaded.notes, tuple(notes))


def _saved(scene: Scene, options: Options) -> Source:
    document = scene.document.with_model(options.model or scene.document.model)
    if options["target"] is not None or options["features"] is not None:
        document = _with_columns(document, options["target"], options["features"])
        scene = replace(scene, view=View(overlays=scene.view.overlays))  # Its axes may be others.
    if options["positive"] is not None and document.classifies:
        document = _with_positive(document, options["positive"])
        scene = replace(scene, view=replace(scene.view, pair=None))
    idle = ["categories"] if options["predict"] else ["categories", *READING]
    notes = options.unused(idle, tr("a document"))
    return Source(replace(scene, document=document), options, option_notes=tuple(notes))


def _with_columns(document: Document, target: str | None, wanted: Sequence[str] | None) -> Document:
    """A document's columns count from 1 as in its CSV export, where the classes come last."""
    data = document.data
    names, classes = (*data.columns, data.class_column), len(data.columns)
    usual = classes if document.classifies else document.axes[1]
    y = usual if target is None else find_column(names, target)
    if document.classifies and y != classes:
        raise UsageError(tr("This document's classes are in “{name}”.", name=data.class_column))
    others = [j for j in range(classes) if j != y]
    features = others if wanted is None else [find_column(names, name) for name in wanted]
    if y in features or len(set(features)) < len(features):
        raise UsageError(tr("Choose each column only once, as a feature or as the target."))
    kept = features if document.classifies else [*features, y]
    if classes in kept:
        raise UsageError(tr("“{name}” holds classes, not numbers.", name=data.class_column))
    data = replace(data, columns=tuple(names[j] for j in kept), values=data.values[:, kept])
    axes = Document.of(data, document.model).axes
    return replace(document, data=data, axes=axes).prepared(all_features=True)


def _with_positive(document: Document, positive: str) -> Document:
    data = document.data
    classes = with_positive(Categories(data.classes, data.labels), positive)
    if classes.names == data.classes:
        return document
    colours = data.colours[::-1] if len(data.colours) == len(data.classes) == 2 else ()
    data = replace(data, classes=classes.names, labels=classes.labels, colours=colours)
    picks = document.picks if len(document.data.classes) == 2 else ()
    return replace(document, data=data, picks=picks)
