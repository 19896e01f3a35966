"""The present step: a sentence, the rule, and the rule with this step's numbers in it."""

from playground.core.frame import Frame, Moment
from playground.core.parts import Pair
from playground.explain.blocks import Block, Heading, Sentence
from playground.explain.narrators import narrator
from playground.explain.status import stop_blocks
from playground.explain.working import with_footnote
from playground.i18n import tr


def explain(frame: Frame, pair: Pair | None) -> list[Block]:
    moment, document = frame.of_pair(pair), frame.document
    blocks: list[Block] = []
    if frame.is_overview(pair):
        text = tr(
            "Each pair of classes now casts one vote. Here is one of the {count} pairs.",
            count=len(frame.moments),
        )
        blocks.append(Sentence(text))
    story = narrator(moment, document)
    blocks += [*pair_blocks(frame, moment), *stop_blocks(moment, document)]
    if moment.stop is not None:
        if moment.state.t == 0:
            return with_footnote(blocks)
        blocks.append(Heading(story.ending_title()))
    if document.standardizes:
        blocks.append(Sentence(tr("The numbers below are in standardised units.")))
    if moment.stop is not None:
        blocks += story.ending()
    else:
        blocks += story.step() if moment.begun else story.opening()
    if frame.shortcut and document.settings.takes_steps:
        blocks.append(
            Sentence(tr("This is the exact solver's answer. Step back to see the steps."))
        )
    return with_footnote(blocks)


def pair_blocks(frame: Frame, moment: Moment) -> list[Block]:
    """Which classes play y = +1 and y = −1, where there are several pairs."""
    if len(frame.moments) == 1 or moment.part.pair is None:
        return []
    negative, positive = (frame.document.data.classes[label] for label in moment.part.pair)
    text = tr(
        "{negative} (y = −1) against {positive} (y = +1).", negative=negative, positive=positive
    )
    return [Sentence(text)]
