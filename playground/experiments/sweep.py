"""Which value is best? Every combination of some settings' values, cross-validated."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np

from playground.core.arrays import Floats, Ints
from playground.core.declarations import Number, Setting, SettingError, declared
from playground.core.document import Document
from playground.core.experiment import Experiment, Range
from playground.core.frame import Frame
from playground.core.settings import Preparation
from playground.core.work import Work
from playground.experiments.study import Unsuitable, on_data, on_rows, quickest
from playground.experiments.validation import Validation, deal_folds, fold_count
from playground.i18n import tr

MOST_COMBINATIONS = 2_500
EXPAND = "expand"
KERNEL_SETTINGS = (EXPAND, "gamma", "degree", "coef0")


def numeric_settings(document: Document) -> dict[str, Setting]:
    """The model's own, and the degree of the terms that any model can train on."""
    settings = declared(document.settings) | {EXPAND: declared(Preparation)[EXPAND]}
    return {name: entry for name, entry in settings.items() if isinstance(entry.domain, Number)}


def sweepable(document: Document) -> dict[str, Setting]:
    """Those that have an effect. A model with a degree of its own needs no second one."""
    used = {*document.settings.in_use(), *[EXPAND] * (not document.settings.expands_by)}
    return {name: entry for name, entry in numeric_settings(document).items() if name in used}


def usual_range(name: str, domain: Number) -> Range:
    """Values across the setting's slider: evenly spaced, or else 1, 3, 10, 30 and so on."""
    low, high = domain.slider or (max(domain.low, 1e-6), min(domain.high, 1_000))
    if domain.even:
        return Range(name, tuple(np.linspace(low, high, 11)[1:-1].round(1).tolist()))
    if domain.whole and (high <= 100 or domain.low == 0):
        first = math.floor(low)
        return Range(name, tuple(range(first, min(int(high), first + 9) + 1)))
    values = (float(f"{digit}e{power}") for power in range(-12, 13) for digit in (1, 3))
    return Range(name, tuple(domain.coerced(value) for value in values if low <= value <= high))


def with_values(document: Document, values: Mapping[str, float]) -> Document:
    own = _in_own_names(document, values)
    if EXPAND in own:
        document = document.prepared(expand=own.pop(EXPAND))
    return document.with_settings(**document.settings.implied(own))


def values_of(document: Document, names: Sequence[str]) -> dict[str, Any]:
    own = vars(document.settings)
    degree = own.get(document.settings.expands_by, document.preparation.expand)
    return {name: degree if name == EXPAND else own.get(name) for name in names}


def _in_own_names(document: Document, values: Mapping[str, float]) -> dict[str, float]:
    degree = document.settings.expands_by or EXPAND
    return {degree if name == EXPAND else name: value for name, value in values.items()}


