"""Long computations are generators that yield often, so that a caller can pause them."""

from collections.abc import Generator
from typing import Generic, TypeVar

T = TypeVar("T")
Work = Generator[None, None, T]


def finish(work: Work[T]) -> T:
    """Do all of the work now."""
    job = Job(work)
    while not job.advance():
        pass
    return job.result


class Job(Generic[T]):
    """A piece of work that is done once, a little at a time, and keeps its result."""

    result: T

    def __init__(self, work: Work[T]) -> None:
        self._work = work
        self._done = False
        self._error: BaseException | None = None

    def advance(self) -> bool:
        """Do a little more, and say whether the result is ready. A failure is raised each time."""
        if self._error is not None:
            raise self._error
        if not self._done:
            try:
                next(self._work)
            except StopIteration as end:
                self.result, self._done = end.value, True
            except BaseException as error:
                self._error = error
                raise
        return self._done

    def wait(self) -> Work[T]:
        """The rest of the job, as a part of other work."""
        while not self.advance():
            yield
        return self.result

    def attempt(self, turns: int) -> Work[bool]:
        """Advance at most so many times, and say whether the result is ready."""
        for _ in range(turns):
            if self.advance():
                return True
            yield
        return False
