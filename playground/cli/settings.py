"""An option for every declared setting, and what those options do to a document."""

import argparse
import math
from dataclasses import replace
from typing import Any

from playground.cli.console import UsageError
from playground.core.document import Document
from playground.core.settings import (
    Choice,
    KernelKind,
    Method,
    Model,
    Number,
    Preparation,
    SettingError,
    Switch,
    Vector,
    declared,
)
from playground.explain.names import setting_error, setting_tip, summary
from playground.i18n import tr

OWNERS = {model: type(Document(model=model).settings) for model in Model}
MODEL_SETTINGS = tuple({name: None for owner in OWNERS.values() for name in declared(owner)})
AUTOMATIC = "auto"


def flag(name: str) -> str:
    return f"-{name}" if len(name) == 1 else "--" + name.replace("_", "-")


def add_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(tr("the model"))
    about = tr("The default is the perceptron, or a document's own model.")
    group.add_argument("--model", choices=[model.value for model in Model], help=about)
    for name in MODEL_SETTINGS:
        _add_option(group, name, _owners(name), _help(name))
    group = parser.add_argument_group(tr("before training"))
    for name in declared(Preparation):
        _add_option(group, name, [Preparation], setting_tip(Preparation, name))


def _add_option(group: argparse._ArgumentGroup, name: str, owners: list[Any], about: str) -> None:
    kinds = [declared(owner)[name].kind for owner in owners]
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
            models.setdefault(setting_tip(owner, name), []).append(model.value)
    return " ".join(f"[{', '.join(names)}] {tip}" for tip, names in models.items())


def configured(document: Document, options: argparse.Namespace) -> tuple[Document, list[str]]:
    """The document with these options, and a note on each option that has no effect."""
    owner = type(document.settings)
    given = [name for name in MODEL_SETTINGS if getattr(options, name) is not None]
    values = _values(owner, options)
    preparation = _values(Preparation, options)
    for name in set(given) - set(declared(owner)):  # A slip is refused even where it does no harm.
        _value(_owners(name)[0], name, getattr(options, name))

    document = document.with_settings(**_with_consequences(document, values))
    splits = preparation.get("test_share", document.preparation.test_share) > 0
    if splits and options.seed is not None and "split_seed" not in preparation:
        preparation["split_seed"] = _value(Preparation, "split_seed", options.seed)
        given.remove("seed")
    document = document.prepared(**preparation)

    used = _in_use(document.settings) | _in_use(document.preparation)
    used |= {"C"} if values.get("C") == math.inf else set()
    notes = [
        tr("{option} has no effect here ({run}).", option=flag(name), run=summary(document))
        for name in (*given, *preparation)
        if name not in used
    ]
    return document, notes


def _in_use(settings: Any) -> set[str]:
    return {name for name, entry in declared(settings).items() if entry.applies(settings)}


def _with_consequences(document: Document, values: dict[str, Any]) -> dict[str, Any]:
    """Add what the options imply: C says which margin is meant, and a kernel needs the dual."""
    if values.get("C") == math.inf:
        if values.get("hard_margin") is False:
            raise UsageError(tr("-C inf is the hard margin, so it cannot be switched off."))
        return values | {"C": document.svm.C, "hard_margin": True}
    if "C" in values:
        return {"hard_margin": False} | values
    bends = values.get("kernel", KernelKind.LINEAR) is not KernelKind.LINEAR
    if bends and document.model is Model.PERCEPTRON:
        if values.get("method", Method.DUAL) is not Method.DUAL:
            raise UsageError(tr("Only the dual perceptron can use a kernel. Use --method dual."))
        return values | {"method": Method.DUAL}
    return values


def _values(owner: Any, options: argparse.Namespace) -> dict[str, Any]:
    typed = {name: getattr(options, name) for name in declared(owner)}
    return {name: _value(owner, name, text) for name, text in typed.items() if text is not None}


def _value(owner: Any, name: str, text: Any) -> Any:
    """What was typed for a setting, as a value within its range."""
    kind = declared(owner)[name].kind
    if text == AUTOMATIC and getattr(owner, name) is None:
        return None
    try:
        value: Any = text
        match kind:
            case Choice(words):
                value = type(words[0])(text.lower())
            case Number(whole=True):
                value = _whole(text)
            case Number():
                value = float(text)
            case Vector():
                value = tuple(float(entry) for entry in text.split(","))
        if (name, value) != ("C", math.inf):
            replace(owner(), **{name: value})
    except ValueError:
        rule = setting_error(SettingError(name, kind))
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
        if entry and isinstance(entry.kind, Choice) and word in entry.kind.options:
            return " " + tr("“{word}” goes with --model {model}.", word=word, model=model.value)
    return ""
