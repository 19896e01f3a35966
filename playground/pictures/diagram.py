"""What a linked view is, apart from its widget."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from playground.core.arrays import Floats
from playground.core.document import Document
from playground.i18n import tr
from playground.pictures.geometry import Bounds
from playground.pictures.glide import mixed
from playground.pictures.marks import Dots, Glyph, Mark, Picture, Shape, Stroke, curves
from playground.pictures.theme import Theme
from playground.pictures.view_state import ViewState
from playground.pictures.viewport import Viewport

GridCell = tuple[int, int, int, int]  # Row, column, and how many of each
Size = tuple[int, int]  # Of a plot, in pixels


@dataclass(frozen=True, eq=False)
class Fitted:
    """A picture that depends on the range and pixels in view. Its axes are those of `blank`."""

    blank: Picture
    draw: Callable[[Viewport], Picture]

    @classmethod
    def of(cls, picture: "Picture | Fitted") -> "Fitted":
        """A plain picture is the same whatever is in view."""
        return picture if isinstance(picture, Fitted) else cls(picture, lambda _: picture)


@dataclass(frozen=True)
class Seek:
    step: int


@dataclass(frozen=True)
class Edit:
    document: Document
    name: str  # In the Undo menu


class Tab:
    """A linked view's place among the others."""

    key: str  # In files and on the command line
    title: str
    tip: str
    needs_curve = False
    glides = False  # Whether it is drawn anew all through a glide

    @staticmethod
    def applies(document: Document) -> bool:
        return True


class Diagram(Tab, ABC):
    """One or more plots, in up to two rows and two columns. It is drawn only given a frame."""

    heights = widths = (1, 1)
    turns = False  # Whether a drag turns it

    def arrangement(self, view_state: ViewState) -> Sequence[GridCell]:
        return [(0, 0, 1, 1)]

    @abstractmethod
    def pictures(self, view_state: ViewState, sizes: Sequence[Size]) -> Sequence[Picture | Fitted]:
        """One for each cell of the arrangement."""

    def caption(self, view_state: ViewState) -> str:
        """The words under its plots in an exported picture."""
        return ""

    def clicked(self, view_state: ViewState, xy: Floats) -> Seek | Edit | None:
        """What a click at this place asks for. By default it selects the point there."""
        return None

    def pointed(self, view_state: ViewState, xy: Floats) -> Document | None:
        """The document to preview on the canvas while the mouse is at this place."""
        return None

    def turn(self, pixels: Floats) -> None:
        """The mouse has been dragged so far, across and down."""


def message(text: str) -> Picture:
    return Picture(Bounds(0, 1, 0, 1), notes=[text], legend=False)


def nothing_yet() -> str:
    return tr("Nothing to show yet.")


def path_marks(path: Floats, theme: Theme, share: float = 1.0) -> list[Mark]:
    """Training as a walk among all possible weights, with this share of its last step taken."""
    path = np.vstack([path[:-1], mixed(path[-2:][0], path[-1], share)])
    return [
        curves([path], Stroke(theme.ink, 1.5 if len(path) < 100 else 1, label=tr("path"))),
        Dots(path[:60], (Glyph(Shape.CIRCLE, 4, theme.ink),)),
        Dots(path[-1:], (Glyph(Shape.CIRCLE, 11, theme.step, theme.ink, 1.5, tr("now")),)),
    ]
