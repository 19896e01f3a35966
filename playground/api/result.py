"""The end of a run, as the JSON object that `train --json` prints."""

import math
from collections.abc import Iterable
from typing import Any

from playground.core.frame import Frame, Moment
from playground.core.scores import ClassScores, FitScores
from playground.explain.step_table import moments_up_to
from playground.own.learner import differs_at

Json = dict[str, Any]
LEARNER_KEYS = ("weights", "bias", "objective", "alphas", "mistake_bound", "trace")


def result_of(frame: Frame, dropped: int, *, trace: bool) -> Json:
    document, data = frame.document, frame.document.data
    many = document.classifies and len(data.classes) > 2
    has_vectors = frame.moment.has_support and frame.has_answer
    has_mistakes = document.classifies and frame.has_answer
    return {
        "status": str(frame.status),
        "steps": frame.step,
        "rows": len(data),
        "dropped_rows": dropped,
        "features": list(document.feature_names),
        "target": document.target_name,
        "classes": list(data.classes) if document.classifies else None,
        "support_vectors": data.ids[frame.support_rows].tolist() if has_vectors else None,
        "misclassified": data.ids[frame.wrong].tolist() if has_mistakes else None,
        **_scores(frame),
        **(dict.fromkeys(LEARNER_KEYS) if many else _learner(frame.moment, trace)),
        "pairs": [_pair(frame, moment, trace) for moment in frame.moments] if many else None,
        **({"differs_at": differs_at(frame)} if document.model.stands_in_for else {}),
    }


def _scores(frame: Frame) -> Json:
    training, test = frame.scores(), frame.scores(test=True)
    keys: Json = {}
    for prefix, scores in (("", training), ("test_", test)):
        keys[f"{prefix}accuracy"] = scores.accuracy if isinstance(scores, ClassScores) else None
        keys[f"{prefix}r2"] = _finite(scores.r2) if isinstance(scores, FitScores) else None
    fairest = test or training
    classes = frame.document.data.classes
    return keys | {
        "report": _report(fairest, classes) if isinstance(fairest, ClassScores) else None
    }


def _report(scores: ClassScores, classes: Iterable[str]) -> Json:
    measures = ("precision", "recall", "f1", "support")
    return {
        name: {measure: getattr(scores, measure)[k].item() for measure in measures}
        for k, name in enumerate(classes)
    }


def _pair(frame: Frame, moment: Moment, trace: bool) -> Json:
    classes = [frame.document.data.classes[label] for label in moment.part.pair or ()]
    run = {"classes": classes, "status": str(moment.status), "steps": moment.state.t}
    return run | _learner(moment, trace)


def _learner(moment: Moment, trace: bool) -> Json:
    evidence = moment.stop.evidence if moment.stop else None
    alphas = moment.alphas if moment.has_answer else None
    return _answer(moment) | {
        "alphas": None if alphas is None else _all_finite(alphas),
        "mistake_bound": _finite(evidence.figures().get("mistake_bound")) if evidence else None,
        "trace": [_step(m) for m in moments_up_to(moment) if m.state.t] if trace else None,
    }


def _step(moment: Moment) -> Json:
    ids = moment.learner.problem.ids
    return {"points": [int(ids[i]) for i in moment.state.points] or None} | _answer(moment)


def _answer(moment: Moment) -> Json:
    if not moment.has_answer:
        return {"weights": None, "bias": None, "objective": None}
    weights = moment.weights
    return {
        "weights": _all_finite(weights.listed) if weights else None,
        "bias": _finite(moment.bias),
        "objective": _finite(moment.objective),
    }


def _all_finite(values: Iterable[float]) -> list[float | None]:
    return [_finite(value) for value in values]


def _finite(value: float | None) -> float | None:
    """Adding zero turns −0 into 0."""
    return float(value) + 0.0 if value is not None and math.isfinite(value) else None
