"""What a teacher does to a lesson."""

from dataclasses import replace
from typing import Any

from playground.core.scene import Scene, View
from playground.files.errors import FileError
from playground.files.lessons import Lesson, Reveal, Slide, Text
from playground.files.staging import Pane, Staging
from playground.i18n import tr
from playground.window.teaching.presentation import Presentation


def add_slide(presentation: Presentation) -> None:
    """What is on the canvas becomes the next slide, of a new lesson if none is open."""
    presentation.session.commit()
    scene = presentation.session.scene
    slide = Slide(scene, staging=_first_staging(scene.view))
    if not presentation.is_open:
        presentation.open(Lesson())
    before, drafted = presentation.index, presentation.on_slide
    if _insert(presentation, min(before + 1, len(presentation.lesson.slides)), slide) and drafted:
        presentation.drop_draft(before)  # The new slide holds it now.
    presentation.set_editing(True)


def _first_staging(view: View) -> Staging:
    """The canvas alone, unless the scene's subject is in another pane."""
    if view.practice:
        return Staging(frozenset({Pane.CANVAS, Pane.WORKING}))
    if view.shows_experiment:
        return Staging(frozenset({Pane.CANVAS, Pane.LINKED}), large=Pane.LINKED)
    return Staging()


def change_slide(presentation: Presentation, **changes: Any) -> None:
    if presentation.slide is not None:
        slide = replace(presentation.slide, **changes)
        presentation.revise(
            presentation.lesson.replaced(presentation.index, slide), presentation.index
        )


def set_question(presentation: Presentation, question: Reveal | None) -> None:
    """An answer that is switched off waits, with its own slide, to be switched on again."""
    if (slide := presentation.slide) is None:
        return
    key = id(slide.scene)
    if slide.reveal:
        presentation.answers_aside[key] = slide.scene, slide.reveal.answer
    _, answer = presentation.answers_aside.get(key, (None, Text()))
    staging = slide.staging
    if question and not slide.reveal:  # Panes full of figures would give the answer away.
        staging = replace(staging, held=staging.panes & {Pane.WORKING, Pane.LINKED})
    reveal = question and replace(question, answer=answer)
    change_slide(presentation, reveal=reveal, staging=staging)


def store_canvas(presentation: Presentation) -> None:
    presentation.session.commit()
    if presentation.slide is not None:
        presentation.revise(
            _with_scene(presentation, presentation.index, presentation.session.scene),
            presentation.index,
        )
        presentation.session.told.emit(tr("The slide now opens like this."))


def settle_drafts(presentation: Presentation, *, store: bool) -> None:
    """Store every draft in its slide, or discard them all."""
    for index, draft in presentation.drafts.items():
        presentation.drop_draft(index)
        if store:
            presentation.lesson = _with_scene(presentation, index, draft)
    if presentation.on_slide:
        presentation.go(presentation.index)


def _with_scene(presentation: Presentation, index: int, scene: Scene) -> Lesson:
    slide = presentation.lesson.slides[index]
    if aside := presentation.answers_aside.pop(id(slide.scene), None):
        presentation.answers_aside[id(scene)] = scene, aside[1]
    return presentation.lesson.replaced(index, replace(slide, scene=scene))


def move_slide(presentation: Presentation, by: int) -> None:
    if 0 <= (to := presentation.index + by) < len(presentation.lesson.slides):
        presentation.revise(presentation.lesson.moved(presentation.index, to), to)


def delete_slide(presentation: Presentation) -> None:
    if presentation.slide is not None:
        presentation.deleted.append((presentation.index, presentation.slide))
        presentation.revise(presentation.lesson.removed(presentation.index), presentation.index)


def restore_slide(presentation: Presentation) -> None:
    if presentation.deleted:
        index, slide = presentation.deleted.pop()
        if not _insert(presentation, min(index, len(presentation.lesson.slides)), slide):
            presentation.deleted.append((index, slide))
            presentation.changed.emit()


def _insert(presentation: Presentation, index: int, slide: Slide) -> bool:
    try:
        presentation.revise(presentation.lesson.inserted(index, slide), index)
    except FileError as error:
        presentation.session.told.emit(str(error))
        return False
    return True
