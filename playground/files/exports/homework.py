"""A folder of homework: a sheet for each variant, one key, and the variants as documents."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from playground.core.document import Document
from playground.core.run import END
from playground.core.scene import Scene
from playground.core.work import Work
from playground.explain.blocks import Remark
from playground.explain.names import summary
from playground.files import documents
from playground.files.atomic import write_atomically
from playground.files.errors import FileError
from playground.files.exports.sheets import sheets_latex
from playground.i18n import tr, translated
from playground.practice.problems import NoProblem, variants
from playground.practice.sheets import Sheet, key_sheet, problem_sheet

Printer = Callable[[Sequence[Sheet]], Work[bytes]]  # It makes a PDF.


def homework(pattern: Document, count: int, seed: int, pdf: Printer) -> Work[dict[str, bytes]]:
    """Each file's content, by its name. Raises FileError."""
    try:
        problems = yield from variants(pattern, count, seed)
    except NoProblem as error:
        raise FileError(str(error)) from None
    files: dict[str, bytes] = {}
    keys, model = [], translated(pattern.model.title)
    for place, document in enumerate(problems, 1):
        name = f"sheet-{place:02}"
        title = tr("{model}: sheet {number}", model=model, number=place)
        sheet = yield from problem_sheet(document, title)
        files |= yield from _printed(name, [sheet], pdf)
        files[name + documents.SUFFIX] = documents.encode(Scene(document, step=END))
        key = yield from key_sheet(document, tr("Key to sheet {number}", number=place))
        origin = tr("{run}. Seed {seed}.", run=summary(document), seed=seed)
        keys.append(replace(key, parts=[Remark(origin), *key.parts]))
    return files | (yield from _printed("key", keys, pdf))


def _printed(name: str, sheets: list[Sheet], pdf: Printer) -> Work[dict[str, bytes]]:
    source = "\n".join([*sheets_latex(sheets), ""]).encode()
    return {f"{name}.pdf": (yield from pdf(sheets)), f"{name}.tex": source}


def check_folder(folder: Path, count: int) -> None:
    """Sheets of a larger set would be left with a key that is not theirs. Raises FileError."""
    for path in sorted(folder.glob("sheet-*.pdf")):
        if (found := re.fullmatch(r"sheet-(\d+)", path.stem)) and int(found[1]) > count:
            text = tr(
                "That folder holds “{name}”, which the new key would not cover. Choose another.",
                name=path.name,
            )
            raise FileError(text)


def write_folder(folder: Path, files: dict[str, bytes]) -> None:
    """Raises FileError."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        text = tr(
            "The folder “{name}” was not made: {reason}.", name=folder.name, reason=error.strerror
        )
        raise FileError(text) from error
    for name, content in files.items():
        write_atomically(folder / name, content)
