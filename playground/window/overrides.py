"""Keeps an exception in a method that Qt calls from ending the process.

If Python is further up the stack, PySide holds such an exception back, and lets Qt carry on. The
next overridden method that Qt calls can then crash the interpreter. So none may ever raise.
"""

import sys
from collections.abc import Callable, Iterator
from functools import wraps
from types import FunctionType
from typing import Any

from PySide6.QtCore import QObject, QRectF, QSize, Qt

# What Qt calls besides the `...Event` methods, and the answer that it gets after an exception
ANSWERS: dict[str, object] = {
    **dict.fromkeys(["event", "eventFilter", "viewportEvent", "setData"], False),
    **dict.fromkeys(["rowCount", "columnCount", "heightForWidth"], 0),
    **dict.fromkeys(["sizeHint", "minimumSizeHint"], QSize()),
    **dict.fromkeys(["paint", "data", "headerData", "sort", "loadResource"]),
    **dict.fromkeys(["createEditor", "setEditorData", "setModelData"]),
    "flags": Qt.ItemFlag.NoItemFlags,
    "boundingRect": QRectF(),
}


def guard_overrides() -> None:
    """Call it between importing a widget and making it: PySide looks a method up only once."""
    for kind, name in overrides():
        method = getattr(kind, name)
        if not hasattr(method, "__wrapped__"):
            setattr(kind, name, _guarded(method, ANSWERS.get(name)))


def overrides(base: type[object] = QObject) -> Iterator[tuple[type, str]]:
    """In those of our classes that are imported, with what they inherit from pyqtgraph."""
    for kind in base.__subclasses__():
        if kind.__module__.startswith("playground."):
            members: dict[str, object] = {}
            for parent in reversed(kind.__mro__):
                members |= vars(parent)
            for name, member in members.items():
                if type(member) is FunctionType and (name.endswith("Event") or name in ANSWERS):
                    yield kind, name
        yield from overrides(kind)


def _guarded(method: Callable[..., object], answer: object) -> Callable[..., object]:
    @wraps(method)
    def guarded(*arguments: Any, **named: Any) -> object:
        try:
            return method(*arguments, **named)
        except Exception as error:
            sys.excepthook(type(error), error, error.__traceback__)
            return answer

    return guarded
