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

# The way from the margin to the dual. Those in pairs go by whether the margin is hard.
PRIMAL = {
    True: Rule(r"\min\; \frac{1}{2} \|w\|^2 \qquad y_i\, f(x_i) \ge 1"),
    False: Rule(r"\min\; \frac{1}{2} \|w\|^2 + C \sum \xi_i \qquad y_i\, f(x_i) \ge 1 - \xi_i"),
}
LAGRANGIAN = {
    True: Rule(r"\Lambda = \frac{1}{2} \|w\|^2 + \sum \alpha_i\, (1 - y_i\, f(x_i))"),
    False: Rule(
        r"\Lambda = \frac{1}{2} \|w\|^2 + \sum \alpha_i (1 - \xi_i - y_i f(x_i))"
        r" + \sum (C - \mu_i) \xi_i"
    ),
}
SWAP = {
    True: Rule(r"\min_{w, b}\, \max_{\alpha}\, \Lambda = \max_{\alpha}\, \min_{w, b}\, \Lambda"),
    False: Rule(
        r"\min_{w, b, \xi}\, \max_{\alpha, \mu}\, \Lambda"
        r" = \max_{\alpha, \mu}\, \min_{w, b, \xi}\, \Lambda"
    ),
}
_STATIONARY = r"w = \sum \alpha_i\, y_i\, x_i \qquad \sum \alpha_i\, y_i = 0"
STATIONARY = {True: Rule(_STATIONARY), False: Rule(_STATIONARY + r" \qquad \alpha_i + \mu_i = C")}
SLACKNESS = {
    True: Rule(r"\alpha_i\, (1 - y_i\, f(x_i)) = 0"),
    False: Rule(r"\alpha_i\, (1 - \xi_i - y_i\, f(x_i)) = 0 \qquad (C - \alpha_i)\, \xi_i = 0"),
}
