"""A lesson is a row of slides, in a `.lesson` file. It is data: it runs and fetches nothing."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

import msgspec

from playground.core.dataset import Dataset
from playground.core.scene import Scene
from playground.files.atomic import write_atomically
from playground.files.errors import FileError
from playground.files.saved.checks import check_step
from playground.files.saved.envelope import FileKind, read, seal, unseal
from playground.files.saved.parsing import parse
from playground.files.saved.scenes import SceneRecord, from_record, to_record
from playground.files.staging import MAX_CONTROLS, WHOLE_WINDOW, Staging
from playground.i18n import tr

SUFFIX = ".lesson"
MAX_SLIDES = 200
MAX_TITLE = 200  # Characters
MAX_TEXT = 4_000
MAX_LANGUAGES = 20

SHIPPED_FOLDER = Path(__file__).parents[1] / "resources" / "lessons"
SHIPPED_KEYS = ("perceptron", "regression", "margins", "dual", "kernels", "losses", "choosing")


@dataclass(frozen=True)
class Text:
    """The same words in one or more languages."""

    versions: tuple[tuple[str, str], ...] = ()  # (language, words); the first is the fallback

    @classmethod
    def of(cls, **versions: str) -> Self:
        """For example, `Text.of(en="Margin", zh_CN="间隔")`."""
        return cls(tuple(versions.items()))

    def own(self, language: str) -> str:
        return dict(self.versions).get(language, "")

    def get(self, language: str) -> str:
        return self.own(language) or next((words for _, words in self.versions if words), "")

    def with_version(self, language: str, words: str) -> Self:
        """Write or rewrite one language, and keep the others."""
        return replace(self, versions=tuple((dict(self.versions) | {language: words}).items()))


@dataclass(frozen=True)
class Reveal:
    """Where the next key press takes a slide that asks a question."""

    step: int = -1
    solved: bool = False
    answer: Text = field(default_factory=Text)


@dataclass(frozen=True)
class Slide:
    """The title and the notes are plain text. The text and the answer are in `markup.py`'s."""

    scene: Scene
    title: Text = field(default_factory=Text)
    text: Text = field(default_factory=Text)
    reveal: Reveal | None = None
    staging: Staging = field(default_factory=Staging)
    notes: Text = field(default_factory=Text)  # For the teacher alone

    @property
    def revealed(self) -> Scene:
        """The scene once the answer is out."""
        if self.reveal is None:
            return self.scene
        return replace(self.scene, step=self.reveal.step, solved=self.reveal.solved)


@dataclass(frozen=True)
class Lesson:
    """Every edit returns a new lesson. Slides count from 0, and a new lesson has none."""

    title: Text = field(default_factory=Text)
    slides: tuple[Slide, ...] = ()

    def inserted(self, index: int, slide: Slide) -> Self:
        """Raises FileError if the lesson is full."""
        _check_count(len(self.slides) + 1)
        return replace(self, slides=(*self.slides[:index], slide, *self.slides[index:]))

    def removed(self, index: int) -> Self:
        slides = list(self.slides)
        del slides[index]
        return replace(self, slides=tuple(slides))

    def replaced(self, index: int, slide: Slide) -> Self:
        slides = list(self.slides)
        slides[index] = slide
        return replace(self, slides=tuple(slides))

    def moved(self, index: int, to: int) -> Self:
        """The slide ends up at `to`, or at the nearer end if that is outside the lesson."""
        return self.removed(index).inserted(max(to, 0), self.slides[index])


@dataclass(frozen=True)
class ShippedLesson:
    key: str
    title: Text
    path: Path


@dataclass(frozen=True)
class _SlideRecord:
    title: Text
    text: Text
    scene: SceneRecord
    reveal: Reveal | None = None
    staging: Staging = WHOLE_WINDOW
    notes: Text = field(default_factory=Text)


@dataclass(frozen=True)
class _LessonRecord:
    title: Text
    slides: tuple[_SlideRecord, ...]


class _Titled(msgspec.Struct):
    title: Text


class _Cover(msgspec.Struct):
    """A lesson's file, with all but its title skipped."""

    content: _Titled


def encode(lesson: Lesson) -> bytes:
    datasets: list[Dataset] = []
    slides = (
        _SlideRecord(s.title, s.text, to_record(s.scene, datasets), s.reveal, s.staging, s.notes)
        for s in lesson.slides
    )
    record = _LessonRecord(lesson.title, tuple(slides))
    _check(record)
    return seal(FileKind.LESSON, record, datasets)


def decode(content: bytes) -> Lesson:
    record, datasets = unseal(content, FileKind.LESSON, _LessonRecord)
    _check(record)
    slides = (
        Slide(from_record(s.scene, datasets), s.title, s.text, s.reveal, s.staging, s.notes)
        for s in record.slides
    )
    return Lesson(record.title, tuple(slides))


def save_lesson(lesson: Lesson, path: Path) -> None:
    write_atomically(path, encode(lesson))


def open_lesson(path: Path) -> Lesson:
    return decode(read(path))


def shipped_lessons() -> tuple[ShippedLesson, ...]:
    """In teaching order. Only the titles are read: `open_lesson(entry.path)` gives the rest."""
    paths = (SHIPPED_FOLDER / f"{key}{SUFFIX}" for key in SHIPPED_KEYS)
    return tuple(ShippedLesson(p.stem, parse(read(p), _Cover).content.title, p) for p in paths)


def _check(lesson: _LessonRecord) -> None:
    _check_count(len(lesson.slides))
    _check_text(lesson.title, MAX_TITLE)
    for number, slide in enumerate(lesson.slides, 1):
        try:
            _check_text(slide.title, MAX_TITLE)
            _check_text(slide.text, MAX_TEXT)
            _check_text(slide.notes, MAX_TEXT)
            if len(slide.staging.controls) > MAX_CONTROLS:
                raise FileError(tr("A slide can have up to {limit} controls.", limit=MAX_CONTROLS))
            if slide.reveal is not None:
                _check_text(slide.reveal.answer, MAX_TEXT)
                check_step(slide.reveal.step)
        except FileError as error:
            raise FileError(tr("Slide {number}: {cause}", number=number, cause=error)) from error


def _check_count(slides: int) -> None:
    if slides > MAX_SLIDES:
        raise FileError(tr("A lesson can have at most {limit} slides.", limit=MAX_SLIDES))


def _check_text(text: Text, limit: int) -> None:
    if not len(dict(text.versions)) == len(text.versions) <= MAX_LANGUAGES:
        raise FileError(
            tr("A text can have up to {limit} languages, each only once.", limit=MAX_LANGUAGES)
        )
    if any(len(words) > limit for _, words in text.versions):
        raise FileError(
            tr("A title or text is over its limit of {limit:,} characters.", limit=limit)
        )
