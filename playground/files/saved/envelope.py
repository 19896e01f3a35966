"""The outside of a saved file: its kind, its format, its content and its datasets."""

import codecs
import stat
from enum import StrEnum
from pathlib import Path
from typing import TypeVar

import msgspec

from playground.core.dataset import Dataset
from playground.files.errors import FileError
from playground.files.saved.datasets import DatasetRecord
from playground.files.saved.migration import migrated
from playground.files.saved.parsing import dump, parse, parse_exactly
from playground.i18n import tr

T = TypeVar("T")

FORMAT = 2
MAX_BYTES = 600 * 2**20  # The largest table that can be loaded, and a changed copy for each pin
MAX_OBJECTS = 500_000


class FileKind(StrEnum):
    DOCUMENT = "playground-document"
    LESSON = "playground-lesson"


class Header(msgspec.Struct):
    """All that every format, present or future, has in common."""

    kind: str = ""
    format: int = 0


class Envelope(Header, forbid_unknown_fields=True, kw_only=True):
    content: msgspec.Raw
    datasets: list[DatasetRecord]


def seal(kind: FileKind, content: object, datasets: list[Dataset]) -> bytes:
    """The content is indented for people to read. The numbers are not, as there may be millions."""
    text = msgspec.Raw(msgspec.json.format(dump(content), indent=1))
    parse_exactly(text, type(content))  # Never write what could not be read.
    records = [DatasetRecord.of(data) for data in datasets]
    sealed = dump(Envelope(kind, FORMAT, content=text, datasets=records)) + b"\n"
    _check_size(sealed)
    return sealed


def unseal(sealed: bytes, kind: FileKind, content: type[T]) -> tuple[T, list[Dataset]]:
    sealed = sealed.removeprefix(codecs.BOM_UTF8)  # Some editors add one.
    _check_size(sealed)
    _check_header(sealed, kind)
    envelope = parse(sealed, Envelope)
    record = parse_exactly(migrated(envelope.content, envelope.format), content)
    return record, [data.dataset() for data in envelope.datasets]


def read(path: Path) -> bytes:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise FileError(tr("“{name}” is a folder or a device, not a file.", name=path.name))
        _check_bytes(status.st_size)
        return path.read_bytes()
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise FileError(tr("Cannot read {path}: {reason}.", path=path, reason=reason)) from error


def _check_header(sealed: bytes, kind: FileKind) -> None:
    if not sealed or sealed.isspace():
        raise FileError(tr("The file is empty."))
    header = parse(sealed, Header) if sealed[:1000].lstrip().startswith(b"{") else Header()
    if header.kind not in tuple(FileKind) or header.format < 1:
        raise FileError(tr("This is not a document or a lesson of Hyperplane Playground."))
    if header.kind != kind:
        raise FileError(
            tr("This file is a lesson, not a document.")
            if kind is FileKind.DOCUMENT
            else tr("This file is a document, not a lesson.")
        )
    if header.format > FORMAT:
        raise FileError(
            tr(
                "The file is from a newer version of Hyperplane Playground (format {found}; this "
                "version reads up to format {known}). Update the app to open it.",
                found=header.format,
                known=FORMAT,
            )
        )


def _check_size(sealed: bytes) -> None:
    _check_bytes(len(sealed))
    if sealed.count(b"{") > MAX_OBJECTS:  # Counted first, since parsing them would fill memory.
        raise FileError(tr("The file is over the limit of {limit:,} entries.", limit=MAX_OBJECTS))


def _check_bytes(count: int) -> None:
    if count > MAX_BYTES:
        raise FileError(tr("The file is over the limit of {limit} MB.", limit=MAX_BYTES // 2**20))
