"""How the window's three columns share its width, until the user drags them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Layout:
    projecting: bool
    lesson: bool  # The left column holds a slide.
    enlarged: bool  # The linked view has the right column to itself.

    def key(self, splitter: str) -> str:
        """Each layout remembers its own sizes."""
        return " ".join([splitter, *(name for name, on in vars(self).items() if on)])

    def widths(self, whole: int, sidebar: int) -> list[int]:
        left = round(0.255 * whole) if self.lesson else 0 if self.projecting else sidebar
        share = 0.5 if self.enlarged else 0.39 if left else 0.33
        right = round(share * (whole - left))
        return [left, whole - left - right, right]
