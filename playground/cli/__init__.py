"""The `playground` command.

`arguments` declares the options, and `dispatch` acts on them: `commands` hands them to
`playground.api` and prints or writes what comes back, and `show` opens the window. Qt is imported
only to show or draw something.
"""

import gc
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager


@contextmanager
def importing() -> Iterator[None]:
    """Modules live for ever, so searching them for garbage only slows the start."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def main(arguments: Sequence[str] | None = None) -> int:
    with importing():
        from playground.cli.dispatch import dispatch
    return dispatch(sys.argv[1:] if arguments is None else arguments)
