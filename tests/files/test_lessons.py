import json
from dataclasses import replace

import pytest

from playground.core.scene import Scene
from playground.files import documents
from playground.files.errors import FileError
from playground.files.lessons import (
    MAX_SLIDES,
    MAX_TEXT,
    Lesson,
    Slide,
    Text,
    decode,
    encode,
    open_lesson,
    save_lesson,
)
from playground.files.staging import WHOLE_WINDOW, Pane, Staging
from playground.models import blank_document
from tests.files.scenes import FIXTURES, LESSON, SCENE, edited

A, B, C, D = (Slide(Scene(blank_document()), title=Text.of(en=letter)) for letter in "ABCD")


def test_the_format_1_lesson_opens_with_every_pane_and_clicks_that_add():
    slides = tuple(replace(slide, staging=WHOLE_WINDOW) for slide in LESSON.slides)
    assert open_lesson(FIXTURES / "format-1.lesson") == replace(LESSON, slides=slides)


def test_staging_and_notes_are_saved_and_held_to_their_limits():
    staging = Staging(frozenset(Pane), frozenset({Pane.PINS}), Pane.LINKED, ("rate",), True)
    slide = replace(A, staging=staging, notes=Text.of(en="Wait."))
    assert decode(encode(Lesson(slides=(slide,)))).slides == (slide,)
    with pytest.raises(FileError, match="up to 2 controls"):
        encode(Lesson(slides=(replace(A, staging=Staging(controls=("a", "b", "c"))),)))
    with pytest.raises(FileError, match="4,000"):
        encode(Lesson(slides=(replace(A, notes=Text.of(en="x" * (MAX_TEXT + 1))),)))


@pytest.mark.parametrize("lesson", [LESSON, Lesson(), Lesson(slides=(A,) * MAX_SLIDES)])
def test_saving_and_opening_change_nothing(lesson, tmp_path):
    save_lesson(lesson, tmp_path / "a.lesson")
    assert open_lesson(tmp_path / "a.lesson") == lesson


def test_slides_share_their_data():
    assert len(json.loads(encode(LESSON))["datasets"]) == 2


def test_a_text_falls_back_to_its_first_language():
    text = Text.of(zh_CN="间隔")
    assert text.get("en") == "间隔"
    text = text.with_version("en", "margin").with_version("zh_CN", "函数间隔")
    assert [text.get(code) for code in ("en", "zh_CN", "fr")] == ["margin", "函数间隔", "函数间隔"]
    assert text.with_version("zh_CN", "").get("zh_CN") == "margin"
    assert Text().get("en") == ""


def test_a_reveal_changes_the_step_and_keeps_the_view():
    asking, plain = LESSON.slides
    assert asking.revealed == replace(SCENE, step=4, solved=True)
    assert plain.revealed == plain.scene


def test_edits():
    lesson = Lesson(slides=(A, B, C))
    assert lesson.inserted(1, D).slides == (A, D, B, C)
    assert lesson.inserted(3, D).slides == (A, B, C, D)
    assert lesson.replaced(2, D).slides == (A, B, D)
    assert lesson.removed(0).slides == (B, C)
    assert lesson.moved(0, 2).slides == lesson.moved(0, 9).slides == (B, C, A)
    assert lesson.moved(2, 0).slides == lesson.moved(2, -1).slides == (C, A, B)


def test_a_full_lesson_can_be_reordered_but_not_extended():
    full = Lesson(slides=(A, *[B] * (MAX_SLIDES - 1)))
    assert full.moved(0, 1).slides[1] == A
    with pytest.raises(FileError, match="at most 200 slides"):
        full.inserted(0, C)


def test_a_text_that_is_too_long_is_named_when_saving():
    with pytest.raises(FileError, match=r"Slide 2: .* 4,000 characters"):
        encode(
            Lesson(
                slides=(A, Slide(Scene(blank_document()), text=Text.of(en="x" * (MAX_TEXT + 1))))
            )
        )


@pytest.mark.parametrize(
    ("place", "value", "cause"),
    [
        ("format", 3, "newer version"),
        ("content.slides", lambda slides: slides * 101, "at most 200 slides"),
        ("content.title.versions.0.1", "x" * 201, "200 characters"),
        ("content.slides.1.title.versions", [["en", "a"], ["en", "b"]], "Slide 2: .* only once"),
        ("content.slides.0.text", "words", "Expected `object`"),
        ("content.slides.0.reveal.step", 10**12, "Slide 1: .*step"),
        ("content.slides.0.reveal.answer.versions.0.1", "x" * 4001, "4,000 characters"),
        ("content.slides.0.run", "print(1)", "unknown entry"),
        ("content.slides.0.scene.view.pair", [0, 9], "pair"),
        ("datasets.0.labels.0", 3, "class"),
    ],
    ids=lambda value: str(value)[:40] if isinstance(value, str) else None,
)
def test_a_wrong_entry_is_refused_with_its_cause(place, value, cause):
    with pytest.raises(FileError, match=cause):
        decode(edited(encode(LESSON), place, value))


def test_a_cut_lesson_and_a_document_are_refused():
    with pytest.raises(FileError, match="cut short"):
        decode(encode(LESSON)[:-20])
    with pytest.raises(FileError, match="is a document"):
        decode(documents.encode(SCENE))
