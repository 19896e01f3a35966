"""Damaged documents and lessons open or are refused. FUZZ_RUNS and FUZZ_SEED give another run."""

import json
import os
import random
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

import pytest

from playground.core.declarations import Choice, declared
from playground.core.experiment import Experiment, ExperimentKind, Range, Recipe
from playground.core.file_columns import FileColumn
from playground.core.outcome import CannotTrain
from playground.core.run import frame_at
from playground.core.scene import EXPERIMENT_TAB, Pin, Scene, View
from playground.core.work import Job
from playground.experiments.study import Unsuitable
from playground.experiments.sweep import sweepable
from playground.explain.steps import explain
from playground.files import documents, lessons
from playground.files.errors import FileError
from playground.files.examples import examples
from playground.files.experiments import begin
from playground.files.lessons import Lesson, Reveal, Slide, Text
from playground.files.markup import paragraphs
from playground.files.staging import Pane, Staging
from playground.files.tables import predict_table, read_table
from playground.models import MODELS
from playground.pictures.experiments.diagram import ExperimentDiagram
from playground.pictures.theme import LIGHT
from playground.pictures.view_state import ViewState
from playground.practice.problems import NoProblem, round_of
from tests.files.scenes import LESSON, SCENE

RUNS = int(os.environ.get("FUZZ_RUNS", 120))
SEED = int(os.environ.get("FUZZ_SEED", 0))
NUMBERS = [0, 1, 2, -1, 3, 15, 0.5, 1e-9, 1e12, 1e-300, 1e100, -1e308, 2**53, 2**64, 10**400]
WORDS = ["", "svm", "regression", "perceptron", "exact", "smo", "rbf", "linear", "primal", "\ud800"]
WORDS += [*MODELS, *ExperimentKind, *Pane, *(entry.key for entry in examples())]
WORDS += ["C", "rate", "degree", "gamma", "expand", "terms", "start", "seed", "max_steps", "%"]
WORDS += ["0001-01-01T00:00:00", "9999-12-31T23:59:59", "2020-01-01T00:00:00Z"]
OTHERS = [None, True, False, [], {}, [[]], [0, 0], float("nan")]
MARKUP = [
    *"${}^_&*x9 \n\\<",
    *["**", "$$", "\n\n", r"\frac", r"\sqrt", r"\left(", r"\right)", r"\text{", r"\sum", "em"],
    *[r"\hspace{", r"\begin{matrix}", r"\end{matrix}", r"\\", r"\color{", r"\hat", "间"],
]


def places(tree):
    for key in tree if isinstance(tree, dict) else range(len(tree)):
        yield tree, key
        if isinstance(tree[key], dict | list):
            yield from places(tree[key])


def format_2_scene(rng):
    """Any model with any of its options, and all that format 2 adds."""
    choose = rng.choice
    source = choose([entry for entry in examples() if entry.size])
    recipe = Recipe(source.key, 8, 0.1, 1)
    document = source.scene(recipe.size, recipe.noise, recipe.seed).document
    document = document.with_model(
        choose([m for m in MODELS.values() if m.task is document.model.task])
    )
    for name, setting in declared(document.settings).items():
        if isinstance(setting.domain, Choice) and rng.random() < 0.5:
            document = document.with_settings(**{name: choose(setting.domain.options)})
    first, *others = document.data.columns
    origins = (
        FileColumn(first, first, first_day=datetime(2020, 1, 1)),
        *(FileColumn(name, name, "$") for name in others),
        FileColumn("town", "town", categories=("a", "b")),
    )
    colours = tuple(range(len(document.data.classes), 0, -1))[:9]
    document = document.with_data(replace(document.data, file_columns=origins, colours=colours))
    if rng.random() < 0.5:
        document = document.prepared(expand=2, terms=choose([(1, 0.5), (1, 0, 2, 1, 0.5)]))
    names = list(sweepable(document))
    over = tuple(Range(name, (1, 2)) for name in rng.sample(names, min(len(names), choose([1, 2]))))
    experiment = Experiment(choose(list(ExperimentKind)), over, 2, 3, recipe, 1)
    view = View(pins=(Pin(document, 1),), experiment=experiment, tab=EXPERIMENT_TAB)
    return Scene(document, 2, view=replace(view, practice=rng.random() < 0.3))


