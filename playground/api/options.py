"""The options of a command or the keywords of a call, and what they do to a document."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, Self

import numpy as np

from playground.core.basis import term_count
from playground.core.declarations import (
    Choice,
    Domain,
    Number,
    Setting,
    SettingError,
    Switch,
    Vector,
    declared,
)
from playground.core.document import Document
from playground.core.model import Model
from playground.core.settings import ModelSettings, Preparation
from playground.explain.names import setting_error, summary
from playground.files.errors import UsageError
from playground.files.tables.building import Reading
from playground.i18n import tr
from playground.models import MODELS

AUTOMATIC = "auto"
READING = tuple(entry.name for entry in fields(Reading))
COLUMN_OPTIONS = ("target", "features", "categories", "positive")
STEP_OPTIONS = (
    "learner",
    "method",
    "trace",
    "step",
    "max_steps",
    "tolerance",
    "rate",
    "start",
    "order",
)


def flag(name: str) -> str:
    return f"-{name}" if len(name) == 1 else "--" + name.replace("_", "-")


def model_settings() -> dict[str, dict[Model, Setting]]:
    """By each setting's name, the models that have it."""
    found: dict[str, dict[Model, Setting]] = {}
    for model in MODELS.values():
        for name, entry in declared(model.settings).items():
            found.setdefault(name, {})[model] = entry
    return found


