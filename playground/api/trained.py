"""A finished run and its steps, as Python and a notebook see them."""

import base64
import html
import math
import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from playground.api.arrays import columns_of, is_clean, is_named
from playground.api.result import Json, result_of
from playground.api.source import Source
from playground.core.activity import doing
from playground.core.arrays import Floats, Ints
from playground.core.frame import Frame, Moment
from playground.core.outcome import CannotTrain
from playground.core.run import END, Run
from playground.core.scene import Scene
from playground.core.scores import ClassScores, FitScores
from playground.core.work import finish
from playground.explain.html import as_html
from playground.explain.names import summary
from playground.explain.report import refusal, report
from playground.explain.status import headline
from playground.explain.steps import explain
from playground.explain.typesetting import typeset
from playground.files.errors import FileError, UsageError
from playground.files.tables import predict_table
from playground.files.tables.building import table_of
from playground.files.tables.numbers import to_number
from playground.files.tables.reading import read_table
from playground.i18n import tr
from playground.own.code import conclude

PICTURE_SIZE = (560, 440)


class Step:
    """The model after so many steps. In a notebook it shows as its picture and its explanation.

    With over two classes, the numbers are those of the pair of classes in training.
    """

    def __init__(self, frame: Frame, source: Source) -> None:
        self.frame, self._source = frame, source

    @property
    def number(self) -> int:
        return self.frame.step

    @property
    def _answer(self) -> Moment | None:
        """None if there is none, or if every pair of classes has its own."""
        moment = self.frame.moment
        return moment if moment.has_answer and not self.frame.is_overview(None) else None

    @property
    def weights(self) -> Floats | None:
        """In the data's own units. None with a kernel, and NaN where the data leaves one open."""
        return self._answer.weights.listed if self._answer and self._answer.weights else None

    @property
    def bias(self) -> float | None:
        return self._answer.bias if self._answer else None

    @property
    def objective(self) -> float | None:
        return self._answer.objective if self._answer else None

    @property
    def alphas(self) -> Floats | None:
        """One for each training row."""
        alphas = self._answer.alphas if self._answer else None
        return None if alphas is None else alphas.copy()

    @property
    def support_vectors(self) -> Ints:
        """The rows with α > 0, as indices into X."""
        return self.frame.document.data.ids[self.frame.support_rows] - 1

    @property
    def points(self) -> Ints:
        """The rows that this step used, as indices into X. None are listed if it used them all."""
        return self.frame.document.data.ids[self.frame.moment.used_rows] - 1

    @property
    def scores(self) -> dict[str, float]:
        """`accuracy`, or `mse` and `r2`; and with test rows, the same behind `test_`."""
        found: dict[str, float | None] = {}
        for prefix, test in (("", False), ("test_", True)):
            match self.frame.scores(test=test):
                case ClassScores() as scores:
                    found[f"{prefix}accuracy"] = scores.accuracy
                case FitScores() as fit:
                    found |= {f"{prefix}mse": fit.mse, f"{prefix}r2": fit.r2}
        return {name: math.nan if value is None else value for name, value in found.items()}

    def predict(self, X: Any) -> NDArray[Any]:
        """Labels as they were given, or numbers. Named columns match by name, others by place."""
        document = self.frame.document
        try:
            values = self._predictions(X)
        except FileError as error:
            raise ValueError(str(error)) from None
        if not document.classifies:
            return np.array(values, float)
        labels = self._labels()
        return (
            labels[values]
            if isinstance(values, np.ndarray)
            else np.array(
                [
                    None if name is None else labels[document.data.classes.index(str(name))]
                    for name in values
                ]
            )
        )

    def _predictions(self, X: Any) -> NDArray[Any] | Sequence[str | float | None]:
        document = self.frame.document
        if isinstance(X, str | os.PathLike):
            return predict_table(self.frame, read_table(Path(X))).values
        count = len(document.features)
        one_point = not is_named(X) and count > 1 and np.shape(np.array(X, object)) == (count,)
        columns = columns_of([list(X)] if one_point else X)
        numbered = document.feature_names == tuple(f"x{j + 1}" for j in range(count))
        by_place = not is_named(X) or (numbered and columns.keys() != set(document.feature_names))
        if (
            by_place
            and len(columns) == count
            and all(map(is_clean, columns.values()))
            and self.frame.has_answer
        ):
            return self.frame.predict(np.column_stack(list(columns.values())).astype(float))
        table = table_of({name: column.tolist() for name, column in columns.items()})
        return predict_table(self.frame, replace(table, has_header=not by_place)).values

    def _labels(self) -> NDArray[Any]:
        """Each class as it was given: a file's classes are numbers if they all read as numbers."""
        data, y = self.frame.document.data, self._source.y
        if y is not None:
            given = [y[data.ids[data.labels == k] - 1] for k in range(len(data.classes))]
            if self._source.options["positive"] is None or all(
                (own == own[0]).all() for own in given
            ):
                return np.array([own[0] for own in given])
            return np.array([data.classes[0], given[1][0]], object)  # The rest, and the one class
        numbers = np.array([to_number(name, ".") for name in data.classes])
        if not np.isfinite(numbers).all():
            return np.array(data.classes)
        return numbers.astype(int) if (numbers == numbers.round()).all() else numbers

    def __repr__(self) -> str:
        return f"<Step {self.number}: {headline(self.frame)}>"

    def _repr_html_(self) -> str:
        # Only this needs Qt.
        from playground.plots.export import ExportOptions, picture, start_headless

        start_headless()
        scene = Scene(self.frame.document, self.number, view=self._source.scene.view)
        png = base64.b64encode(finish(picture(scene, ".png", ExportOptions(None, PICTURE_SIZE))))
        image = f'<img src="data:image/png;base64,{png.decode()}" width="{PICTURE_SIZE[0]}">'
        words = as_html(explain(self.frame, None), _formula, 3, "inherit")
        return (
            f'<div style="display:flex; flex-wrap:wrap; gap:16px; align-items:flex-start">{image}'
            f'<div style="max-width:30em"><b>{html.escape(repr(self)[1:-1])}</b>{words}</div></div>'
        )


