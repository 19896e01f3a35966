"""The typeset formulas of the perceptron. They hold no words, so they need no translation."""

from playground.explain.blocks import Rule

# By whether the labels are 0 and 1: what gives the sign of a mistake
_SIGNS = {False: "y", True: r"(y - \hat{y})"}
_DW, _DB = r"\frac{\partial L}{\partial w}", r"\frac{\partial L}{\partial b}"
LOSS = {binary: Rule(rf"L = -\sum {y}\, f(x)") for binary, y in _SIGNS.items()}
# These also go by whether there is a b apart from w.
GRADIENT = {
    (binary, apart): Rule(rf"{_DW} = -\sum {y}\, x" + rf" \qquad {_DB} = -\sum {y}" * apart)
    for binary, y in _SIGNS.items()
    for apart in (False, True)
}
UPDATE = {
    (binary, apart): Rule(
        rf"w \leftarrow w + \eta\, {y}\, x" + rf" \qquad b \leftarrow b + \eta\, {y}" * apart
    )
    for binary, y in _SIGNS.items()
    for apart in (False, True)
}
DUAL_UPDATE = Rule(r"\alpha_i \leftarrow \alpha_i + \eta")
