"""Every typeset formula. They hold no words, so they are the same in every language."""

from playground.core.settings import KernelKind
from playground.explain.blocks import Rule

LINEAR_MODEL = Rule(r"f(x) = w \cdot x + b")
KERNEL_MODEL = Rule(r"f(x) = \sum \alpha_j\, y_j\, K(x_j, x) + b")
KERNELS = {
    KernelKind.LINEAR: Rule(r"K(x, z) = x \cdot z"),
    KernelKind.POLY: Rule(r"K(x, z) = (\gamma\, x \cdot z + c)^d"),
    KernelKind.RBF: Rule(r"K(x, z) = \exp(-\gamma\, \|x - z\|^2)"),
}
W_FROM_ALPHAS = Rule(r"w = \sum \alpha_i\, y_i\, x_i")

MISTAKE = Rule(r"y\,(w \cdot x + b) \le 0")
PERCEPTRON_UPDATE = Rule(r"w \leftarrow w + \eta\, y\, x \qquad b \leftarrow b + \eta\, y")
DUAL_MISTAKE = Rule(r"y_i\,(\sum \alpha_j\, y_j\, K(x_j, x_i) + b) \le 0")
DUAL_UPDATE = Rule(r"\alpha_i \leftarrow \alpha_i + \eta \qquad b \leftarrow b + \eta\, y_i")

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

SVM_DUAL = Rule(r"D = \sum \alpha_i - \frac{1}{2} \sum \sum \alpha_i \alpha_j y_i y_j K(x_i, x_j)")
SOFT_LIMITS = Rule(r"0 \le \alpha_i \le C \qquad \sum \alpha_i\, y_i = 0")
HARD_LIMITS = Rule(r"0 \le \alpha_i \qquad \sum \alpha_i\, y_i = 0")
SMO_MOVE = Rule(r"\alpha_j \leftarrow \alpha_j + y_j\,(E_i - E_j)\,/\,\eta \qquad E = f(x) - y")
SMO_BALANCE = Rule(
    r"\alpha_i \leftarrow \alpha_i + y_i\, y_j\,(\alpha_j^{\mathrm{old}} - \alpha_j)"
)
SOFT_PRIMAL = Rule(r"P = \frac{1}{2} \|w\|^2 + C \sum \max(0,\, 1 - y\, f(x))")
