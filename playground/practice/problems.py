"""Problems to work by hand: the steps of a document, and fresh documents with tidy answers."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Hashable
from dataclasses import replace
from fractions import Fraction
from itertools import count
from typing import ClassVar

import numpy as np

from playground.core.arrays import Floats, Ints
from playground.core.dataset import Dataset
from playground.core.declarations import declared
from playground.core.document import Document
from playground.core.outcome import CannotTrain
from playground.core.run import Run
from playground.core.work import Work
from playground.explain.names import summary
from playground.explain.report import refusal
from playground.i18n import tr
from playground.practice.exercise import AnyExercise, exercise_kind
from playground.practice.round import Round

USUAL_VARIANTS, MOST_VARIANTS = 30, 200
PATIENCE = 1_500  # Tries in a row that give nothing new, after which the settings are to blame


class NoProblem(Exception):
    """Its message tells the user why there is nothing to work by hand."""


class ProblemGenerator(ABC):
    """A model's source of problems, for practice and for homework alike."""

    exercises: ClassVar[tuple[type[AnyExercise], ...]]
    kept: ClassVar[tuple[str, ...]]  # The settings that a problem follows, besides the conventions

    def usual(self, document: Document) -> Document:
        """With the settings that suit working by hand, where the user has chosen none."""
        return document

    def command_default(self, document: Document) -> Document:
        """What the homework command starts from. Its options are then applied on top."""
        return document

    @abstractmethod
    def draw(self, document: Document, random: "np.random.Generator") -> Dataset:
        """A few points in small whole numbers, which may turn out to be a good problem."""

    @abstractmethod
    def difficulty(self, steps: list[AnyExercise]) -> Hashable | None:
        """Equal for problems that take the same work. None turns the problem down."""

    def follows(self, document: Document) -> list[str]:
        """The names of all the settings that a problem takes from the user."""
        conventions = (n for n, entry in declared(document.settings).items() if entry.convention)
        return [*self.kept, *conventions]


def steps_of(
    document: Document, first: int = 1, most: int | None = None
) -> Work[list[AnyExercise]]:
    """An exercise for each step from `first`: a round's worth, or `most`. Raises NoProblem."""
    kind = exercise_kind(document)
    if kind is None:
        raise NoProblem(tr("There is nothing to practise for this method."))
    try:
        run = Run(document, appraised=False)
    except CannotTrain as error:
        raise NoProblem(refusal(error, document)) from error
    if len(run.parts) > 1:
        raise NoProblem(tr("Working by hand takes just two classes."))
    if document.feature_map is not None:
        raise NoProblem(tr("Working by hand takes the plain features. Switch the other terms off."))
    steps = []
    for step in range(first, first + (most or kind.steps)):
        frame = yield from run.reach(step)
        if frame.step < step:
            break
        steps.append(kind(frame))
    if not steps:
        raise NoProblem(tr("The learner has no step left to take."))
    if obstacle := steps[0].obstacle():
        raise NoProblem(obstacle)
    return steps


def round_of(document: Document, step: int) -> Work[Round]:
    """From this step on or, if the run ends there, from its start. Raises NoProblem."""
    try:
        steps = yield from steps_of(document, step + 1)
    except NoProblem:
        steps = yield from steps_of(document)
    if len(steps[0].problem.y) > steps[0].most_points:
        text = tr(
            "By hand, this takes at most {most} points. Press Another for a small problem.",
            most=steps[0].most_points,
        )
        raise NoProblem(text)
    return Round(steps)


def generator_of(document: Document) -> ProblemGenerator:
    if document.model.practice is None:
        raise NoProblem(tr("There are no problems for this model."))
    return document.model.practice


def template(document: Document) -> Document:
    """What fresh problems take from a document: its model and some settings, but no points."""
    document = document.built_in
    generator = generator_of(document)
    settings = {name: getattr(document.settings, name) for name in generator.follows(document)}
    blank = replace(Document.of(Dataset.of(), document.model), tuned=document.tuned)
    blank = blank.tuned_to(replace(document.model.defaults, **settings))
    if exercise_kind(blank) is None:
        blank = blank.with_settings(method=generator.exercises[0].methods[0])
    return generator.usual(blank)


def variants(pattern: Document, wanted: int, seed: int) -> Work[list[Document]]:
    """Different problems of one difficulty, with the pattern's settings. Raises NoProblem."""
    generator, random = generator_of(pattern), np.random.default_rng(seed)
    found: dict[Hashable, list[Document]] = defaultdict(list)
    seen, last = set(), 0
    for attempt in count():
        if attempt > last + PATIENCE:
            break
        yield
        data = generator.draw(pattern, random)
        points = frozenset(zip(map(tuple, data.values.tolist()), data.labels.tolist(), strict=True))
        if points in seen:
            continue
        document = replace(pattern, data=data)
        try:
            difficulty = generator.difficulty((yield from steps_of(document)))
        except NoProblem as error:
            if isinstance(error.__cause__, CannotTrain):  # No other points would mend that.
                raise
            continue
        if difficulty is not None:
            seen.add(points)
            last = attempt
            found[difficulty].append(document)
            if len(found[difficulty]) == wanted:
                return found[difficulty]
    text = tr(
        "These settings give too few problems with a tidy answer: {run}.", run=summary(pattern)
    )
    raise NoProblem(text)


def another(document: Document, seed: int) -> Work[Document]:
    """One problem to practise on. A rate or a cost that a slider has left untidy is rounded."""
    pattern = template(document)
    untidy = {n: x for n, x in vars(pattern.settings).items() if isinstance(x, float)}
    pattern = pattern.with_settings(**{name: float(f"{x:.2g}") for name, x in untidy.items()})
    (problem,) = yield from variants(pattern, 1, seed)
    return problem


# For the models' generators


def two_classes(
    random: "np.random.Generator", size: int, low: int, high: int, *, bias: bool = True
) -> tuple[Ints, Ints]:
    """Different points of a square grid and their classes, with a line between the two halves."""
    side = np.arange(low, high + 1)
    grid = np.stack(np.meshgrid(side, side), axis=-1).reshape(-1, 2)
    while True:
        angle = random.uniform(0, 2 * np.pi)
        centre = random.uniform(-1, 1, 2) + (low + high) / 2 if bias else 0
        across = (grid - centre) @ [np.cos(angle), np.sin(angle)]
        sides = grid[across < -0.5], grid[across > 0.5]
        if min(map(len, sides)) >= size:
            break
    labels = random.permutation(np.arange(size) + random.integers(2)) % 2
    negative, positive = (random.choice(points, size, replace=False) for points in sides)
    return np.where(labels[:, None], positive, negative), labels


def are_fractions(values: Floats, denominator: int) -> bool:
    """Whether each one that is finite is a fraction with at most this denominator."""
    finite = values[np.isfinite(values)].tolist()
    return all(abs(Fraction(x).limit_denominator(denominator) - x) < 1e-9 for x in finite)


def are_decimals(values: Floats, places: int) -> bool:
    return bool(np.abs(values - values.round(places)).max() < 1e-9)
