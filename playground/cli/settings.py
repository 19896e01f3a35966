"""An option for every declared setting, and what those options do to a document."""

import argparse
import math
from dataclasses import replace
from typing import Any

from playground.cli.console import UsageError
from playground.core.declarations import Choice, Number, SettingError, Switch, Vector, declared
from playground.core.document import Document
from playground.core.settings import Preparation
from playground.explain.names import setting_error, summary
from playground.i18n import tr, translated
from playground.models import MODELS

OWNERS = {model: model.settings for model in MODELS.values()}
MODEL_SETTINGS = tuple({name: None for owner in OWNERS.values() for name in declared(owner)})
AUTOMATIC = "auto"


def flag(name: str) -> str:
    return f"-{name}" if len(name) == 1 else "--" + name.replace("_", "-")


def add_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(tr("the model"))
    about = tr("The default is the perceptron, or a document's own model.")
    group.add_argument("--model", choices=list(MODELS), help=about)
    for name in MODEL_SETTINGS:
        _add_option(group, name, _owners(name), _help(name))
    group = parser.add_argument_group(tr("before training"))
    for name in declared(Preparation):
        _add_option(group, name, [Preparation], translated(declared(Preparation)[name].tip))


def _add_option(group: argparse._ArgumentGroup, name: str, owners: list[Any], about: str) -> None:
    kinds = [declared(owner)[name].domain for owner in owners]
    shape: dict[str, Any]
    match kinds[0]:
        case Switch():
            shape = {"action": argparse.BooleanOptionalAction}
        case Choice():
            words = {word: None for k in kinds if isinstance(k, Choice) for word in k.options}
            shape = {"metavar": "|".join(words)}
        case Number(whole=whole):
            shape = {"metavar": "N" if whole else "X"}
        case Vector():
            shape = {"metavar": "W1,...,B"}
    group.add_argument(flag(name), help=about.replace("%", "%%"), **shape)


def _owners(name: str) -> list[Any]:
    return [owner for owner in OWNERS.values() if name in declared(owner)]


def _help(name: str) -> str:
    """The setting's tip, for each model in which it means something else."""
    models: dict[str, list[str]] = {}
    for model, owner in OWNERS.items():
        if name in declared(owner):
            models.setdefault(translated(declared(owner)[name].tip), []).append(model.key)
    return " ".join(f"[{', '.join(names)}] {tip}" for tip, names in models.items())


def configured(document: Document, options: argparse.Namespace) -> tuple[Document, list[str]]:
    """The document with these options, and a note on each option that has no effect."""
    owner = type(document.settings)
    given = [name for name in MODEL_SETTINGS if getattr(options, name) is not None]
    values = _values(owner, options)
    preparation = _values(Preparation, options)
    for name in set(given) - set(declared(owner)):  # A slip is refused even where it does no harm.
        _value(_owners(name)[0], name, getattr(options, name))

    document = document.with_settings(**_implied(document, values))
    splits = preparation.get("test_share", document.preparation.test_share) > 0
    if splits and options.seed is not None and "split_seed" not in preparation:
        preparation["split_seed"] = _value(Preparation, "split_seed", options.seed)
        given.remove("seed")
    document = document.prepared(**preparation)

    used = {*document.settings.in_use(), *document.preparation.in_use()}
    used |= {"C"} if values.get("C") == math.inf else set()
    notes = [
        tr("{option} has no effect here ({run}).", option=flag(name), run=summary(document))
        for name in (*given, *preparation)
        if name not in used
    ]
    return document, notes


def _implied(document: Document, values: dict[str, Any]) -> dict[str, Any]:
    try:
        return document.settings.implied(values)
    except ValueError as error:
        raise UsageError(str(error)) from None


def _values(owner: Any, options: argparse.Namespace) -> dict[str, Any]:
    typed = {name: getattr(options, name) for name in declared(owner)}
    return {name: _value(owner, name, text) for name, text in typed.items() if text is not None}


def _value(owner: Any, name: str, text: Any) -> Any:
    """What was typed for a setting, as a value within its range."""
    kind = declared(owner)[name].domain
    if text == AUTOMATIC and getattr(owner, name) is None:
        return None
    try:
        value: Any = text
        match kind:
            case Choice():
                value = text.lower()
            case Number(whole=True):
                value = _whole(text)
            case Number():
                value = float(text)
            case Vector():
                value = tuple(float(entry) for entry in text.split(","))
        if (name, value) != ("C", math.inf):
            replace(owner(), **{name: value})
    except ValueError:
        rule = setting_error(SettingError(name, declared(owner)[name]))
        raise UsageError(f"{flag(name)} {text}: {rule}{_elsewhere(name, text)}") from None
    return value


def _whole(text: str) -> int:
    """1e5 is a whole number too."""
    if not float(text).is_integer():
        raise ValueError(text)
    return int(float(text))


def _elsewhere(name: str, word: str) -> str:
    """If the word is another model's, say which."""
    for model, owner in OWNERS.items():
        entry = declared(owner).get(name)
        if entry and isinstance(entry.domain, Choice) and word in entry.domain.options:
            return " " + tr("“{word}” goes with --model {model}.", word=word, model=model.key)
    return ""
