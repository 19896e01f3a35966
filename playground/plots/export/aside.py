"""Calls that cannot pause, as a part of work that can."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

from playground.core.work import Work

T = TypeVar("T")
_THREAD = ThreadPoolExecutor(max_workers=1)


def aside(call: Callable[[], T]) -> Work[T]:
    """Wait for a call on another thread. It must touch no widget."""
    future = _THREAD.submit(call)
    while not wait([future], timeout=0.002).done:
        yield
    return future.result()
