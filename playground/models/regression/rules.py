"""The typeset formulas of regression. They hold no words, so they need no translation."""

from playground.explain.blocks import Rule
from playground.models.regression.settings import LossScale

_DW, _DB = r"\frac{\partial L}{\partial w}", r"\frac{\partial L}{\partial b}"
_RIDGE = r"\mathrm{ridge}"


def _scaled(top: int, bottom: str, total: str) -> str:
    """`total` times top / bottom, with no needless 1."""
    factor = rf"\frac{{{top}}}{{{bottom}}}" if bottom else "" if top == 1 else str(top)
    return rf"{factor} \big({total}\big)" if factor and " + " in total else f"{factor} {total}"


def _loss(scale: LossScale, ridge: bool) -> Rule:
    total = r"\sum (f - y)^2" + rf" + {_RIDGE}\, \|w\|^2" * ridge
    return Rule("L = " + _scaled(1, "2" * scale.halved + "n" * scale.averaged, total))


def _slope(name: str, scale: LossScale, total: str) -> Rule:
    return Rule(f"{name} = " + _scaled(1 if scale.halved else 2, "n" * scale.averaged, total))


# By the scale of the loss, and whether there is a ridge
_FORMS = [(scale, ridge) for scale in LossScale for ridge in (False, True)]
LOSS = {form: _loss(*form) for form in _FORMS}
SLOPE_IN_W = {
    (scale, ridge): _slope(_DW, scale, r"\sum (f - y)\, x" + rf" + {_RIDGE}\, w" * ridge)
    for scale, ridge in _FORMS
}
SLOPE_IN_B = {scale: _slope(_DB, scale, r"\sum (f - y)") for scale in LossScale}
# By whether there is a b apart from w
DESCENT = {
    apart: Rule(
        rf"w \leftarrow w - \eta\, {_DW}" + rf" \qquad b \leftarrow b - \eta\, {_DB}" * apart
    )
    for apart in (False, True)
}

INTERCEPT = Rule(r"b = \bar{y} - w \cdot \bar{x}")
_SXY, _SXX = r"\sum (x - \bar{x})(y - \bar{y})", r"\sum (x - \bar{x})^2"
# By whether there is a ridge
SLOPE = {
    False: Rule(rf"w = \frac{{S_{{xy}}}}{{S_{{xx}}}} = \frac{{{_SXY}}}{{{_SXX}}}"),
    True: Rule(
        rf"w = \frac{{S_{{xy}}}}{{S_{{xx}} + {_RIDGE}}} = \frac{{{_SXY}}}{{{_SXX} + {_RIDGE}}}"
    ),
}
NORMAL_EQUATIONS = {
    False: Rule(r"X^T X\, w = X^T y"),
    True: Rule(rf"(X^T X + {_RIDGE}\, I)\, w = X^T y"),
}

SOFT_THRESHOLD = Rule(r"w_j \leftarrow \mathrm{sign}(\rho)\, \max(0,\, |\rho| - A)\, /\, z")
