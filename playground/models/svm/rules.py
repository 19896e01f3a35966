"""The typeset formulas of the SVM. They hold no words, so they need no translation."""

from playground.explain.blocks import Rule

SVM_DUAL = Rule(r"D = \sum \alpha_i - \frac{1}{2} \sum \sum \alpha_i \alpha_j y_i y_j K(x_i, x_j)")
SOFT_LIMITS = Rule(r"0 \le \alpha_i \le C \qquad \sum \alpha_i\, y_i = 0")
HARD_LIMITS = Rule(r"0 \le \alpha_i \qquad \sum \alpha_i\, y_i = 0")
SMO_MOVE = Rule(r"\alpha_j \leftarrow \alpha_j + y_j\,(E_i - E_j)\,/\,\eta \qquad E = f(x) - y")
SMO_BALANCE = Rule(
    r"\alpha_i \leftarrow \alpha_i + y_i\, y_j\,(\alpha_j^{\mathrm{old}} - \alpha_j)"
)
SOFT_PRIMAL = Rule(r"P = \frac{1}{2} \|w\|^2 + C \sum \max(0,\, 1 - y\, f(x))")
