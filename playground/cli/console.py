"""Text out to a terminal or a pipe, whatever its encoding."""

import codecs
import errno
import io
import os
import re
import sys
import unicodedata

from playground.cli.progress import PROGRESS
from playground.files.errors import FileError
from playground.i18n import tr

# Above all, a minus sign must not turn into a question mark.
_PLAIN = str.maketrans(
    {"−": "-", "—": "-", "·": "*", "“": '"', "”": '"', "’": "'", "‖": "||", "≤": "<=", "≥": ">="}
    | {"½": "1/2", "²": "^2", "³": "^3", "∞": "inf", "Σ": "sum ", "←": "<-", "≈": "~", "×": "x"}
    | {"α": "alpha", "γ": "gamma", "η": "eta", "λ": "lambda"}
)
_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")  # A label must not steer the terminal.


def spell_out_missing_characters() -> None:
    codecs.register_error("spell-out", _spell_out)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="spell-out")


def _spell_out(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    text = unicodedata.normalize("NFKC", error.object[error.start : error.end].translate(_PLAIN))
    return text.encode("ascii", "backslashreplace").decode(), error.end


def show(text: str) -> None:
    """To standard output. A reader that has had enough, such as `head`, is no error."""
    try:
        with PROGRESS.erased():
            print(_CONTROLS.sub(" ", text), flush=True)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes at exit.
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # The second is Windows' word for it.
            message = tr("The output was not written: {reason}.", reason=error.strerror)
            raise FileError(message) from error


def tell(*messages: str) -> None:
    """To standard error."""
    for message in messages:
        with PROGRESS.erased():
            print("playground:", _CONTROLS.sub(" ", message), file=sys.stderr)
