"""Which panes are in sight, and how the three columns share the width until the user drags them."""

from dataclasses import dataclass

from playground.files.staging import WHOLE_WINDOW, Pane

MIDDLE = frozenset({Pane.CANVAS, Pane.PINS})  # The numbers are a strip under these.
RIGHT = frozenset({Pane.WORKING, Pane.LINKED})
OF_THE_PROJECTOR = WHOLE_WINDOW.panes - {Pane.LINKED}


@dataclass(frozen=True)
class ColumnLayout:
    projecting: bool
    lesson: bool  # The left column holds a slide.
    panes: frozenset[Pane]
    large: Pane

    def key(self, splitter: str) -> str:
        """Each layout remembers its own sizes."""
        modes = ["projecting"] * self.projecting + ["lesson"] * self.lesson
        return " ".join([splitter, *modes, *sorted(self.panes), self.large])

    def widths(self, whole: int, sidebar: int) -> list[int]:
        middle, right = bool(self.panes & MIDDLE), bool(self.panes & RIGHT)
        left = 0 if self.projecting else sidebar
        if self.lesson:
            crowded = middle and self.panes >= RIGHT
            left = round((0.255 if crowded else 0.34) * whole)
        share = 0.39 if left else 0.36 if self.projecting else 0.33
        if not (middle and right):
            share = float(right)
        elif self.large in RIGHT:
            share = 0.58
        elif self.lesson and not self.panes >= RIGHT:
            share = 0.44
        width = round(share * (whole - left))
        return [left, whole - left - width, width]

    def heights(self) -> list[int]:
        """Of the working and the linked view, in thousandths."""
        working = {Pane.WORKING: 640, Pane.LINKED: 360}.get(self.large, 530)
        return [working, 1000 - working]
