"""Practice and homework, for each model that has problems to work by hand."""

from collections.abc import Iterator
from functools import partial
from statistics import median

from benchmarks.peers import timed
from benchmarks.processes import time_process
from benchmarks.rows import Row, Rule, Target, Task
from playground.core.dataset import Dataset
from playground.core.document import Document
from playground.core.work import finish
from playground.models import MODELS
from playground.practice.problems import another, round_of

PRACTISED = [model for model in MODELS.values() if model.practice]
CLASS_SIZE = 30


def _first_question(document: Document, seed: int) -> None:
    problem = finish(another(document, seed))
    assert finish(round_of(problem, 0)).question is not None


def practice(task: Task) -> Iterator[Row]:
    """Problems are drawn until one is tidy, so the time depends on the seed."""
    seeds = range(task.seed, task.seed + (3 if task.quick else 20))
    for model in PRACTISED:
        blank = Document.of(Dataset.of(), model)
        times = [timed(partial(_first_question, blank, seed))[0] for seed in seeds]
        name, note = f"a fresh problem, {model.key}", f"the slowest took {max(times):.0f} ms"
        yield Row(name, 0, median(times), target=Target(Rule.AT_MOST, 100), note=note)


def homework(task: Task) -> Iterator[Row]:
    variants = 2 if task.quick else CLASS_SIZE
    for model in PRACTISED:
        options = [f"--model={model.key}", f"--variants={variants}", f"--seed={task.seed}"]
        time = time_process(["-m", "playground", "homework", model.key, *options])
        yield Row(f"homework, {variants} sheets and their key, {model.key}", 0, time / 1000, "s")
