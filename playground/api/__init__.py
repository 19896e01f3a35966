"""What a notebook or a script imports. The command line is a client of the same pieces.

`options` applies keywords to a document, `source` and `arrays` make the document, `trained` holds
the finished run, and `result` makes its JSON.
"""

import subprocess
import sys
import threading
import warnings
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from playground.api.options import Options
from playground.api.source import Source, open_source
from playground.api.sweeps import SweepResult
from playground.api.trained import TrainedRun
from playground.display import has_display
from playground.explain.scales import scaling_note
from playground.files import documents
from playground.files.errors import FileError
from playground.i18n import tr


def train(data: Any, y: Any = None, /, **options: Any) -> TrainedRun:
    """Train to the end on X and y, a data frame, a file, or an example such as "example:iris".

    Keywords are the options of `playground train`, with _ for -. A bad one raises ValueError or
    TypeError, and names itself.
    """
    return TrainedRun(_open(data, y, Options.of_keywords(options)))


def sweep(
    data: Any, y: Any = None, /, *, over: Mapping[str, Any], folds: int | str = 5, **options: Any
) -> SweepResult:
    """Cross-validate every combination of some values, as in over={"C": [0.1, 1, 10]}.

    The data and the other keywords are those of `train`. With folds="all", one row at a time is
    left out.
    """
    if not isinstance(over, Mapping):
        raise TypeError("over: " + tr("Name each setting to sweep once, with at least one value."))
    given = Options({**Options.of_keywords(options).given, "over": over})
    result = SweepResult(_source(data, y, given), over, folds)
    _warn(result.source, stacklevel=3)
    return result


def show(data: Any, y: Any = None, /, **options: Any) -> None:
    """Open the window on the same arguments. A script waits until it closes; a notebook goes on."""
    if not has_display():
        raise RuntimeError(tr("There is no display to open the window on. Use playground.train."))
    scene = _open(data, y, Options.of_keywords(options), watched=True).scene
    own = [f"--learner={options['learner']}"] if scene.document.model.stands_in_for else []
    # In a process of its own, the window stays live while a notebook's cells run.
    window = subprocess.Popen(
        [sys.executable, "-P", "-m", "playground", "-", *own], stdin=subprocess.PIPE
    )
    assert window.stdin is not None
    with window.stdin:
        window.stdin.write(documents.encode(replace(scene, step=0, solved=False)))
    if "ipykernel" in sys.modules:
        threading.Thread(target=window.wait, daemon=True).start()
    elif window.wait():
        raise RuntimeError(tr("The window stopped with an error, which is printed above."))


def _open(data: Any, y: Any, options: Options, *, watched: bool = False) -> Source:
    source = _source(data, y, options, watched=watched)
    _warn(source, stacklevel=4)
    return source


def _source(data: Any, y: Any, options: Options, *, watched: bool = False) -> Source:
    try:
        return open_source(data, y, options, watched=watched)
    except FileError as error:
        raise ValueError(options.blamed(str(error))) from None


def _warn(source: Source, stacklevel: int) -> None:
    """Nothing prints a report here, so what was ignored, dropped or rescaled must be said."""
    unseen = [*source.data_notes] * bool(source.dropped) + scaling_note(source.scene.document)
    for note in (*source.option_notes, *unseen):
        warnings.warn(note, stacklevel=stacklevel)
