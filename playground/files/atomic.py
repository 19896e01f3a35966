"""Write a file so that it is always either the old one or the new one, whole."""

import errno
import os
import secrets
import shutil
from contextlib import suppress
from pathlib import Path

from playground.files.errors import FileError
from playground.i18n import tr


def write_atomically(path: Path, content: bytes) -> None:
    """Write a draft beside the file, then rename it. A symbolic link is followed, not replaced."""
    try:
        _replace(Path(os.path.realpath(path)), content)
    except OSError as error:
        message = tr("“{name}” was not saved. {cause}", name=path.name, cause=_cause(error))
        raise FileError(message) from error


def _replace(target: Path, content: bytes) -> None:
    exists = target.exists()
    # A rename asks only the folder for leave, and would replace a device or a protected file.
    if exists and not target.is_file():
        raise OSError(errno.EISDIR, target.name)
    if exists and not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, target.name)

    draft = target.with_name(f".playground-{secrets.token_hex(6)}.tmp")
    try:
        with draft.open("xb") as file:
            if exists:
                with suppress(OSError):  # Memory sticks and some network drives keep no modes.
                    shutil.copymode(target, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)  # Only now: Windows cannot rename an open file.
    finally:
        with suppress(OSError):
            draft.unlink()


def _cause(error: OSError) -> str:
    match error.errno:
        case errno.ENOSPC | errno.EDQUOT:
            return tr("The disk is full.")
        case errno.EACCES | errno.EPERM | errno.EROFS:
            return tr("The file or its folder is read-only, or another program has it open.")
        case errno.ENOENT | errno.ENOTDIR:
            return tr("Its folder does not exist.")
        case errno.EISDIR:
            return tr("That name belongs to a folder or a device.")
        case _:
            return tr("The system says: {reason}.", reason=error.strerror or error)
