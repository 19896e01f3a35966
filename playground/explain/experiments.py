"""An experiment in words: the question that it asks, its answer, and its table."""

from collections.abc import Mapping
from statistics import fmean

import numpy as np

from playground.core.document import Document
from playground.core.experiment import Experiment, ExperimentKind
from playground.core.outcome import Status
from playground.experiments.repeat import Repeat
from playground.experiments.sizes import Sizes
from playground.experiments.study import Study
from playground.experiments.sweep import Sweep, numeric_settings
from playground.experiments.validation import Validation
from playground.explain.columns import Cell
from playground.explain.names import in_brief, status_name, summary, term_names
from playground.explain.numbers import number, percent
from playground.explain.report import refusal
from playground.explain.step_table import StepTable
from playground.i18n import tr, translated


def question(experiment: Experiment) -> str:
    return {
        ExperimentKind.SWEEP: tr("Which value is best?"),
        ExperimentKind.SIZES: tr("Would more points help?"),
        ExperimentKind.SAMPLES: tr("What if we drew other data?"),
        ExperimentKind.TARGETS: tr("What if the target were another?"),
        ExperimentKind.RESAMPLES: tr("How much does the fit hang on these very rows?"),
        ExperimentKind.ORDERS: tr("Does the order of the points matter?"),
        ExperimentKind.COMPARE: tr("How do the two runs differ, step by step?"),
    }[experiment.kind]


def error_name(document: Document) -> str:
    return tr("Mistakes, %") if document.classifies else tr("Mean squared error")


def error_text(document: Document, error: float) -> str:
    return percent(error) if document.classifies and np.isfinite(error) else number(error, 3)


def values_text(document: Document, values: Mapping[str, float]) -> str:
    settings = numeric_settings(document)
    return ", ".join(in_brief(settings[name], value) for name, value in values.items())


def case_text(sweep: Sweep, case: int) -> str:
    document, (training, validation) = sweep.document, sweep.errors[:, case]
    return tr(
        "{values}: validation error {validation}, training error {training}.",
        values=values_text(document, sweep.combinations[case]),
        validation=error_text(document, validation),
        training=error_text(document, training),
    )


def unseen_name(repeat: Repeat) -> str:
    """What a repeat's errors are measured on."""
    if repeat.knows_truth:
        return tr("error against the true function")
    if repeat.experiment.kind is ExperimentKind.RESAMPLES:
        return tr("error on the rows left out")
    return tr("error on fresh points") if repeat.population else tr("test error")


def verdict(study: Study) -> list[str]:
    """What the runs so far say, and then which of them went wrong."""
    lines: list[str] = []
    match study:
        case Sweep():
            lines = _best(study)
        case Sizes():
            lines = _gain(study)
        case Repeat() if study.steps:
            lines = _spread(study)
    return lines + mishaps(study)


def _best(sweep: Sweep) -> list[str]:
    if (best := sweep.best) is None:
        return []
    lines = [tr("Best is {case}", case=case_text(sweep, best))]
    if not sweep.finished:
        return [tr("So far, {case}", case=case_text(sweep, best))]
    errors, ties = sweep.errors[1], len(sweep.ties)
    lines += tie_note(sweep)
    if (close := np.count_nonzero(errors <= errors[best] + sweep.uncertainty[best])) > ties:
        counts = {"count": int(close), "total": len(errors)}
        lines.append(tr("{count} of the {total} are within one standard error.", **counts))
    return lines


def tie_note(sweep: Sweep) -> list[str]:
    if (count := len(sweep.ties)) < 2:
        return []
    return [tr("{count} choices tie, and it is nearest their middle.", count=count)]


def _gain(sizes: Sizes) -> list[str]:
    half = int(np.abs(sizes.sizes - sizes.sizes[-1] / 2).argmin())
    training, validation = sizes.errors
    if np.isnan(validation[[half, -1]]).any():
        return []
    line = tr(
        "From {fewer} points to {more}, the validation error goes from {before} to {after}. "
        "The training error is then {training}.",
        fewer=sizes.sizes[half],
        more=sizes.sizes[-1],
        before=error_text(sizes.document, validation[half]),
        after=error_text(sizes.document, validation[-1]),
        training=error_text(sizes.document, training[-1]),
    )
    return [line]


def _spread(repeat: Repeat) -> list[str]:
    lines, bias, variance = [], repeat.squared_bias, repeat.variance
    if bias is not None and variance is not None:
        line = tr(
            "Bias² {bias} + variance {variance} = error {error}. Bias is how far the mean fit is "
            "from the truth, and variance how far the fits are from their mean.",
            bias=number(bias, 3),
            variance=number(variance, 3),
            error=number(bias + variance, 3),
        )
        return [line]
    if repeat.takes_steps:
        steps = {"mean": number(fmean(repeat.steps), 3), "low": min(repeat.steps)}
        lines.append(
            tr("{mean} steps on average, from {low} to {high}.", **steps, high=max(repeat.steps))
        )
    if repeat.bound:
        name, most = translated(repeat.bound.name), number(repeat.bound.steps // 1)
        lines.append(tr("{bound} allows {most}, in any order.", bound=name, most=most))
    if variance is not None:
        lines.append(tr("The fits' variance is {variance}.", variance=number(variance, 3)))
    if len(errors := repeat.known_errors):
        mean = error_text(repeat.document, float(errors.mean()))
        lines.append(tr("The mean {error} is {mean}.", error=unseen_name(repeat), mean=mean))
    return lines


def mishaps(study: Study) -> list[str]:
    lines = [
        tr("{count} of the runs ended as “{status}”.", count=count, status=status_name(status))
        for status, count in study.endings.items()
        if status is not Status.CONVERGED
    ]
    if study.obstacle:
        reason = refusal(study.obstacle, study.document)
        lines.append(
            tr("{count} could not start: {reason}", count=study.untrainable, reason=reason)
        )
    return lines


def experiment_table(study: Validation | Repeat) -> StepTable:
    document, title = study.document, question(study.experiment)
    measure = tr("Errors are mean squared errors.")
    if document.classifies:
        measure = tr("Errors are shares of mistakes.")
    columns: dict[str, list[Cell]]
    if isinstance(study, Repeat):
        columns = {tr("run"): [*range(1, len(study.steps) + 1)], tr("steps"): [*study.steps]}
        columns |= {unseen_name(study): [*study.errors]} if len(study.known_errors) else {}
    else:
        columns = _cases(study)
        columns[tr("training error")], columns[tr("validation error")] = study.errors.tolist()
        columns[tr("standard error")] = study.uncertainty.tolist()
        measure += " " + tr("They are means over {folds} folds.", folds=study.fold_count)
    if isinstance(study, Sweep) and study.paths:
        for name, path in zip(term_names(document), study.weights.T, strict=True):
            columns[tr("weight of {term}", term=name)] = path.tolist()
    rows = tuple(zip(*columns.values(), strict=True))
    return StepTable(
        f"{title} ({summary(document)})", tuple(columns), rows, (*verdict(study), measure)
    )


def _cases(study: Validation) -> dict[str, list[Cell]]:
    if isinstance(study, Sweep):
        return {name: [values[name] for values in study.combinations] for name in study.names}
    assert isinstance(study, Sizes)
    return {tr("training points"): study.sizes.tolist()}