@dataclass(frozen=True)
class Options:
    given: Mapping[str, Any]  # By name, with _ for -
    typed: bool = False  # On a command line, where every value is text

    @classmethod
    def of_keywords(cls, keywords: Mapping[str, Any]) -> Self:
        others = ("model", "trace", "learner", *COLUMN_OPTIONS, *READING, *declared(Preparation))
        for name in keywords.keys() - {*others, *model_settings()}:
            raise TypeError(tr("There is no option called “{name}”.", name=name))
        given = {name: _plain(name, value) for name, value in keywords.items()}
        for name in ("trace", "header"):
            if not isinstance(given.get(name), bool | None):
                raise TypeError(tr("{name} must be on or off.", name=name))
        return cls(given)

    def __getitem__(self, name: str) -> Any:
        return self.given.get(name)

    def spelled(self, name: str, *value: Any) -> str:
        """As the user wrote it."""
        if self.typed:
            return " ".join([flag(name), *map(str, value)])
        return "=".join([name, *map(repr, value)])

    def blamed(self, message: str) -> str:
        """A refusal of the data, led by the option whose value it quotes."""
        for name in (*COLUMN_OPTIONS, *READING):
            values = self[name] if isinstance(self[name], tuple) else [self[name]]
            if any(f"“{value}”" in message for value in values) or (self[name] and name in message):
                return f"{self.spelled(name, self[name])}: {message}"
        return message

    @property
    def model(self) -> Model | None:
        if self["model"] is not None and self["model"] not in MODELS:
            rule = tr(
                "{name} must be one of these: {options}.", name="model", options=", ".join(MODELS)
            )
            raise UsageError(f"{self.spelled('model', self['model'])}: {rule}")
        return MODELS.get(self["model"])

    @property
    def reading(self) -> Reading:
        return Reading(**{name: self[name] for name in READING})

    @property
    def seed(self) -> int:
        """For all that is drawn at random: an example's points, the test rows and the folds."""
        given = self["seed"] is not None
        return self._value("seed", declared(Preparation)["split_seed"]) if given else 0

    @property
    def asks_for_steps(self) -> bool:
        """Whether an option concerns the way to the answer, and not just the answer."""
        return any(self[name] is not None and self[name] is not False for name in STEP_OPTIONS)

    def unused(self, names: Iterable[str], case: str) -> list[str]:
        """A note on each of these options that was given."""
        given = [self.spelled(name) for name in names if self[name] is not None]
        return [tr("{option} has no effect here ({run}).", option=o, run=case) for o in given]

    def applied(self, document: Document, *, seeded: bool = False) -> tuple[Document, list[str]]:
        """The document with these settings, and a note on each that has no effect.

        `seeded` says that the seed has an effect outside the document.
        """
        if document.settings.expands_by and "expand" in self.given and self["terms"] is None:
            plain = document.prepared(expand=1, terms=None)
            return self._with_own_degree(document.settings).applied(plain, seeded=seeded)
        owners = {name: own for name, own in model_settings().items() if name in self.given}
        # A slip is refused even where it does no harm.
        values = {
            name: self._value(name, own.get(document.model) or next(iter(own.values())))
            for name, own in owners.items()
        }
        values = {name: value for name, value in values.items() if document.model in owners[name]}
        preparation = {
            name: self._value(name, entry)
            for name, entry in declared(Preparation).items()
            if name in self.given
        }
        try:
            implied = document.settings.implied(values)
            document = document.with_settings(**implied)
        except SettingError as error:
            raise self._refusal(error) from None
        except ValueError as error:
            raise UsageError(str(error)) from None
        used = values.keys() - implied.keys()  # The model has put others in their place.
        splits = preparation.get("test_share", document.preparation.test_share) > 0
        if splits and "seed" in self.given and "split_seed" not in preparation:
            preparation["split_seed"] = self.seed
            seeded = True
        document = document.prepared(**preparation)
        self._check_terms(document)
        used |= {*document.settings.in_use(), *document.preparation.in_use(), *["seed"] * seeded}
        idle = [name for name in (*owners, *preparation) if name not in used]
        return document, self.unused(idle, summary(document))

    def _with_own_degree(self, settings: ModelSettings) -> Self:
        """With `expand` under the name that this model has for it."""
        name, given = settings.expands_by, dict(self.given)
        degree = self._value("expand", declared(Preparation)["expand"])
        if name in given and degree != self._value(name, declared(settings)[name]):
            both = {"first": self.spelled("expand"), "second": self.spelled(name)}
            raise UsageError(tr("Here {first} and {second} are one setting. Give one.", **both))
        given[name] = given.pop("expand")
        return replace(self, given=given)

    def _check_terms(self, document: Document) -> None:
        factors = document.preparation.terms if self["terms"] is not None else None
        count = term_count(len(document.features), document.expansion)
        if factors is not None and (len(factors) != count or not any(factors)):
            rule = tr("Give {count} factors, one for each term, and not all 0.", count=count)
            raise UsageError(f"{self.spelled('terms', self['terms'])}: {rule}")

    def _value(self, name: str, entry: Setting) -> Any:
        value = self[name]
        if entry.automatic and isinstance(value, str) and value == AUTOMATIC:
            return None
        try:
            value = _parsed(value, entry.domain) if self.typed else value
            # What an infinite value means, if anything, is for the model to say.
            return value if isinstance(value, float) and value == math.inf else entry.coerced(value)
        except (TypeError, ValueError):
            raise self._refusal(SettingError(name, entry)) from None

    def _refusal(self, error: SettingError) -> UsageError:
        """If the word is another model's, it says which."""
        word, rule = self[error.name], setting_error(error)
        for model, entry in model_settings().get(error.name, {}).items():
            if (
                isinstance(entry.domain, Choice)
                and isinstance(word, str)
                and word in entry.domain.options
            ):
                option = self.spelled("model", model.key)
                rule += " " + tr("“{word}” goes with {option}.", word=word, option=option)
                break
        return UsageError(f"{self.spelled(error.name, word)}: {rule}")


def _parsed(text: Any, domain: Domain) -> Any:
    match domain:
        case Choice():
            return text.lower()
        case Number():
            return float(text)
        case Vector():
            return tuple(map(float, text.split(",")))
        case Switch():
            return text


def _plain(name: str, value: Any) -> Any:
    """Columns, classes and sheets go by name or by number, as text."""
    if value is None:
        return None
    if name in ("features", "categories"):
        return tuple(
            value.split(",")
            if isinstance(value, str)
            else map(str, np.ravel(np.array(value, object)))
        )
    return (
        str(value)
        if name in ("model", "learner", *COLUMN_OPTIONS, *READING) and name != "header"
        else value
    )
