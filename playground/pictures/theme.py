"""Colours and sizes, for plots and window alike. The class colours are colour-blind safe."""

from dataclasses import dataclass

TEXT_PIXELS = 13


@dataclass(frozen=True)
class Theme:
    dark: bool
    paper: str  # Behind plots and text
    panel: str  # Behind controls
    line: str  # Between them
    grid: str
    ink: str
    muted: str
    accent: str
    working: str  # Lines of arithmetic
    step: str  # The points of this step
    push: str  # What this step does: a push, a pull, a move of α
    wrong: str
    best: str  # The optimum
    hand: str  # What the user has drawn
    classes: tuple[str, ...]
    pins: tuple[str, ...]
    scale: float = 1.0  # Of text, marks and lines

    def pixels(self, size: float) -> int:
        return round(size * self.scale)

    def tinted(self, colour: str, share: float) -> str:
        """The paper, with some of a colour mixed in."""
        paper, own = bytes.fromhex(self.paper[1:]), bytes.fromhex(colour[1:])
        mixed = (round(p + share * (c - p)) for p, c in zip(paper, own, strict=True))
        return f"#{bytes(mixed).hex()}"


def faded(colour: str, opacity: float) -> str:
    return f"#{round(255 * opacity):02x}{colour[-6:]}"


# fmt: off
LIGHT = Theme(
    dark=False, paper="#ffffff", panel="#f4f5f7", line="#d5d9e0", grid="#eceef2",
    ink="#1d2430", muted="#616b7a", accent="#2563c9", working="#17407f",
    step="#f2c200", push="#6d35e0", wrong="#d0204a", best="#008a64", hand="#a8329b",
    classes=("#e68a00", "#0072b2", "#009e73", "#cc79a7", "#56b4e9",
             "#d55e00", "#6b5bbf", "#999933", "#882255", "#6e7783"),
    pins=("#b0479b", "#0f8f9e", "#8a6a1f", "#5a6ee0"),
)
DARK = Theme(
    dark=True, paper="#171a20", panel="#20242c", line="#3a414e", grid="#252a33",
    ink="#e8ebf0", muted="#9aa4b3", accent="#6aa5ff", working="#b5d1ff",
    step="#ffe14d", push="#b69cff", wrong="#ff6685", best="#3ed3a3", hand="#f08fe3",
    classes=("#f5a623", "#4aa8ea", "#2cc79b", "#e296c1", "#a5e3f5",
             "#f57a3d", "#a395f0", "#c9c95a", "#d1568f", "#aab3bf"),
    pins=("#e889d4", "#4fd0de", "#d6b56a", "#9aa8ff"),
)
# fmt: on
