"""A finished sweep, as Python and the command see it."""

import math
from collections.abc import Mapping
from dataclasses import replace
from numbers import Integral
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from playground.api.result import Json
from playground.api.source import Source
from playground.core.activity import doing
from playground.core.experiment import EVERY_POINT, FOLDS, Experiment, ExperimentKind, Range
from playground.core.work import finish
from playground.experiments.study import Unsuitable
from playground.experiments.sweep import Sweep
from playground.explain.experiments import mishaps, tie_note, values_text
from playground.explain.names import summary
from playground.explain.numbers import number
from playground.explain.report import aligned
from playground.files.errors import UsageError
from playground.files.experiments import begin
from playground.i18n import tr


class SweepResult:
    """Printed, it is the command's report."""

    def __init__(self, source: Source, over: Mapping[str, Any], folds: Any) -> None:
        options, scene = source.options, source.scene
        ranges = tuple(
            _range(name, values, options.spelled("over")) for name, values in over.items()
        )
        count = _fold_count(folds, options.spelled("folds", folds))
        experiment = Experiment(ExperimentKind.SWEEP, ranges, count, seed=options.seed)
        scene = replace(scene, view=replace(scene.view, experiment=experiment))
        try:
            sweep = begin(scene, stepwise=options.asks_for_steps)
        except Unsuitable as error:
            raise UsageError(f"{options.spelled('over')} {', '.join(over)}: {error}") from None
        assert isinstance(sweep, Sweep)

        def describe() -> str:
            return tr("Sweeping: {done:,} of {runs:,} runs", done=sweep.done, runs=sweep.runs)

        # The matrices are small, so more threads only wait.
        with threadpool_limits(1), doing(describe):
            finish(sweep.work())
        self._sweep = sweep
        notes = options.unused(sweep.names, tr("it is swept"))
        if scene.document.standardizes and not sweep.trial(0).standardizes:
            notes.append(tr("Add --standardize to put the features on one scale."))
        source = replace(source, option_notes=(*source.option_notes, *notes))
        # With a γ to try, the features may no longer be standardised automatically.
        self.source = replace(source, scene=replace(scene, document=sweep.trial(0)))

    @property
    def score(self) -> str:
        return "accuracy" if self._sweep.document.classifies else "mse"

    @property
    def folds(self) -> list[int]:
        """For each training row, its fold, from 1."""
        return [int(fold) + 1 for fold in self._sweep.folds]

    @property
    def results(self) -> list[Json]:
        """The scores are None for a combination that gave no answer in some fold."""
        sweep = self._sweep
        scores = 1 - sweep.errors if sweep.document.classifies else sweep.errors
        known = [[None if math.isnan(score) else score for score in row] for row in scores.tolist()]
        return [
            {"settings": dict(settings), "training": training, "validation": validation}
            for settings, training, validation in zip(sweep.combinations, *known, strict=True)
        ]

    @property
    def best(self) -> dict[str, float] | None:
        case = self._sweep.best
        return None if case is None else dict(self._sweep.combinations[case])

    @property
    def mishaps(self) -> list[str]:
        """How many of the runs did not converge, and why."""
        return mishaps(self._sweep)

    def to_dict(self) -> Json:
        """The object that `playground sweep --json` prints."""
        return {key: getattr(self, key) for key in ("score", "folds", "results", "best")}

    def __str__(self) -> str:
        sweep, best = self._sweep, self._sweep.best
        rows = [[*sweep.names, tr("training"), tr("validation"), ""]]
        for case, result in enumerate(self.results):
            scores = [result[key] for key in ("training", "validation")]
            cells = [number(math.nan if x is None else x, 6) for x in scores]
            values = [number(value, 10) for value in result["settings"].values()]
            rows.append([*values, *cells, tr("best") * (case == best)])
        heading = tr(
            "{score} over {folds} folds of {rows} training rows",
            score=tr("Mean accuracy") if sweep.document.classifies else tr("Mean squared error"),
            folds=sweep.fold_count,
            rows=len(sweep.rows),
        )
        answer = [self._winner, *tie_note(sweep), *self.mishaps]
        parts = [self.source.data_notes, [heading, *aligned(rows)], answer]
        return "\n\n".join("\n".join(lines) for lines in parts if lines)

    @property
    def _winner(self) -> str:
        sweep, best = self._sweep, self._sweep.best
        if best is None:
            return tr("No combination gave an answer in every fold.")
        values = values_text(sweep.document, sweep.combinations[best])
        return tr("Best: {values} ({run})", values=values, run=summary(sweep.trial(best)))

    def __repr__(self) -> str:
        return f"<{self._winner}>"


def _range(name: str, values: Any, option: str) -> Range:
    try:
        numbers = np.array(list(values.split(",") if isinstance(values, str) else values), float)
        return Range(str(name).replace("-", "_"), tuple(map(float, numbers)))
    except (TypeError, ValueError):
        rule = tr("“{name}” needs a list of numbers, as in C=0.1,1,10.", name=name)
        raise UsageError(f"{option}: {rule}") from None


def _fold_count(folds: Any, option: str) -> int:
    if isinstance(folds, str) and folds == "all":
        return EVERY_POINT
    whole = isinstance(folds, Integral) or (isinstance(folds, str) and folds.isdecimal())
    if not whole or len(str(folds)) > 9 or int(folds) < FOLDS.low:
        raise UsageError(f"{option}: " + tr("Give a whole number from 2, or all."))
    return int(folds)
