"""How a run stands: in a few words, and at a stop in full."""

from typing import Any

from playground.core.document import Document
from playground.core.frame import Frame, Moment
from playground.core.outcome import CannotTrain, Obstacle, Refuted, Status, Unresolved
from playground.explain.blocks import Block, Fold, Heading, Sentence
from playground.explain.names import pair_name, status_name
from playground.explain.narrator import Narrator
from playground.explain.narrators import narrator
from playground.explain.scales import slow_run_blocks
from playground.i18n import tr, tr_count


def headline(frame: Frame) -> str:
    status, document = frame.status, frame.document
    if status is Status.CONVERGED and len(frame.moments) > 1:
        return tr("Converged: all {count} pairs", count=len(frame.moments))
    moment = frame.of_pair(None)
    words = _standing(moment, document)
    if len(frame.moments) == 1 or moment.part.pair is None:
        return words
    return tr("{words} ({pair})", words=words, pair=pair_name(document.data, moment.part.pair))


def _standing(moment: Moment, document: Document) -> str:
    if moment.stop is None:
        return narrator(moment, document).progress() if moment.begun else tr("Ready to start")
    if moment.status is Status.CONVERGED:
        return narrator(moment, document).success()
    if isinstance(moment.stop.evidence, Refuted):
        return tr("No answer: the result failed its check")
    return {
        Status.UNDETERMINED: tr("Undetermined: many fits are as good"),
        Status.UNBOUNDED: tr("Unbounded: w grows for ever"),
        Status.INSEPARABLE: tr("Inseparable: the classes overlap"),
        Status.STEP_LIMIT: tr("Stopped at the step limit"),
        Status.DIVERGED: tr("Diverged: the rate is too high"),
        Status.UNRESOLVED: tr("No answer: rounding errors are too large"),
        Status.ENDED: tr("Ended short of the answer"),
        Status.FAILED: tr("Your code has failed"),
    }[moment.stop.status]


def stop_blocks(moment: Moment, document: Document) -> list[Block]:
    """Why this learner stopped, and what to try. Before that, why it is slow."""
    stop, story = moment.stop, narrator(moment, document)
    if stop is None:
        return slow_run_blocks(moment, document)
    heading = Heading(status_name(stop.status))
    if isinstance(stop.evidence, Refuted):
        text = tr(
            "The learner claimed an answer, but a separate check of that answer against the data "
            "disagrees, so it is not shown. Please report this, with the data."
        )
        return [heading, Sentence(text)]
    if isinstance(stop.evidence, Unresolved):
        return [heading, *story.unresolved()]
    return [heading, *story.stop(stop), *slow_run_blocks(moment, document)]


def proof_of(story: Narrator[Any, Any]) -> Fold | None:
    """The evidence for a stop. A run that has no trusted answer has none."""
    stop = story.moment.stop
    return story.proof(stop) if stop and stop.status is not Status.UNRESOLVED else None


def obstacle_hint(obstacle: CannotTrain, document: Document) -> str:
    """Why nothing can be trained, and what to do about it."""
    match obstacle.obstacle:
        case Obstacle.NO_POINTS if len(document.data):
            return tr("Every point is held out for testing. Lower the test share, under Data.")
        case Obstacle.NO_POINTS if document.classifies:
            return tr("Click to add a point, and right-click to add one of the other class.")
        case Obstacle.NO_POINTS:
            return tr("Click to add some points to fit.")
        case Obstacle.ONE_CLASS:
            return tr("Training needs two classes. Right-click to add a point of another.")
        case Obstacle.NO_FEATURES:
            return tr("Regression needs a column to learn from, besides its target.")
        case Obstacle.START_LENGTH if not document.settings.has_bias:
            return tr_count(
                "With no bias, the start needs {n} weight and no b. Correct it, or clear it.",
                "With no bias, the start needs {n} weights and no b. Correct it, or clear it.",
                obstacle.number,
            )
        case Obstacle.START_LENGTH:
            return tr_count(
                "The start needs {n} number. Correct it, or clear it.",
                "The start needs {n} numbers: the weights, then b. Correct it, or clear it.",
                obstacle.number,
            )
        case Obstacle.TOO_MANY_TERMS:
            return tr(
                "That is more than the limit of {limit} terms. Lower the degree, or use fewer "
                "features.",
                limit=f"{obstacle.number:,}",
            )
        case Obstacle.NO_WEIGHTS:
            return tr("Your own learner yields w and b, so it needs the linear kernel.")
        case Obstacle.TOO_LARGE:
            return tr(
                "These numbers would overflow in training. Standardise, lower the degree, "
                "or change the data's units."
            )
