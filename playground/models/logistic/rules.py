"""The typeset formulas of logistic regression. They hold no words, so they need no translation."""

from playground.explain.blocks import Rule

SIGMOID = Rule(r"p = \frac{1}{1 + e^{-f}}")
LOG_LOSS = Rule(r"\ell = -y \ln p - (1 - y) \ln(1 - p)")
SLOPE = Rule(r"\frac{\partial \ell}{\partial f} = p - y")
HESSIAN = Rule(r"H = \frac{1}{n} \sum p\,(1 - p)\, x\, x^T")
