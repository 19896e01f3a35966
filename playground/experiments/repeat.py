"""What if we drew other data? The same model again: on fresh samples, resamples or new orders.

With f̄ the mean of the fits f, and t the true function, a regression's error splits in two:

    mean (f − t)²  =  (f̄ − t)²  +  mean (f − f̄)²  =  bias² + variance
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from playground.core.arrays import Floats
from playground.core.dataset import Dataset
from playground.core.document import Document
from playground.core.experiment import Experiment, ExperimentKind
from playground.core.frame import Frame
from playground.core.functions import Function
from playground.core.outcome import StepBound
from playground.core.parts import Pair
from playground.core.voting import Vote
from playground.core.work import Work
from playground.experiments.study import Study, Unsuitable, error_of, on_data, on_rows, quickest
from playground.i18n import tr

MOST_DRAWN = 100  # Fits that are kept for the picture
MOST_PLACES = 1_000  # At which the fits are compared


@dataclass(frozen=True, eq=False)
class Truth:
    """The function behind a generated example. For two classes, its sign is the class."""

    function: Callable[[Floats], Floats]
    places: Floats  # Spread evenly over where the example's points can fall


@dataclass(frozen=True, eq=False)
class Population:
    """Where fresh samples come from."""

    draw: Callable[["np.random.Generator"], tuple[Dataset, Truth | None]]
    truth: Truth | None  # If it is known, and the same for every sample
    test: Dataset  # One large sample, to test on where there is no true function


@dataclass(frozen=True, eq=False)
class Learned:
    """What a run has learned, without the learners' memory that its frame holds on to."""

    functions: dict[Pair | None, Function]
    classes: int

    @classmethod
    def of(cls, frame: Frame) -> Self:
        functions = {moment.part.pair: moment.function for moment in frame.moments}
        return cls(functions, len(frame.document.data.classes))

    def predict(self, X: Floats) -> Work[Floats]:
        """Each point's number, or its class."""
        outputs = {}
        for pair, function in self.functions.items():
            f = yield from function.values(X)
            if pair is None:
                return f
            if len(self.functions) == 1:
                return np.where(f > 0, float(pair[1]), pair[0])
            outputs[pair] = f
        return Vote.of(self.classes, outputs).winner.astype(float)


def has_random_order(document: Document) -> bool:
    return "order" in document.settings.in_use()


class Repeat(Study):
    def __init__(
        self, document: Document, experiment: Experiment, population: Population | None = None
    ) -> None:
        super().__init__(document, experiment, experiment.repeats)
        if experiment.kind is ExperimentKind.ORDERS and not has_random_order(document):
            raise Unsuitable(tr("This method does not take the points in any order."))
        self.population, self.truth = population, population.truth if population else None
        self.rows = np.flatnonzero(~document.data.held_out)
        self.steps: list[int] = []  # Of each run that gave an answer
        self.errors: list[float] = []  # Of the same runs, on points that they did not train on
        self.fits: list[Learned] = []  # The first few
        self.bound: StepBound | None = None
        self.knows_truth = self.truth is not None or experiment.kind is ExperimentKind.TARGETS
        self.mean = self._squares = np.zeros(0)  # Of a regression's f, at the places
        data = population.test if population else document.data
        rows = np.arange(len(data)) if population else self.rows
        rows = rows[:: len(rows) // MOST_PLACES + 1]
        self.places = self.truth.places if self.truth else data.values[rows][:, document.features]
        self._labels, self._targets = data.labels[rows], data.values[rows, document.axes[1]]

    def work(self) -> Work[None]:
        rng, kind = np.random.default_rng([self.experiment.seed, 1]), self.experiment.kind
        model = self.document if kind is ExperimentKind.ORDERS else quickest(self.document)
        model = on_data(model, model.data)
        if kind is ExperimentKind.ORDERS:
            model = model.with_settings(order="random")
        for _ in range(self.runs):
            document, truth = self._drawn(model, rng)
            appraised = kind is ExperimentKind.ORDERS and not self.steps
            if frame := (yield from self.answer(document, appraised=appraised)):
                yield from self._record(frame, truth)
            self.done += 1

    def _drawn(self, model: Document, rng: "np.random.Generator") -> tuple[Document, Truth | None]:
        if "seed" in model.settings.in_use():
            model = model.with_settings(seed=int(rng.integers(2**32)))
        if self.population:
            data, truth = self.population.draw(rng)
            share = self.document.preparation.test_share  # As many train as on the canvas.
            return replace(model, data=data.split(share, 0) if share else data), truth
        if self.experiment.kind is ExperimentKind.ORDERS:
            return model, None
        drawn = rng.choice(self.rows, len(self.rows))  # Some come twice, and a third not at all.
        left_out = np.setdiff1d(self.rows, drawn)
        return on_rows(model, np.append(drawn, left_out), len(left_out)), None

    def _record(self, frame: Frame, truth: Truth | None) -> Work[None]:
        fit, classifies = Learned.of(frame), self.document.classifies
        predicted = np.zeros(0)
        if self.population or not classifies:
            predicted = yield from fit.predict(truth.places if truth else self.places)
        if self.population:
            right = self._labels if classifies else self._targets
            if truth:
                right = truth.function(truth.places)
                right = right > 0 if classifies else right
            misses = predicted != right if classifies else np.square(predicted - right)
            self.errors.append(float(misses.mean()))
        elif frame.document.data.held_out.any():
            self.errors.append(error_of(frame.scores(test=True)))
        else:
            self.errors.append(np.nan)
        self.steps.append(frame.step)
        if not classifies:
            self._add_to_mean(predicted)
        if len(self.fits) < MOST_DRAWN:
            self.fits.append(fit)
        stop = frame.moment.stop
        from_zero = not any(getattr(frame.document.settings, "start", None) or ())
        if stop and stop.evidence and len(frame.moments) == 1 and from_zero:
            self.bound = stop.evidence.step_bound() or self.bound

    def _add_to_mean(self, f: Floats) -> None:
        """Welford's update, which keeps its digits where the fits differ little."""
        if len(self.steps) == 1:
            self.mean, self._squares = f, np.zeros(len(f))
        change = f - self.mean
        self.mean = self.mean + change / len(self.steps)
        self._squares = self._squares + change * (f - self.mean)

    @property
    def takes_steps(self) -> bool:
        """Whether the number of steps is worth a look."""
        return bool(self.fits) and max(self.steps) > len(self.fits[0].functions)

    @property
    def known_errors(self) -> Floats:
        return np.array([error for error in self.errors if np.isfinite(error)])

    @property
    def variance(self) -> float | None:
        return float(self._squares.mean()) / len(self.steps) if len(self.mean) else None

    @property
    def squared_bias(self) -> float | None:
        if self.truth is None or not len(self.mean):
            return None
        return float(np.square(self.mean - self.truth.function(self.places)).mean())
