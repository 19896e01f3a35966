"""A place where a long call says what it is doing, for the command line to show."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

_descriptions: list[Callable[[], str]] = []


@contextmanager
def doing(describe: Callable[[], str]) -> Iterator[None]:
    """`describe` is called from another thread, so it may only read what is worked out already."""
    _descriptions.append(describe)
    try:
        yield
    finally:
        _descriptions.remove(describe)


def activity() -> str:
    """The innermost description, if there is any."""
    return "".join(describe() for describe in _descriptions[-1:])
