"""A pinned run, at the same step as the one on the canvas."""

from playground.core.document import Document
from playground.core.experiment import Experiment
from playground.core.frame import Frame
from playground.core.run import Run, shortcut
from playground.core.work import Work
from playground.experiments.study import Study


class Comparison(Study):
    def __init__(self, pinned: Document, experiment: Experiment, step: int, solved: bool) -> None:
        """Raises CannotTrain. A run that is shorter than `step` waits at its end."""
        super().__init__(pinned, experiment, runs=1)
        self.step, self.solved = step, solved
        self.frame: Frame | None = None
        self._run = Run(pinned)

    def take_over(self, old: "Comparison") -> None:
        """Go on from another step of the same run."""
        self._run, self.frame = old._run, old.frame

    def work(self) -> Work[None]:
        work = shortcut(self.document) if self.solved else self._run.reach(self.step)
        self.frame = yield from work
        self.done = 1
