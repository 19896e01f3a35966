"""The typeset formulas that models share. They hold no words, so they need no translation."""

from playground.core.kernels import KernelKind
from playground.explain.blocks import Rule

INNER_PRODUCTS = Rule(r"f(x) = \sum \alpha_i\, y_i\, \langle x_i, x \rangle + b")
INNER_PRODUCTS_ALONE = Rule(INNER_PRODUCTS.latex.removesuffix(" + b"))
KERNEL_SUM = Rule(r"f(x) = \sum \alpha_j\, y_j\, K(x_j, x)")
KERNEL_MODEL = Rule(r"f(x) = \sum \alpha_j\, y_j\, K(x_j, x) + b")
KERNEL_FIT = Rule(r"f(x) = \sum \alpha_j\, K(x_j, x) + b")
KERNELS = {
    KernelKind.LINEAR: Rule(r"K(x, z) = x \cdot z"),
    KernelKind.POLY: Rule(r"K(x, z) = (\gamma\, x \cdot z + c)^d"),
    KernelKind.RBF: Rule(r"K(x, z) = \exp(-\gamma\, \|x - z\|^2)"),
}
W_FROM_ALPHAS = Rule(r"w = \sum \alpha_i\, y_i\, x_i")
