"""From FILE and the options to a scene."""

import argparse
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields, replace
from pathlib import Path

from playground.cli.console import UsageError
from playground.cli.settings import configured, flag
from playground.core.document import Document
from playground.core.model import Task
from playground.core.run import END
from playground.core.scene import Scene, View
from playground.files.documents import SUFFIX, open_scene
from playground.files.examples import example
from playground.files.tables import Choices, Kind, Reading, load, read_table
from playground.files.tables.classes import Categories, with_positive
from playground.files.tables.opening import table_document
from playground.files.tables.table import find_column
from playground.i18n import tr
from playground.models import MODELS

EXAMPLE = "example:"
STEP_OPTIONS = ("method", "trace", "step", "max_steps", "tolerance", "rate", "start", "order")
READING = tuple(entry.name for entry in fields(Reading))


@dataclass(frozen=True)
class Source:
    scene: Scene
    dropped: int = 0
    data_notes: tuple[str, ...] = ()  # What was guessed, skipped, merged or left out
    option_notes: tuple[str, ...] = ()


def open_source(options: argparse.Namespace) -> Source:
    if options.file.startswith(EXAMPLE):
        source = _saved(replace(example(options.file[len(EXAMPLE) :]).scene(), step=END), options)
    elif Path(options.file).suffix.lower() == SUFFIX:
        source = _saved(open_scene(Path(options.file)), options)
    else:
        source = _table(options)
    document, notes = configured(source.scene.document, options)
    if not document.classifies:
        notes += unused(options, ["positive"], tr("regression"))
    solved = source.scene.solved or (document.model.answers_at_once and source.scene.step == END)
    scene = replace(source.scene, document=document, solved=solved and not asks_for_steps(options))
    return replace(source, scene=scene, option_notes=(*source.option_notes, *notes))


def asks_for_steps(options: argparse.Namespace) -> bool:
    """Whether an option concerns the way to the answer, and not just the answer."""
    given = (getattr(options, name, None) for name in STEP_OPTIONS)
    return any(value is not None and value is not False for value in given)


def unused(options: argparse.Namespace, names: Iterable[str], case: str) -> list[str]:
    """A note on each of these options that was given."""
    given = [name for name in names if getattr(options, name) is not None]
    return [tr("{option} has no effect here ({run}).", option=flag(n), run=case) for n in given]


def reading_of(options: argparse.Namespace) -> Reading:
    return Reading(**{name: getattr(options, name) for name in READING})


def _table(options: argparse.Namespace) -> Source:
    table = read_table(Path(options.file), reading_of(options))
    model = MODELS.get(options.model)
    regression = None if model is None else model.task is Task.REGRESS
    kinds = dict.fromkeys(options.categories or (), Kind.CATEGORY)
    choices = Choices(options.target, options.features, options.positive, regression, kinds)
    loaded = load(table, choices)
    document = table_document(loaded, model, watched=False)
    if table.sheet is None:
        notes = unused(options, ["sheet"], tr("a text file"))
    else:
        notes = unused(options, ["separator", "encoding"], tr("a workbook"))
    return Source(Scene(document, END), len(loaded.dropped), loaded.notes, tuple(notes))


def _saved(scene: Scene, options: argparse.Namespace) -> Source:
    document = scene.document.with_model(MODELS.get(options.model, scene.document.model))
    if options.target is not None or options.features is not None:
        document = _with_columns(document, options.target, options.features)
        scene = replace(scene, view=View(overlays=scene.view.overlays))  # Its axes may be others.
    if options.positive is not None and document.classifies:
        document = _with_positive(document, options.positive)
        scene = replace(scene, view=replace(scene.view, pair=None))
    idle = ["categories"] if options.predict else ["categories", *READING]
    notes = unused(options, idle, tr("a document"))
    return Source(replace(scene, document=document), option_notes=tuple(notes))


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
