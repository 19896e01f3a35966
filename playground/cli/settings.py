"""An option for every declared setting."""

import argparse
from collections.abc import Container
from typing import Any

from playground.api.options import flag, model_settings
from playground.core.declarations import (
    Choice,
    Domain,
    Number,
    Setting,
    Switch,
    Vector,
    declared,
)
from playground.core.model import Model
from playground.core.settings import Preparation
from playground.i18n import tr, translated
from playground.models import MODELS


def add_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(tr("the model"))
    about = tr("The default is a document's own model, or else the first for the table's task.")
    group.add_argument("--model", choices=list(MODELS), help=about)
    add_model_settings(group, model_settings())
    group = parser.add_argument_group(tr("before training"))
    for name, entry in declared(Preparation).items():
        _add_option(group, name, [entry.domain], translated(entry.tip))


def add_model_settings(group: argparse._ArgumentGroup, names: Container[str]) -> None:
    for name, owners in model_settings().items():
        if name in names:
            _add_option(group, name, [entry.domain for entry in owners.values()], _help(owners))


def _add_option(group: argparse._ArgumentGroup, name: str, kinds: list[Domain], about: str) -> None:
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


def _help(owners: dict[Model, Setting]) -> str:
    """The setting's tip, for each model in which it means something else."""
    models: dict[str, list[str]] = {}
    for model, entry in owners.items():
        models.setdefault(translated(entry.tip), []).append(model.key)
    return " ".join(f"[{', '.join(keys)}] {tip}" for tip, keys in models.items())
