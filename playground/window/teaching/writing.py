"""What a teacher does to a lesson."""

from dataclasses import replace
from typing import Any

from playground.files.errors import FileError
from playground.files.lessons import Lesson, Slide
from playground.i18n import tr
from playground.window.teaching.course import Course


def add_slide(course: Course) -> None:
    """What is on the canvas becomes the next slide, of a new lesson if none is open."""
    course.session.commit()
    slide = Slide(course.session.scene)
    if not course.is_open:
        course.open(Lesson())
    _insert(course, min(course.index + 1, len(course.lesson.slides)), slide)
    course.set_editing(True)


def change_slide(course: Course, **changes: Any) -> None:
    if course.slide is not None:
        slide = replace(course.slide, **changes)
        course.revise(course.lesson.replaced(course.index, slide), course.index)


def store_canvas(course: Course) -> None:
    course.session.commit()
    change_slide(course, scene=course.session.scene)
    course.session.told.emit(tr("The slide now opens like this."))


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
