"""What a slide shows beside its text, and what the class can do with it."""

from dataclasses import dataclass, replace
from typing import Self

from playground.core.declarations import Option
from playground.i18n import phrase

MAX_CONTROLS = 2


class Pane(Option):
    CANVAS = "canvas", phrase("Canvas")
    PINS = "pins", phrase("Pins side by side")
    NUMBERS = "numbers", phrase("The model's numbers")
    WORKING = "working", phrase("The working")
    LINKED = "linked", phrase("Linked view")


@dataclass(frozen=True)
class Staging:
    panes: frozenset[Pane] = frozenset({Pane.CANVAS})
    held: frozenset[Pane] = frozenset()  # Those of the panes that wait for a question's answer
    large: Pane = Pane.CANVAS
    controls: tuple[str, ...] = ()  # The names of the settings that get a large control
    adds_points: bool = False  # Whether a click on an empty place of the canvas adds a point

    def shown(self, *, asking: bool) -> frozenset[Pane]:
        """The pins, side by side, take the canvas's place."""
        panes = self.panes - self.held if asking else self.panes
        return panes - {Pane.CANVAS} if Pane.PINS in panes else panes

    def with_pane(self, pane: Pane, *, shown: bool, held: bool) -> Self:
        return replace(
            self,
            panes=self.panes | {pane} if shown else self.panes - {pane},
            held=self.held | {pane} if held else self.held - {pane},
        )


# The window as it is with no lesson open. A slide whose file names no staging has this one.
WHOLE_WINDOW = Staging(frozenset(Pane) - {Pane.PINS}, adds_points=True)
