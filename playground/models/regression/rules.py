"""The typeset formulas of regression. They hold no words, so they need no translation."""

from playground.explain.blocks import Rule

_DW, _DB = r"\frac{\partial L}{\partial w}", r"\frac{\partial L}{\partial b}"
_RIDGE = r"\mathrm{ridge}"
SQUARED_LOSS = Rule(r"L = \frac{1}{2n} \sum (f - y)^2")
RIDGE_LOSS = Rule(rf"L = \frac{{1}}{{2n}} (\sum (f - y)^2 + {_RIDGE}\, \|w\|^2)")
GRADIENT = Rule(
    rf"{_DW} = \frac{{\sum (f - y)\, x}}{{n}} \qquad {_DB} = \frac{{\sum (f - y)}}{{n}}"
)
RIDGE_GRADIENT = Rule(
    rf"{_DW} = \frac{{\sum (f - y)\, x + {_RIDGE}\, w}}{{n}} \quad "
    rf"{_DB} = \frac{{\sum (f - y)}}{{n}}"
)
POINT_GRADIENT = Rule(rf"{_DW} = (f - y)\, x \qquad {_DB} = f - y")
RIDGE_POINT_GRADIENT = Rule(
    rf"{_DW} = (f - y)\, x + \frac{{{_RIDGE}\, w}}{{n}} \quad {_DB} = f - y"
)
DESCENT = Rule(rf"w \leftarrow w - \eta\, {_DW} \qquad b \leftarrow b - \eta\, {_DB}")

_SXY, _SXX = r"\sum (x - \bar{x})(y - \bar{y})", r"\sum (x - \bar{x})^2"
SLOPE = Rule(rf"w = \frac{{S_{{xy}}}}{{S_{{xx}}}} = \frac{{{_SXY}}}{{{_SXX}}}")
RIDGE_SLOPE = Rule(
    rf"w = \frac{{S_{{xy}}}}{{S_{{xx}} + {_RIDGE}}} = \frac{{{_SXY}}}{{{_SXX} + {_RIDGE}}}"
)
NORMAL_EQUATIONS = Rule(r"X^T X\, w = X^T y")
RIDGE_EQUATIONS = Rule(rf"(X^T X + {_RIDGE}\, I)\, w = X^T y")
