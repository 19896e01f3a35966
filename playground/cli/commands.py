"""The commands that need no display. Each returns its exit status."""

import argparse
import json
import os
from dataclasses import replace
from pathlib import Path

from playground.api.options import Options
from playground.api.source import Source, open_source
from playground.api.sweeps import SweepResult
from playground.api.trained import TrainedRun
from playground.cli import console
from playground.cli.arguments import CANVAS
from playground.cli.homework import write_homework
from playground.cli.predictions import predictions_for, predictions_report
from playground.core.activity import doing
from playground.core.work import finish
from playground.explain.report import result_notes, steps_report
from playground.explain.scales import scaling_note
from playground.files import documents, exports
from playground.files.atomic import write_atomically
from playground.files.errors import UsageError
from playground.files.exports.left_out import left_out_of_csv
from playground.files.tables import table_csv
from playground.i18n import tr
from playground.pictures.experiments.diagram import ExperimentDiagram

PICTURES = (".png", ".svg", ".pdf", ".gif")
PICTURE_SIZE = (960, 720)
FORMATS = (*PICTURES, *exports.SUFFIXES, documents.SUFFIX)
# The options of export, and the formats that each has an effect on
EFFECTS = {
    "step": (*PICTURES, *exports.TABLES, documents.SUFFIX),
    "worksheet": (*exports.TABLES, ".pdf"),
    "view": PICTURES,
    "size": PICTURES,
    "theme": PICTURES,
}


def train(options: argparse.Namespace) -> int:
    source = _source(options)
    run = TrainedRun(source)
    predictions = predictions_for(run.frame, source.options)
    console.tell(*source.option_notes, *(predictions.notes if predictions else ()))
    if options.json:
        console.tell(*source.data_notes, *result_notes(run.frame))
        added = {"predictions": predictions.values} if predictions else {}
        console.show(json.dumps(run.to_dict() | added, allow_nan=False))
    else:
        steps = options.trace and steps_report(run.frame)
        parts = [str(run), steps, predictions and predictions_report(predictions)]
        console.show("\n\n".join(part for part in parts if part))
    return 0


def sweep(options: argparse.Namespace) -> int:
    over = dict(text.partition("=")[::2] for text in options.over)
    if len(over) < len(options.over):
        raise UsageError(tr("Name each setting to sweep once, with at least one value."))
    result = SweepResult(_source(options), over, options.folds)
    source = result.source
    console.tell(*source.option_notes, *scaling_note(source.scene.document))
    if options.json:
        console.tell(*source.data_notes, *result.mishaps)
    console.show(json.dumps(result.to_dict(), allow_nan=False) if options.json else str(result))
    return 0


def _source(options: argparse.Namespace) -> Source:
    given = {name: value for name, value in vars(options).items() if value is not None}
    return open_source(options.file, None, Options(given, typed=True))


def export(options: argparse.Namespace) -> int:
    suffix = _format(options)
    source = _source(options)
    scene = source.scene
    if options.step is not None or options.worksheet:
        scene = replace(scene, step=1 if options.step is None else options.step, solved=False)
    saves = options.data or suffix == documents.SUFFIX  # Neither holds a run.
    if options.learner and not saves and not options.predict:
        TrainedRun(source)  # Code that fails gets its message, and no file.
    with doing(lambda: tr("Making the {format} file", format=suffix)):
        _write(replace(source, scene=scene), suffix, options)
    instead = "--data" if options.data else "--predict" if options.predict else None
    idle = [name for name, formats in EFFECTS.items() if instead or suffix not in formats]
    if _tabulates_experiment(suffix, options):
        idle = [name for name in EFFECTS if name != "view"]
    if options.worksheet and suffix == ".pdf":
        idle, instead = ["view", "size", "theme"], "--worksheet"
    notes = source.options.unused(idle + ["learner"] * saves, instead or suffix)
    console.tell(*source.option_notes, *notes, *source.data_notes, *scaling_note(scene.document))
    if options.data:
        console.tell(*left_out_of_csv(scene.document))
    return 0


def _tabulates_experiment(suffix: str, options: argparse.Namespace) -> bool:
    other = options.data or options.predict
    return options.view == ExperimentDiagram.key and suffix in exports.TABLES and not other


def _format(options: argparse.Namespace) -> str:
    out: Path = options.out
    suffix = out.suffix.lower()
    if suffix not in FORMATS:
        raise UsageError(tr("OUT must end in one of: {formats}.", formats=", ".join(FORMATS)))
    if options.data and suffix != ".csv":
        raise UsageError(tr("--data writes a .csv file."))
    if options.predict and suffix != ".csv":
        raise UsageError(tr("--predict writes a .csv file."))
    # Unlike Path's, this `exists` is False for a name that is too long or not allowed.
    sources = filter(os.path.exists, (options.file, options.predict or options.file))
    if os.path.exists(out) and any(map(out.samefile, sources)):  # noqa: PTH110
        raise UsageError(tr("OUT is FILE itself, which would be lost. Choose another name."))
    return suffix


def _write(source: Source, suffix: str, options: argparse.Namespace) -> None:
    scene = source.scene
    if suffix in PICTURES:
        from playground.plots.export import export_headless, start_headless
        from playground.plots.export.sheets import worksheet_pdf
        from playground.window.language import apply_language

        start_headless()
        apply_language(options.language)  # For its font
        if options.worksheet and suffix == ".pdf":
            write_atomically(options.out, finish(worksheet_pdf(scene)))
            return
        tab = None if options.view in (None, CANVAS) else options.view
        size, dark = options.size or PICTURE_SIZE, options.theme == "dark"
        export_headless(scene, options.out, tab=tab, size=size, dark=dark)
    elif options.predict:
        predictions = predictions_for(TrainedRun(source).frame, source.options)
        assert predictions is not None
        write_atomically(options.out, table_csv(predictions.table))
        console.tell(*predictions.notes)
    elif suffix == documents.SUFFIX:
        documents.save_scene(scene, options.out)
    elif _tabulates_experiment(suffix, options):
        write_atomically(options.out, finish(exports.export_experiment(scene, suffix)))
    else:
        work = exports.export_text(scene, suffix, worksheet=options.worksheet, data=options.data)
        write_atomically(options.out, finish(work))


COMMANDS = {"train": train, "export": export, "sweep": sweep, "homework": write_homework}
