"""The model as an equation, in the data's own units: y = −0.82x + 1.52."""

import re
from html import escape

import numpy as np

from playground.core.basis import term_name, terms
from playground.core.document import Document
from playground.core.feature_map import FeatureMap
from playground.core.frame import Moment
from playground.core.functions import Weights
from playground.explain.blocks import Block, Equation
from playground.explain.digits import ALL_DIGITS, faithful_digits
from playground.explain.names import text_width
from playground.explain.numbers import MINUS, number
from playground.explain.point_columns import column_names
from playground.explain.working import DIGITS, symbols

LONGEST_NAME = 9  # If a column's name is longer, the features are called x₁, x₂, …
ROOM = 60  # Characters. The terms that do not fit are left out, and "…" stands for them.
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def equation(moment: Moment, document: Document) -> list[Block]:
    """Empty if there is no one model to state."""
    weights, alpha = moment.weights, moment.alphas
    if not moment.has_answer or (weights and weights.undecided):
        return []
    if weights:
        digits = faithful_digits(moment, DIGITS) or ALL_DIGITS if len(weights.w) <= 24 else DIGITS
        return [
            weights_equation(
                weights, document, moment.learner.basis.degree, digits, document.feature_map
            )
        ]
    if alpha is None:
        return []
    problem, used = moment.learner.problem, np.flatnonzero(alpha)[:ROOM]
    coefficients = alpha[used] * (problem.y[used] if problem.classifies else 1)
    names = [symbols(f"K(x_{point}, x)") for point in problem.ids[used]]
    parts = list(zip(coefficients.tolist(), names, strict=True))
    return [Equation(f"{symbols('f(x)')} = {signed_sum(parts, moment.bias, DIGITS, ROOM)}")]


def weights_equation(
    weights: Weights,
    document: Document,
    degree: int = 1,
    digits: int = DIGITS,
    phi: FeatureMap | None = None,
) -> Equation:
    columns = column_names(document)
    names = tuple(columns[column] for column in document.features)
    if max(map(text_width, names)) > LONGEST_NAME:
        names = tuple(f"x{k + 1}".translate(_SUBSCRIPTS) for k in range(len(names)))
    names = ("x",) if names == ("x₁",) else names
    order, used = terms(len(names), degree), np.flatnonzero(weights.w)[:ROOM].tolist()
    order, w = (phi.terms, weights.w * phi.factors) if phi else (order, weights.w)
    parts = [(float(w[k]), _name(term_name(order[k], names))) for k in used]
    target = columns[document.axes[1]]
    left = _name(target if text_width(target) <= LONGEST_NAME else "y").lstrip("·")
    left = symbols("f(x)") if document.classifies else left
    first = document.settings.bias_is_weight
    return Equation(f"{left} = {signed_sum(parts, weights.b, digits, ROOM, bias_first=first)}")


def _name(text: str) -> str:
    """Letters are set as symbols. Any other name stays text, and is set off from its weight."""
    if re.fullmatch(r"([A-Za-z][₀-₉⁰¹²³⁴-⁹]*·?)+", text) and not re.search("[A-Za-z]{2}", text):
        return symbols(text.replace("·", " ")).replace(" ", "")
    return "·" + escape(text)


def signed_sum(
    parts: list[tuple[float, str]], b: float, digits: int, room: int, *, bias_first: bool = False
) -> str:
    """Such as "2x − 1", from each term's coefficient and its HTML."""

    def signed(value: float, name: str) -> str:
        size = number(abs(value), digits)
        if name and size == "1":
            size, name = "", name.lstrip("·")
        elif name and ("/" in size or "e" in size):
            size = f"({size})"
        return f" {MINUS if value < 0 else '+'} {size}{name}"

    bias, written = signed(b, "") if b else "", ""
    for count, part in enumerate(parts):
        longer = written + signed(*part)
        if count >= 2 and text_width(re.sub("<.*?>", "", longer + bias)) > room:
            written += " + …"
            break
        written = longer
    text = bias + written if bias_first else written + bias
    return (MINUS if text[1] == MINUS else "") + text[3:] if text else "0"
