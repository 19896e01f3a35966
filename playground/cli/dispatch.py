"""From the arguments to a command, and from its errors to an exit status."""

from collections.abc import Sequence

from threadpoolctl import threadpool_limits

from playground.cli import console
from playground.cli.arguments import parse
from playground.cli.progress import PROGRESS
from playground.cli.show import show
from playground.files.errors import FileError, UsageError
from playground.i18n import set_language

BAD_INPUT = 2
INTERRUPTED = 130


def dispatch(arguments: Sequence[str]) -> int:
    console.spell_out_missing_characters()
    try:
        options = parse(arguments)
        # The matrices are small, so more threads only wait for each other.
        with threadpool_limits(1):
            if options.command is None:
                return show(options)
            from playground.cli.commands import COMMANDS  # The window starts sooner without.

            set_language(options.language)
            with PROGRESS.shown():
                return COMMANDS[options.command](options)
    except (UsageError, FileError) as error:
        console.tell(str(error))
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