class Sweep(Validation):
    def __init__(self, document: Document, experiment: Experiment, stepwise: bool = False) -> None:
        """`stepwise` keeps the document's own method, even where an exact one would do."""
        self.names = tuple(one.setting for one in experiment.over)
        self.shape = tuple(len(one.values) for one in experiment.over)
        if math.prod(self.shape) > MOST_COMBINATIONS:
            limit = MOST_COMBINATIONS
            raise Unsuitable(tr("A sweep can try up to {limit:,} combinations.", limit=limit))
        if not self.shape or not all(self.shape) or len(set(self.names)) < len(self.names):
            raise Unsuitable(tr("Name each setting to sweep once, with at least one value."))
        self.settings = [_setting(document, name) for name in self.names]
        self.values = [_values(*pair) for pair in zip(experiment.over, self.settings, strict=True)]
        self.combinations = [dict(zip(self.names, v, strict=True)) for v in product(*self.values)]
        _refuse_idle(document, dict(zip(self.names, map(max, self.values), strict=True)))
        self._stepwise, cases = stepwise, len(self.combinations)
        self.has_paths = len(self.names) == 1 and self.names[0] in document.settings.penalties
        self.paths: dict[int, Floats] = {}  # For each case, w from all the training points
        self.spreads: Floats | None = None  # If the penalty is on w times these
        rounds = fold_count(document, experiment)
        super().__init__(document, experiment, rounds, cases, cases * self.has_paths)
        self.folds = deal_folds(self.strata, rounds, np.random.default_rng(experiment.seed))

    def trial(self, case: int) -> Document:
        """The document whose run gives this combination's answer."""
        document = with_values(self.document, self.combinations[case])
        return replace(document, picks=()) if self._stepwise else quickest(document, self.names)

    def work(self) -> Work[None]:
        """Within a fold, each solver starts from its neighbour's answer."""
        trials = {}
        for case in self._route():
            trials[case] = self.trial(case)
            yield
        for fold in range(self.fold_count):
            kept, tested = self.rows[self.folds != fold], self.rows[self.folds == fold]
            data = on_rows(self.document, np.append(kept, tested), len(tested)).data
            frame: Frame | None = None
            for case, trial in trials.items():
                alike = frame and frame.document.preparation.expand == trial.preparation.expand
                frame = yield from self.answer(on_data(trial, data), frame if alike else None)
                self.record(fold, case, frame)
        for case, trial in trials.items() if self.has_paths else ():
            frame = yield from self.answer(trial)
            if frame and len(frame.moments) == 1 and frame.moment.weights:
                self.paths[case] = frame.moment.weights.listed
                calibration = frame.moment.part.calibration
                if calibration.standardized and trial.settings.term_degree == 1:
                    self.spreads = calibration.scaling.scale
            self.done += 1

    def _route(self) -> list[int]:
        """The cases with the kernel's settings changing slowest, so that its values are reused."""

        def place(case: int) -> tuple[float, ...]:
            values = self.combinations[case]
            return (*(values.get(name, 0) for name in KERNEL_SETTINGS), *values.values())

        return sorted(range(len(self.combinations)), key=place)

    @property
    def weights(self) -> Floats:
        """(cases, terms): the paths, with NaN where there is none yet."""
        unknown = np.full(len(next(iter(self.paths.values()), ())), np.nan)
        return np.array([self.paths.get(k, unknown) for k in range(len(self.combinations))])

    @property
    def ties(self) -> Ints:
        """The cases that share the least validation error."""
        errors = self.errors[1]
        return np.flatnonzero(errors <= np.fmin.reduce(errors) * (1 + 1e-12))

    @property
    def best(self) -> int | None:
        """Of the ties, the one nearest their middle, since those at the edge only just hold."""
        if not len(ties := self.ties):
            return None
        places = np.column_stack(np.unravel_index(ties, self.shape))
        away = len(ties) * places - places.sum(axis=0)  # In whole numbers, so equals stay equal
        return int(ties[np.square(away).sum(axis=1).argmin()])


def _setting(document: Document, name: str) -> Setting:
    entry = numeric_settings(document).get(name)
    if entry is None:
        names = ", ".join(sweepable(document))
        raise Unsuitable(
            tr("“{name}” is no numeric setting here. These are: {names}.", name=name, names=names)
        )
    return entry


def _values(one: Range, entry: Setting) -> list[float]:
    try:
        return [entry.coerced(value) for value in one.values]
    except (TypeError, ValueError):
        raise SettingError(one.setting, entry) from None


def _refuse_idle(document: Document, values: Mapping[str, float]) -> None:
    """Sweeping a setting that has no effect would only crown the first of equal runs."""
    values = {n: value for n, value in _in_own_names(document, values).items() if n != EXPAND}
    try:
        implied = document.settings.implied(values)
    except ValueError as error:
        raise Unsuitable(str(error)) from None
    used = document.with_settings(**implied).settings.in_use()
    for name in (values.keys() & implied.keys()) - used.keys():
        raise Unsuitable(tr("“{name}” has no effect with these settings.", name=name))
