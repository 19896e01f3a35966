"""Every generated problem is worked again here, from its sheet alone, and must match its key."""

import re
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from sklearn.svm import SVC

from playground.core.dataset import Dataset
from playground.core.document import Document
from playground.core.work import finish
from playground.files.examples import example, first_scene
from playground.models import MODELS
from playground.practice.problems import NoProblem, another, steps_of, template, variants
from playground.practice.sheets import SheetTable, key_sheet, problem_sheet


def problems(model, count=4, seed=1, **settings):
    pattern = template(Document.of(Dataset.of(), MODELS[model]).with_settings(**settings))
    return finish(variants(pattern, count, seed))


def exact(text):
    return np.inf if text == "∞" else Fraction(text.replace("−", "-"))


def tables(sheet):
    return [part.rows for part in sheet.parts if isinstance(part, SheetTable)]


def printed(document):
    """The points as the sheet gives them, and the key's other tables without their headings."""
    points, *blank = tables(finish(problem_sheet(document, "")))
    same, *answers = tables(finish(key_sheet(document, "")))
    assert points == same
    for empty, full in zip(blank, answers, strict=True):
        assert empty[0] == full[0]
        assert len(empty) >= len(full)
        assert not any(row[-1] for row in empty[1:])
    *X, y = (np.array([exact(text) for text in row[1:]]) for row in points[1:])
    assert all(value.denominator == 1 and abs(value) < 10 for value in np.append(X, y))
    return np.array(X).T, y, [table[1:] for table in answers]


def numbers(rows):
    return [[exact(text) for text in row] for row in rows]


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"ties": "positive", "label_notation": "binary", "bias_notation": "weight"},
        {"ties": "negative", "bias": False, "order": "first", "rate": 0.5},
        {"method": "dual"},
    ],
)
def test_a_perceptron_ends_after_the_keys_updates(settings):
    rate, bias = Fraction(settings.get("rate", 1)), settings.get("bias", True)
    tie, lengths = {"positive": 1, "negative": -1}.get(settings.get("ties"), 0), set()
    documents = problems("perceptron", 30 if not settings else 4, **settings)
    for document in documents:
        X, y, (key,) = printed(document)
        y, w, b, alpha, start, rows = np.where(y > 0, 1, -1), 0 * X[0], 0, [0] * len(y), 0, []
        while len(rows) < 9:
            turn = [(start + k) % len(y) for k in range(len(y))]
            i = next((k for k in turn if y[k] * (X[k] @ w + b or tie) <= 0), None)
            if i is None:
                break
            w, b, alpha[i] = w + rate * y[i] * X[i], b + rate * y[i] * bias, alpha[i] + rate
            start = 0 if "order" in settings else i + 1
            weights = [b, *w] if "bias_notation" in settings else [*w, *[b] * bias]
            rows.append(
                [len(rows) + 1, i + 1, *([alpha[i], b] if "method" in settings else weights)]
            )
        assert numbers(key) == rows
        lengths.add(len(rows))
    assert len(lengths) == 1
    assert 4 <= lengths.pop() <= 8
    assert len({frozenset(map(tuple, d.data.values.tolist())) for d in documents}) == len(documents)


@pytest.mark.parametrize(
    ("settings", "factor"),
    [
        ({}, Fraction(1, 4)),
        ({"loss": "mean", "bias_notation": "weight"}, Fraction(1, 2)),
        ({"loss": "half-sum", "rate": 0.01}, 1),
        ({"loss": "sum", "bias": False}, 2),
        ({"method": "sgd"}, 1),
    ],
)
def test_descent_takes_two_steps_and_the_closed_form(settings, factor):
    for document in problems("regression", 30 if not settings else 4, **settings):
        X, y, (key, closed) = printed(document)
        ones, x = [np.ones(4, int)] * settings.get("bias", True), [X[:, 0]]
        A = np.array(ones + x if "bias_notation" in settings else x + ones, object).T
        theta, rate, rows = 0 * A[0], Fraction(str(document.settings.rate)), []
        for step in (1, 2):
            used = [step - 1] if "method" in settings else [0, 1, 2, 3]
            gradient = factor * (A[used] @ theta - y[used]) @ A[used]
            theta = theta - rate * gradient
            rows.append([step, *[step] * ("method" in settings), *gradient, *theta])
        assert numbers(key) == rows
        residuals = A @ np.array(numbers(closed)[0]) - y
        assert residuals.any()
        assert not (residuals @ A).any()


@pytest.mark.parametrize("C", [0.5, 1.0])
def test_a_soft_margin_stays_soft(C):
    document = Document.of(Dataset.of(), MODELS["svm"]).with_settings(method="exact", C=C)
    assert template(document).settings.bound == C
    assert finish(another(document, 0)).settings.bound == C


