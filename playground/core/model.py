"""A model is one value, which holds all that sets it apart. Each part has a default for its task.

The parts that show a model belong to higher layers, so they are named here only as types.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import TYPE_CHECKING, Any

from playground.core.learner import Answer, Learner, Problem
from playground.core.settings import Applies, ModelSettings, PlainSettings, always
from playground.core.stopping import StopRule, is_finite
from playground.core.work import Work

if TYPE_CHECKING:
    from playground.core.frame import Frame
    from playground.explain.code import Code
    from playground.explain.narrator import Narrator
    from playground.pictures.canvas.layers import Layers
    from playground.pictures.diagram import Diagram
    from playground.practice.problems import ProblemGenerator


class Task(Enum):
    CLASSIFY = auto()
    REGRESS = auto()


@dataclass(frozen=True)
class Method:
    """One way to train a model. With several, the setting `method` chooses by `key`."""

    learner: type[Learner[Any]]
    key: str = ""
    stop_rule: type[StopRule[Any, Any]] = StopRule
    narrator: type[Narrator[Any, Any]] | None = None
    when: Applies = always  # Of several with one key, the first that suits the settings is used.


@dataclass(frozen=True)
class Template:
    """A file from which a student's own learner can start."""

    title: str  # Of its menu entry
    file_name: str
    source: str


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    key: str  # In files and on the command line
    title: str
    task: Task
    methods: tuple[Method, ...]
    tip: str = ""
    settings: type[ModelSettings] = PlainSettings
    # Whether an answer is what it claims to be, judged from the data and that answer alone
    check: Callable[[Problem, Any, Answer], Work[bool]] = is_finite
    canvas: type[Layers] | None = None
    diagrams: tuple[type[Diagram], ...] = ()  # Its own linked views. One may replace a shared one.
    script: Callable[[Frame], Code] | None = None
    answers_at_once: bool = False  # A command takes its exact method, unless asked for steps.
    templates: tuple[Template, ...] = ()
    practice: ProblemGenerator | None = None  # For practice and homework, with its exercises
    stands_in_for: Model | None = None  # Set if a student's code does this model's training

    @property
    def built_in(self) -> Model:
        return self.stands_in_for or self

    def __repr__(self) -> str:
        return f"<Model {self.key}>"

    @cached_property
    def defaults(self) -> ModelSettings:
        return self.settings()

    def method(self, settings: ModelSettings) -> Method:
        return next(m for m in self.methods if m.key == settings.method_key and m.when(settings))
