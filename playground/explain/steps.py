"""The present step at three depths: a sentence, the rule with its numbers, and folds."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from playground.core.frame import Frame, Moment
from playground.core.parts import Pair
from playground.explain.blocks import Block, Content, Fold, Glossary, Remark
from playground.explain.equation import equation
from playground.explain.narrator import Narrator
from playground.explain.narrators import narrator
from playground.explain.numbers import fractions
from playground.explain.status import proof_of, stop_blocks
from playground.explain.working import suits_fractions, with_footnote
from playground.i18n import tr


def explain(frame: Frame, pair: Pair | None) -> list[Block]:
    moment = frame.of_pair(pair)
    story = narrator(moment, frame.document)
    folds = [
        replace(fold, content=partial(_written, moment, fold.content)) for fold in _folds(story)
    ]
    return [*_written(moment, partial(_in_sight, frame, pair, story)), *folds, glossary(story)]


def glossary(story: Narrator[Any, Any]) -> Glossary:
    definitions = tuple({entry.symbol: entry for entry in story.symbols()}.values())
    return Glossary("symbols", tr("Symbols"), lambda: list(definitions), definitions)


def _written(moment: Moment, content: Content) -> list[Block]:
    with fractions(suits_fractions(moment)):
        return with_footnote(content())


def _in_sight(frame: Frame, pair: Pair | None, story: Narrator[Any, Any]) -> list[Block]:
    moment, document = story.moment, frame.document
    blocks = [*equation(moment, document), *pair_blocks(frame, moment)]
    if frame.is_overview(pair):
        text = tr("This is one of {count} pairs, which each cast a vote.", count=len(frame.moments))
        blocks.append(Remark(text))
    if moment.stop is None:
        numbers = story.step() if moment.begun else story.opening()
        blocks += [*numbers, *stop_blocks(moment, document)]
    else:
        numbers = story.answer() if moment.has_answer and moment.state.t else []
        blocks += [*stop_blocks(moment, document), *numbers]
    if document.standardizes:
        blocks.append(Remark(tr("The working is in standardised units.")))
    if frame.shortcut and document.settings.takes_steps:
        blocks.append(Remark(tr("This is the exact solver's answer. Step back to see the steps.")))
    return blocks


def _folds(story: Narrator[Any, Any]) -> Iterator[Fold]:
    moment, stop = story.moment, story.moment.stop
    if why := story.why():
        yield Fold("why", tr("Why this rule"), why)
    if stop is None or (moment.has_answer and moment.state.t):
        if working := story.working():
            yield Fold("working", tr("All the working"), working)
        if stop and story.learner.settings.takes_steps and (last := story.last_step()):
            yield Fold("last", tr("The last step"), last)
    if proof := proof_of(story):
        yield proof


def pair_blocks(frame: Frame, moment: Moment) -> list[Block]:
    """Which classes play y = +1 and y = −1, where there are several pairs."""
    if len(frame.moments) == 1 or moment.part.pair is None:
        return []
    negative, positive = (frame.document.data.classes[label] for label in moment.part.pair)
    text = tr(
        "{negative} (y = {low}) against {positive} (y = {high}).",
        negative=negative,
        positive=positive,
        low="0" if frame.document.settings.binary_labels else "−1",
        high="1" if frame.document.settings.binary_labels else "+1",
    )
    return [Remark(text)]