def written(blocks):
    return [re.sub("<.*?>", "", getattr(block, "html", "")) for block in blocks]


@pytest.mark.parametrize(
    ("key", "lines"),
    [
        ("three-points", ["3·w1 + 3·w2 + b = 1", "w1 + w2 + b = −1", "3·α1 − α3 = w1"]),
        ("five-points", ["w1 + 2·w2 + b = 1", "w1 = −1,  w2 = 2,  b = −2", "α1 + α3 − α5 = 0"]),
    ],
)
def test_the_widest_margin_is_worked_from_its_support_vectors(key, lines):
    document = replace(example(key).scene().document, model=MODELS["svm"])
    (step,) = finish(steps_of(document.with_settings(method="exact", hard_margin=True)))
    assert [line for line in dict.fromkeys(written(step.working())) if line in lines] == lines


def test_a_worked_step_rounds_its_rate_in_one_way():
    data = first_scene().document.data
    document = Document.of(data, MODELS["regression"]).with_settings(method="gradient")
    for step in finish(steps_of(document, most=6)):
        assert len(set(re.findall(r"\b0\.131\d*", " ".join(written(step.working()))))) == 1


def test_a_gradient_is_asked_for_beside_its_loss():
    step = finish(steps_of(problems("regression", 1, method="gradient")[0]))[0]
    assert written(step.reminder())[0].startswith("L = ")


@pytest.mark.parametrize("hard", [True, False])
def test_an_svm_has_scikit_learns_answer_in_simple_fractions(hard):
    for document in problems("svm", 30 if hard else 4, method="exact", hard_margin=hard):
        X, y, ([[support, *answer]],) = printed(document)
        *w, b, width = map(exact, answer)
        svm = SVC(kernel="linear", C=min(document.settings.bound, 1e5), tol=1e-9)
        svm.fit(X.astype(float), y.astype(int))
        assert [*w, b] == pytest.approx([*svm.coef_[0], *svm.intercept_], abs=1e-4)
        assert support == ", ".join(map(str, sorted(svm.support_ + 1)))
        assert width == pytest.approx(2 / np.linalg.norm(svm.coef_), abs=1e-4)
        assert len(svm.support_) == 3
        assert max(value.denominator for value in (*w, b)) <= 5


@pytest.mark.parametrize("settings", [{}, {"hard_margin": True}])
def test_smo_by_the_sheets_rule_gives_the_key(settings):
    for document in problems("svm", 6, **settings):
        X, y, (key,) = printed(document)
        C = np.inf if settings else 1
        alpha, w, b, clipped = 0 * y, 0 * X[0], 0, False
        for _, i, j, *answer in numbers(key):
            i, j = int(i) - 1, int(j) - 1
            E, eta = X @ w + b - y, (X[i] - X[j]) @ (X[i] - X[j])
            if y[i] == y[j]:
                L, H = max(0, alpha[i] + alpha[j] - C), min(C, alpha[i] + alpha[j])
            else:
                L, H = max(0, alpha[j] - alpha[i]), min(C, C + alpha[j] - alpha[i])
            top = alpha[j] + y[j] * (E[i] - E[j]) / eta
            new, clipped = min(max(top, L), H), clipped or not L <= top <= H
            alpha[i], alpha[j] = alpha[i] + y[i] * y[j] * (alpha[j] - new), new
            w = alpha * y @ X
            b = next(y[k] - X[k] @ w for k in (i, j, *range(4)) if 0 < alpha[k] < C)
            assert answer == [E[i], E[j], eta, L, H, alpha[j], alpha[i], *w, b]
        assert len(key) == 2
        assert clipped or settings


def test_a_seed_decides_the_problems():
    assert (
        problems("regression", seed=5) == problems("regression", seed=5) != problems("regression")
    )


def test_another_keeps_the_conventions_and_nothing_that_spoils_the_arithmetic():
    own = Document.of(Dataset.of(), MODELS["regression"]).prepared(standardize=True)
    fresh = finish(another(own.with_settings(loss="sum", degree=3, rate=0.010032), 0))
    assert (fresh.settings.loss, fresh.settings.degree, fresh.settings.rate) == ("sum", 1, 0.01)
    assert not fresh.standardizes


def test_settings_that_allow_no_problem_are_named(monkeypatch):
    monkeypatch.setattr("playground.practice.problems.PATIENCE", 20)
    with pytest.raises(NoProblem, match="C = 1e−6"):
        problems("svm", method="exact", C=1e-6)
