"""The typeset formulas of support vector regression."""

from playground.explain.blocks import Rule

PRIMAL = Rule(r"P = \frac{1}{2} \|w\|^2 + C \sum \max(0,\, |y - f| - \varepsilon)")
DUAL = Rule(r"D = \sum \alpha_i\, y_i - \varepsilon \sum |\alpha_i| - \frac{1}{2} \|w\|^2")
LIMITS = Rule(r"-C \le \alpha_i \le C \qquad \sum \alpha_i = 0")
