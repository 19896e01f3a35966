"""What things are called: runs, stops, classes and terms."""

import unicodedata
from collections.abc import Sequence
from typing import Any

import numpy as np

from playground.core.arrays import Floats, Ints
from playground.core.basis import MAX_TERMS, term_count, term_name, terms
from playground.core.dataset import Dataset
from playground.core.declarations import (
    Choice,
    Number,
    Option,
    Setting,
    SettingError,
    Switch,
    Vector,
)
from playground.core.document import Document
from playground.core.outcome import Status
from playground.core.parts import Pair
from playground.core.scores import ClassScores
from playground.explain.numbers import UNKNOWN, number, vector
from playground.i18n import tr, translated


def status_name(status: Status) -> str:
    return {
        Status.CONVERGED: tr("Converged"),
        Status.UNDETERMINED: tr("Undetermined"),
        Status.UNBOUNDED: tr("Unbounded"),
        Status.INSEPARABLE: tr("Inseparable"),
        Status.STEP_LIMIT: tr("Step limit"),
        Status.DIVERGED: tr("Diverged"),
        Status.UNRESOLVED: tr("Unresolved"),
        Status.ENDED: tr("Ended"),
        Status.FAILED: tr("Failed"),
    }[status]


def setting_error(error: SettingError) -> str:
    name = translated(error.setting.label)
    match error.setting.domain:
        case Number(low, high, whole):
            limits = {"name": name, "low": number(low), "high": number(high)}
            if whole:
                return tr("{name} must be a whole number from {low} to {high}.", **limits)
            return tr("{name} must be a number from {low} to {high}.", **limits)
        case Choice(options):
            listed = ", ".join(option.value for option in options)
            return tr("{name} must be one of these: {options}.", name=name, options=listed)
        case Switch():
            return tr("{name} must be on or off.", name=name)
        case Vector():
            return tr("{name} must hold numbers from −1e30 to 1e30.", name=name)


def summary(document: Document) -> str:
    """The model, with the settings that set this result apart: "SVM, RBF, C = 100"."""
    settings, parts = document.settings, [translated(document.model.title)]
    for name, entry in settings.in_use().items():
        value = getattr(settings, name)
        usual = value == getattr(document.model.defaults, name)
        if not entry.rare and (not usual or name in settings.always_stated):
            parts.append(in_brief(entry, value))
    if document.feature_map is not None:
        names = term_names(document)
        many = tr("{count} terms", count=len(names))
        parts.append(f"φ = ({', '.join(names)})" if len(names) <= 3 else many)
    if document.standardizes:
        parts.append(tr("standardised"))
    if document.model.stands_in_for:
        parts.append(tr("your own learner"))
    return ", ".join(parts)


def run_name(document: Document) -> str:
    """The summary, with the rarer settings that change the way: two starts are two runs."""
    settings, usual = document.settings, document.model.defaults
    rare = [
        in_brief(entry, getattr(settings, name))
        for name, entry in settings.in_use().items()
        if entry.rare and not entry.convention and getattr(settings, name) != getattr(usual, name)
    ]
    return ", ".join([summary(document), *rare])


def in_brief(entry: Setting, value: Any) -> str:
    if isinstance(value, Option):
        return translated(entry.brief or "{value}", value=translated(value.label))
    shown = vector(value) if isinstance(value, tuple) else number(value, 3)
    if entry.brief:
        return translated(entry.brief, value=shown)
    return translated(entry.label) + ("" if value is True else f" = {shown}")


def pair_name(data: Dataset, pair: Pair) -> str:
    return tr("{first} against {second}", first=data.classes[pair[0]], second=data.classes[pair[1]])


def term_names(document: Document) -> tuple[str, ...]:
    """One name for each weight in w. Empty if there are more terms than can be trained."""
    names, phi = document.feature_names, document.feature_map
    if phi is not None:
        return phi.names(names)
    degree = document.settings.term_degree
    if degree > 1 and term_count(len(names), degree) > MAX_TERMS:
        return ()
    return tuple(term_name(term, names) for term in terms(len(names), degree))


def row_numbers(ids: Ints, most: int = 20) -> str:
    return ", ".join([*map(str, ids[:most]), *["…"] * (len(ids) > most)]) or UNKNOWN


def averages(scores: ClassScores) -> list[tuple[str, Floats]]:
    """Precision, recall and F1, averaged over the classes in both of the usual ways."""
    return [(tr("macro average"), scores.macro), (tr("weighted average"), scores.weighted)]


def confusion_table(scores: ClassScores, classes: Sequence[str]) -> tuple[list[str], Ints]:
    """Its columns' names and its counts. Points on the boundary have a column, if there are any."""
    if not scores.on_boundary.any():
        return list(classes), scores.confusion
    return [*classes, tr("on the boundary")], np.column_stack(
        [scores.confusion, scores.on_boundary]
    )


def text_width(text: str) -> int:
    """In letters. A Chinese character takes the room of two."""
    if text.isascii():
        return len(text)
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)
