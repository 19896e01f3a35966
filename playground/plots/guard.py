"""Keeps an exception in a method that Qt calls from ending the process.

If Python is further up the stack, PySide holds such an exception back, and lets Qt carry on. The
next overridden method that Qt calls can then crash the interpreter. So none may ever raise.
"""

import sys
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])


def guarded(fallback: object = None) -> Callable[[F], F]:
    """For every override. An exception goes to `sys.excepthook`, and Qt gets `fallback`."""

    def guard(method: F) -> F:
        @wraps(method)
        def call(*arguments: Any, **named: Any) -> object:
            try:
                return method(*arguments, **named)
            except Exception as error:
                sys.excepthook(type(error), error, error.__traceback__)
                return fallback

        return cast(F, call)

    return guard
