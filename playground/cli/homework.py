"""The command that writes a folder of homework."""

import argparse

from playground.api.options import Options
from playground.cli import console
from playground.core.activity import doing
from playground.core.dataset import Dataset
from playground.core.document import Document
from playground.core.work import finish
from playground.explain.names import summary
from playground.files.errors import UsageError
from playground.files.exports.homework import check_folder, homework, write_folder
from playground.i18n import tr, tr_count
from playground.practice.exercise import exercise_kind
from playground.practice.problems import NoProblem, generator_of, template


def write_homework(options: argparse.Namespace) -> int:
    from playground.plots.export import start_headless
    from playground.plots.export.sheets import sheets_pdf
    from playground.window.language import apply_language

    given = {name: value for name, value in vars(options).items() if value is not None}
    pattern, notes = _pattern(Options(given, typed=True))
    check_folder(options.folder, options.variants)
    start_headless()
    apply_language(options.language)  # For its font
    with doing(lambda: tr("Making the sheets and their key")):
        files = finish(homework(pattern, options.variants, options.variant_seed, sheets_pdf))
    write_folder(options.folder, files)
    console.tell(*notes)
    text = tr_count(
        "Wrote {n} sheet and its key to {folder} ({run}).",
        "Wrote {n} sheets and their key to {folder} ({run}).",
        options.variants,
        folder=options.folder,
        run=summary(pattern),
    )
    console.show(text)
    return 0


def _pattern(options: Options) -> tuple[Document, list[str]]:
    """The settings of every variant, and a note on each option that has no effect."""
    assert options.model is not None
    document, _ = options.applied(Document.of(Dataset.of(), options.model))
    if options.model.answers_at_once and not options.asks_for_steps:
        document = document.exact or document
    try:
        generator = generator_of(document)
        followed = generator.follows(document)
        pattern, notes = options.applied(generator.command_default(template(document)))
    except NoProblem as error:
        raise UsageError(str(error)) from None
    if exercise_kind(pattern) is None:
        followed.remove("method")
    for name in sorted(pattern.settings.in_use().keys() - {*followed}):
        if getattr(pattern.settings, name) != getattr(options.model.defaults, name):
            text = tr("{option} gives no problem to work by hand.", option=options.spelled(name))
            raise UsageError(text)
    return pattern, notes
