"""What on a slide would show the answer while its question is still open."""

from collections.abc import Iterator

from playground.core.run import END
from playground.core.scene import Pin
from playground.files.lessons import Slide
from playground.files.staging import Pane
from playground.i18n import tr, translated
from playground.pictures.tabs import PointsTab


def giveaways(slide: Slide) -> Iterator[tuple[Pane, str]]:
    """Each pane that would, and a sentence for the slide's author."""
    scene, question = slide.scene, slide.reveal
    if question is None:
        return
    shown = slide.staging.shown(asking=True)
    at_the_end = scene.solved or scene.step == END
    if at_the_end or (not question.solved and 0 <= question.step <= scene.step):
        # Nothing is left to run, so the answer can only be in a pane that waits for it.
        for pane in sorted(() if slide.staging.held & slide.staging.panes else shown):
            cause = tr(
                "The slide opens at the step that it asks for, or past it. Go to an earlier step, "
                "and press “Store the canvas in this slide”."
            )
            yield pane, cause
    elif not question.solved and question.step == scene.step + 1:
        on_points = scene.view.tab == PointsTab.key
        for pane in sorted(shown & {Pane.WORKING, *[Pane.LINKED] * on_points}):
            cause = tr(
                "“{pane}” has the figures that decide the next step. Under “Panes and controls”, "
                "set it to “With the answer”.",
                pane=translated(pane.label),
            )
            yield pane, cause
    if Pin(scene.document, question.step, question.solved) in scene.view.pins:
        home = Pane.PINS if Pane.PINS in slide.staging.panes else Pane.CANVAS
        for pane in shown & {home}:
            cause = tr(
                "A pinned result is the answer. Unpin it, and press “Store the canvas in this "
                "slide”."
            )
            yield pane, cause
