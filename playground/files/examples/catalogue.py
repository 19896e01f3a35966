"""The list of examples, in the order of the menu."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from playground.core.dataset import MAX_ROWS
from playground.core.document import Document
from playground.core.scene import Scene
from playground.experiments.repeat import Truth
from playground.files.errors import FileError
from playground.files.examples import generated, published, targets
from playground.i18n import tr

MIN_SIZE = 2

Recipe = Callable[[int, float, "np.random.Generator"], Document]


@dataclass(frozen=True)
class Example:
    key: str
    title: str
    description: str
    group: str
    make: Callable[..., Document]  # A `Recipe`, or takes nothing if the set is fixed
    size: int | None = None
    noise: float | None = None  # From 0 to 1
    truth: Truth | None = None  # The function behind the points, if there is just one
    # If the seed decides that function, this draws it, and `make` takes it as a fourth argument.
    random_truth: Callable[["np.random.Generator"], Truth] | None = None

    def scene(self, size: int | None = None, noise: float | None = None, seed: int = 0) -> Scene:
        """A fixed set takes no notice of the size, the noise and the seed."""
        if self.size is None or self.noise is None:
            return Scene(self.make())
        size = self.size if size is None else size
        noise = self.noise if noise is None else noise
        if not MIN_SIZE <= size <= MAX_ROWS:
            raise FileError(
                tr("An example has from {low} to {high:,} points.", low=MIN_SIZE, high=MAX_ROWS)
            )
        if not 0 <= noise <= 1:
            raise FileError(tr("The noise must be from 0 to 1."))
        if seed < 0:
            raise FileError(tr("The seed must not be negative."))
        return Scene(self.make(size, noise, np.random.default_rng(seed)))


def examples() -> tuple[Example, ...]:
    """In the present language."""
    return (*_classification(), *_regression(), *_textbook(), *_experiments())


def example(key: str) -> Example:
    known = {entry.key: entry for entry in examples()}
    if key not in known:
        raise FileError(
            tr("There is no example “{key}”. Choose from: {keys}.", key=key, keys=", ".join(known))
        )
    return known[key]


def _ours(
    group: str, recipe: Recipe, size: int, noise: float, title: str, description: str, **truth: Any
) -> Example:
    key = recipe.__name__.replace("_", "-")
    description = tr("{description} We generated this data.", description=description)
    return Example(key, title, description, group, recipe, size, noise, **truth)


def _classification() -> Iterator[Example]:
    ours = partial(_ours, tr("Classification"))
    about = tr("Two groups that a straight line can always separate.")
    yield ours(generated.blobs, 40, 0.7, tr("Separable blobs"), about)
    about = tr("Two groups that run into each other, so the margin has to be soft.")
    yield ours(generated.overlap, 80, 0.6, tr("Overlapping blobs"), about)
    about = tr(
        "The far points are on their own side, yet they drag the least-squares boundary. "
        "Pin it, and choose the SVM: that one takes no notice of them."
    )
    yield ours(generated.far_points, 40, 0.7, tr("Far points"), about)
    about = tr("Opposite corners share a class. No line separates them, but a kernel does.")
    yield ours(generated.xor, 80, 0.3, tr("XOR"), about)
    about = tr("One class surrounds the other.")
    yield ours(generated.circles, 100, 0.3, tr("Circles"), about)
    about = tr("Two crescents that reach into each other.")
    yield ours(generated.moons, 100, 0.3, tr("Moons"), about)
    about = tr("Two arms wound round each other, which need a narrow RBF kernel.")
    yield ours(generated.spirals, 200, 0.2, tr("Spirals"), about)
    about = tr("Three classes: each pair gets a boundary, and the pairs vote.")
    yield ours(generated.three_blobs, 90, 0.4, tr("Three blobs"), about)
    about = tr("Random points of a square, labelled by a random line that the model must find.")
    title = tr("Random target line")
    yield ours(targets.target_line, 10, 0.0, title, about, random_truth=targets.random_line)


def _regression() -> Iterator[Example]:
    ours = partial(_ours, tr("Regression"))
    about = tr("Points scattered about the line y = 0.6x + 1.")
    yield ours(generated.line, 20, 0.4, tr("Noisy line"), about, truth=generated.LINE)
    about = tr("One stray point pulls the whole fit towards itself.")
    yield ours(generated.outlier, 12, 0.2, tr("Outlier"), about)
    about = tr("Points scattered about a cubic. Try degrees that are too low and too high.")
    yield ours(generated.curve, 30, 0.35, tr("Curve"), about, truth=generated.CUBIC)
    about = tr("Points of sin πx. Repeat on fresh samples, to see bias and variance.")
    yield ours(targets.sine, 20, 0.2, tr("Sine"), about, truth=targets.SINE)


def _textbook() -> Iterator[Example]:
    group = tr("Textbook")
    about = tr("From Li Hang, Statistical Learning Methods, examples 2.1, 2.2, 7.1 and 7.2.")
    yield Example("three-points", tr("Three points"), about, group, published.three_points)
    about = tr("From Li Hang, Statistical Learning Methods, exercise 7.2.")
    yield Example("five-points", tr("Five points"), about, group, published.five_points)
    about = tr("Simon Haykin's worked example of an SVM with the kernel (x·z + 1)².")
    yield Example("xor-four", tr("XOR on four points"), about, group, published.four_points_xor)
    about = tr("One of F. J. Anscombe's four sets (1973), which look unlike but share one fit.")
    for number in range(1, 5):
        title = tr("Anscombe's set {number}", number=number)
        yield Example(
            f"anscombe-{number}", title, about, group, partial(published.anscombe, number)
        )


def _experiments() -> Iterator[Example]:
    group = tr("Experiments")
    ours = partial(_ours, group)
    about = tr(
        "Four measurements of 150 flowers of three species, made by Edgar Anderson and published "
        "by R. A. Fisher (1936)."
    )
    yield Example("iris", tr("Iris"), about, group, published.iris)
    about = tr(
        "A pocket perceptron on 1,000 rows of 20 features, split 70/30. We generated this data "
        "with scikit-learn's make_classification."
    )
    yield Example("twenty-features", tr("Twenty features"), about, group, published.twenty_features)
    about = tr("Prices from area, rooms, age and distance to the centre.")
    yield ours(generated.houses, 120, 0.4, tr("House prices"), about)
    about = tr("Good and bad melons, by density and sugar content.")
    yield ours(generated.melons, 30, 0.6, tr("Melons"), about)
    about = tr("Points split by x₁ + x₂ > 0, with a fifth of them held out for testing.")
    yield ours(generated.diagonal, 100, 0.0, tr("Diagonal"), about, truth=generated.DIAGONAL)
