"""The typeset formulas of the perceptron. They hold no words, so they need no translation."""

from playground.explain.blocks import Rule

MISTAKE = Rule(r"y\,(w \cdot x + b) \le 0")
PERCEPTRON_UPDATE = Rule(r"w \leftarrow w + \eta\, y\, x \qquad b \leftarrow b + \eta\, y")
DUAL_MISTAKE = Rule(r"y_i\,(\sum \alpha_j\, y_j\, K(x_j, x_i) + b) \le 0")
DUAL_UPDATE = Rule(r"\alpha_i \leftarrow \alpha_i + \eta \qquad b \leftarrow b + \eta\, y_i")
