"""Shorthand for writing a lesson in English and Chinese side by side."""

from collections.abc import Iterable
from typing import Any

from playground.core.document import Document
from playground.core.run import END
from playground.core.scene import Scene, View
from playground.files.examples import example
from playground.files.lessons import Reveal, Slide, Text
from playground.files.staging import Pane, Staging
from playground.pictures.overlays import Overlay

CANVAS, PINS, NUMBERS, WORKING, LINKED = Pane
STEP_MARKS = (Overlay.ARROW, Overlay.PREVIOUS)

Pair = tuple[str, str]  # English, Chinese


def say(*paragraphs: Pair | str) -> Text:
    """A paragraph is a pair, or a formula in LaTeX that both languages share."""
    pairs = [(f"${part}$",) * 2 if isinstance(part, str) else part for part in paragraphs]
    english, chinese = ("\n\n".join(language) for language in zip(*pairs, strict=True))
    return Text.of(en=english, zh_CN=chinese)


def slide(
    title: Pair,
    scene: Scene,
    *paragraphs: Pair | str,
    asks: Reveal | None = None,
    shows: Staging | None = None,
    notes: Pair | None = None,
) -> Slide:
    text, remarks = say(*paragraphs), say(notes) if notes else Text()
    return Slide(scene, say(title), text, asks, shows or Staging(), remarks)


def answer(*paragraphs: Pair | str, step: int = END, solved: bool = False) -> Reveal:
    return Reveal(step, solved, say(*paragraphs))


def panes(
    large: Pane,
    *others: Pane,
    held: Iterable[Pane] = (),
    controls: Iterable[str] = (),
    adds_points: bool = False,
) -> Staging:
    return Staging(
        frozenset({large, *others}), frozenset(held), large, tuple(controls), adds_points
    )


def show(
    document: Document,
    step: int = 0,
    *extras: str,
    solved: bool = False,
    without: Iterable[str] = (),
    **view: Any,
) -> Scene:
    """A scene with the usual overlays, and these as well."""
    overlays = (View.overlays | set(extras)) - set(without)
    return Scene(document, step, solved, View(overlays=overlays, **view))


def result(document: Document, *extras: str, **view: Any) -> Scene:
    """The end of a run, with no trace of its last step."""
    return show(
        document, END, *extras, solved=document.exact is not None, without=STEP_MARKS, **view
    )


def document_of(key: str, **options: Any) -> Document:
    return example(key).scene(**options).document
