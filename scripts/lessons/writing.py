"""Shorthand for writing a lesson in English and Chinese side by side."""

from typing import Any

from playground.core.document import Document
from playground.core.run import END
from playground.core.scene import Scene, View
from playground.files.examples import example
from playground.files.lessons import Reveal, Text


def title(english: str, chinese: str) -> Text:
    return Text.of(en=english, zh_CN=chinese)


def say(*paragraphs: tuple[str, str] | str) -> Text:
    """A paragraph is a pair, (English, Chinese), or a formula in LaTeX that both share."""
    pairs = [(f"${part}$",) * 2 if isinstance(part, str) else part for part in paragraphs]
    english, chinese = ("\n\n".join(language) for language in zip(*pairs, strict=True))
    return Text.of(en=english, zh_CN=chinese)


def answer(*paragraphs: tuple[str, str] | str, step: int = END, solved: bool = False) -> Reveal:
    return Reveal(step, solved, say(*paragraphs))


def show(
    document: Document, step: int = 0, *extras: str, solved: bool = False, **view: Any
) -> Scene:
    """A scene with the usual overlays, and these as well."""
    return Scene(document, step, solved, View(overlays=View.overlays | set(extras), **view))


def document_of(key: str, **options: Any) -> Document:
    return example(key).scene(**options).document