def format_2_lesson(rng):
    staging = Staging(frozenset(Pane), frozenset({Pane.WORKING}), Pane.LINKED, ("rate", "expand"))
    words = Text.of(en="Why?")
    return Lesson(words, (Slide(format_2_scene(rng), words, words, Reveal(3), staging, words),))


def damaged(content, rng):
    if rng.random() < 0.2:
        at = rng.randrange(len(content))
        return content[:at] + rng.randbytes(rng.randint(0, 2)) + content[at + rng.randint(0, 9) :]
    tree = json.loads(content)
    for _ in range(rng.randint(1, 3)):
        by_name = {}  # So that a long column of numbers is hit no more often than one setting
        for parent, key in places(tree):
            by_name.setdefault(key if isinstance(key, str) else type(parent[key]), []).append(
                (parent, key)
            )
        parent, key = rng.choice(rng.choice([*by_name.values(), *[list(places(tree))] * 15]))
        old, chance = parent[key], rng.random()
        if chance < 0.15:
            del parent[key]
        elif chance < 0.3:
            parent[key] = json.loads(json.dumps(rng.choice(NUMBERS + WORDS + OTHERS)))
        elif isinstance(old, list):
            parent[key] = rng.choice([old * 2, old[::-1], old[:1]])
        else:
            parent[key] = rng.choice(WORDS if isinstance(old, str) else NUMBERS)
    return json.dumps(tree).encode()


def briefly(work, slices=10):
    """Its result, or None if that takes longer."""
    job = Job(work)
    return job.result if any(job.advance() for _ in range(slices)) else None


def use(scene, new_rows):
    """Each thing that can be done with it works, or gives its reason."""
    for result in *scene.view.pins, scene:
        frame = None
        with suppress(CannotTrain):
            frame = briefly(frame_at(result.document, result.step, result.solved))
    if frame:
        explain(frame, scene.view.pair)
        names = scene.document.data.columns
        cells = ["2020-02-03", *["$1"] * (len(names) - 1)]
        new_rows.write_text(f"{','.join(names)}\n{','.join(cells)}\n", "utf-8")
        with suppress(FileError):
            predict_table(frame, read_table(new_rows))
    with suppress(Unsuitable):
        study = begin(scene)
        briefly(study.work(), 60)
        view_state = ViewState(scene.document, scene.view, LIGHT, frame, study=study, alone=True)
        ExperimentDiagram().pictures(view_state, [(400, 300)] * 2)
    if scene.view.practice:
        with suppress(NoProblem):
            now = briefly(round_of(scene.document, max(scene.step, 0)))
            assert now is None or now.question


def scenes_of(value):
    return [slide.revealed for slide in value.slides] if isinstance(value, Lesson) else [value]


@pytest.mark.parametrize(
    ("module", "whole"),
    [
        (documents, lambda _: SCENE),
        (lessons, lambda _: LESSON),
        (documents, format_2_scene),
        (lessons, format_2_lesson),
    ],
    ids=["document", "lesson", "format 2 document", "format 2 lesson"],
)
def test_each_input_is_refused_or_can_be_used_and_saved_again(module, whole, tmp_path):
    rng, opened = random.Random(SEED), 0
    for _ in range(RUNS):
        content = damaged(module.encode(whole(rng)), rng)
        try:
            value = module.decode(content)
        except FileError:
            continue
        opened += 1
        assert module.decode(module.encode(value)) == value
        for scene in scenes_of(value):
            use(scene, tmp_path / "new.csv")
    assert RUNS / 20 < opened < RUNS / 2


def test_any_markup_is_read_and_keeps_its_letters():
    rng = random.Random(0)
    for _ in range(RUNS):
        text = "${}$".format("".join(rng.choices(MARKUP, k=rng.randint(0, 12))))
        kept = "".join(span.text for paragraph in paragraphs(text) for span in paragraph.spans)
        assert list(filter(str.isalnum, kept)) == list(filter(str.isalnum, text))
