"""The command that opens the window."""

import argparse
import gc
import sys

from playground.cli import console, importing
from playground.display import has_display
from playground.files import documents
from playground.i18n import tr

NO_DISPLAY = 1


def show(options: argparse.Namespace) -> int:
    if not has_display():
        console.tell(
            tr(
                "There is no display to open the window on. "
                "To train without one, use: playground train FILE"
            )
        )
        return NO_DISPLAY
    with importing():
        from playground.window.app import run

        gc.freeze()  # Or a later search through the modules would hold up a frame.
    if options.file == "-":  # This is how `playground.show` hands over its points.
        return run(documents.decode(sys.stdin.buffer.read()), options.learner)
    return run(options.file, options.learner)
