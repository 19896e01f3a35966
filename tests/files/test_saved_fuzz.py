"""Damaged documents and lessons open or are refused. Set FUZZ_RUNS for a longer run."""

import json
import os
import random
from contextlib import suppress
from itertools import islice

import pytest

from playground.core.outcome import CannotTrain
from playground.core.run import frame_at
from playground.files import documents, lessons
from playground.files.errors import FileError
from playground.files.markup import paragraphs
from tests.files.scenes import LESSON, SCENE

RUNS = int(os.environ.get("FUZZ_RUNS", 300))
NUMBERS = [0, 1, 2, -1, 3, 15, 0.5, 1e-9, 1e12, 1e-300, 1e100, -1e308, 2**53, 2**64, 10**400]
WORDS = ["", "svm", "regression", "perceptron", "exact", "smo", "rbf", "linear", "primal", "\ud800"]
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


def damaged(content, rng):
    if rng.random() < 0.2:
        at = rng.randrange(len(content))
        return content[:at] + rng.randbytes(rng.randint(0, 2)) + content[at + rng.randint(0, 9) :]
    tree = json.loads(content)
    for _ in range(rng.randint(1, 3)):
        parent, key = rng.choice(list(places(tree)))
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


def train_briefly(scene):
    for result in scene, *scene.view.pins:
        with suppress(CannotTrain):
            list(islice(frame_at(result.document, result.step, result.solved), 10))


@pytest.mark.parametrize(
    ("module", "whole", "scenes"),
    [
        (documents, SCENE, lambda scene: [scene]),
        (lessons, LESSON, lambda lesson: [slide.revealed for slide in lesson.slides]),
    ],
    ids=["document", "lesson"],
)
def test_each_input_is_refused_or_can_be_trained_and_saved_again(module, whole, scenes):
    rng, content, opened = random.Random(0), module.encode(whole), 0
    for _ in range(RUNS):
        try:
            value = module.decode(damaged(content, rng))
        except FileError:
            continue
        opened += 1
        assert module.decode(module.encode(value)) == value
        for scene in scenes(value):
            train_briefly(scene)
    assert RUNS / 20 < opened < RUNS / 2


def test_any_markup_is_read_and_keeps_its_letters():
    rng = random.Random(0)
    for _ in range(RUNS):
        text = "${}$".format("".join(rng.choices(MARKUP, k=rng.randint(0, 12))))
        kept = "".join(span.text for paragraph in paragraphs(text) for span in paragraph.spans)
        assert list(filter(str.isalnum, kept)) == list(filter(str.isalnum, text))
