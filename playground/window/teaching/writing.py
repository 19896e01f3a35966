"""What a teacher does to a lesson."""

from dataclasses import replace
from typing import Any

from playground.files.errors import FileError
from playground.files.lessons import Lesson, Reveal, Slide, Text
from playground.files.scene import Scene
from playground.i18n import tr
from playground.window.teaching.course import Course


def add_slide(course: Course) -> None:
    """What is on the canvas becomes the next slide, of a new lesson if none is open."""
    course.session.commit()
    slide = Slide(course.session.scene)
    if not course.is_open:
        course.open(Lesson())
    before, drafted = course.index, course.on_slide
    if _insert(course, min(before + 1, len(course.lesson.slides)), slide) and drafted:
        course.drop_draft(before)  # The new slide holds it now.
    course.set_editing(True)


def change_slide(course: Course, **changes: Any) -> None:
    if course.slide is not None:
        slide = replace(course.slide, **changes)
        course.revise(course.lesson.replaced(course.index, slide), course.index)


def set_question(course: Course, question: Reveal | None) -> None:
    """An answer that is switched off waits, with its own slide, to be switched on again."""
    if (slide := course.slide) is None:
        return
    key = id(slide.scene)
    if slide.reveal:
        course.answers_aside[key] = slide.scene, slide.reveal.answer
    _, answer = course.answers_aside.get(key, (None, Text()))
    change_slide(course, reveal=question and replace(question, answer=answer))


def store_canvas(course: Course) -> None:
    course.session.commit()
    if course.slide is not None:
        course.revise(_with_scene(course, course.index, course.session.scene), course.index)
        course.session.told.emit(tr("The slide now opens like this."))


def settle_drafts(course: Course, *, store: bool) -> None:
    """Store every draft in its slide, or discard them all."""
    for index, draft in course.drafts.items():
        course.drop_draft(index)
        if store:
            course.lesson = _with_scene(course, index, draft)
    if course.on_slide:
        course.go(course.index)


def _with_scene(course: Course, index: int, scene: Scene) -> Lesson:
    slide = course.lesson.slides[index]
    if aside := course.answers_aside.pop(id(slide.scene), None):
        course.answers_aside[id(scene)] = scene, aside[1]
    return course.lesson.replaced(index, replace(slide, scene=scene))


def move_slide(course: Course, by: int) -> None:
    if 0 <= (to := course.index + by) < len(course.lesson.slides):
        course.revise(course.lesson.moved(course.index, to), to)


def delete_slide(course: Course) -> None:
    if course.slide is not None:
        course.deleted.append((course.index, course.slide))
        course.revise(course.lesson.removed(course.index), course.index)


def restore_slide(course: Course) -> None:
    if course.deleted:
        index, slide = course.deleted.pop()
        if not _insert(course, min(index, len(course.lesson.slides)), slide):
            course.deleted.append((index, slide))
            course.changed.emit()


def _insert(course: Course, index: int, slide: Slide) -> bool:
    try:
        course.revise(course.lesson.inserted(index, slide), index)
    except FileError as error:
        course.session.told.emit(str(error))
        return False
    return True