def _formula(latex: str) -> str:
    return typeset(latex).replace("black", "currentColor")


class TrainedRun(Step):
    """A run at its end. `run[k]` is its step k, from 0. Printed, it is the command's report."""

    def __init__(self, source: Source) -> None:
        document = source.scene.document
        at_once = document.answers_at_once and not source.options.asks_for_steps
        if source.scene.solved or at_once:
            document = document.exact or document
        try:
            self._run = Run(document)
        except CannotTrain as error:
            raise UsageError(refusal(error, document)) from None
        # The matrices are small, so more threads only wait.
        with threadpool_limits(1), doing(self._training):
            super().__init__(finish(self._run.reach(END)), source)
        conclude(self.frame)

    def _training(self) -> str:
        run, pairs = self._run, len(self._run.parts)
        if run.finished:
            return tr("Scoring the answer")
        step = f"{run.length + 1:,}"
        if pairs == 1:
            return tr("Training: step {step}", step=step)
        return tr(
            "Training: pair {pair} of {pairs}, step {step}",
            pair=min(run.parts_finished + 1, pairs),
            pairs=pairs,
            step=step,
        )

    @property
    def status(self) -> str:
        return str(self.frame.status)

    @property
    def notes(self) -> tuple[str, ...]:
        """What was guessed, skipped, merged or left out of the data."""
        return self._source.data_notes

    @property
    def steps(self) -> "TrainedRun":
        """`run.steps[k]` is `run[k]`."""
        return self

    def __len__(self) -> int:
        return self.frame.step + 1

    def __getitem__(self, index: int | slice) -> Any:
        numbers = range(len(self))[index]
        if isinstance(numbers, range):
            return [self[number] for number in numbers]
        return Step(finish(self._run.frame(numbers)), self._source)

    def to_dict(self) -> Json:
        """The object that `playground train --json` prints."""
        return result_of(
            self.frame, self._source.dropped, trace=bool(self._source.options["trace"])
        )

    def __str__(self) -> str:
        return "\n\n".join(filter(None, ["\n".join(self.notes), report(self.frame)]))

    def __repr__(self) -> str:
        return f"<{summary(self.frame.document)}: {headline(self.frame)}>"
