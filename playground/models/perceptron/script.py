"""The code that takes the same perceptron steps in NumPy. It holds only what this run needs."""

from itertools import islice

from playground.core.frame import Frame, Moment
from playground.core.kernels import KernelKind
from playground.core.order import Order
from playground.core.outcome import Status
from playground.core.rounding import ROUNDING
from playground.explain.code import Code
from playground.explain.notation import Notation
from playground.explain.step_table import moments_up_to
from playground.i18n import tr
from playground.models.perceptron.mistakes import MistakeState
from playground.models.perceptron.perceptron import Perceptron
from playground.models.perceptron.settings import PerceptronMethod, PerceptronSettings

PRIMAL = """
def classify(w, X):
    f = X @ w
    return np.where(abs(f) > {rounding} * (abs(X) @ abs(w)), f, {tie})  # {is_zero}


def train(X, y, limit{picks}):
    w = np.array({start})  # {weights}
{order}{empty_pocket}\
    for step in range(limit + 1):
{test}\
{fill_pocket}\
        if step == limit or not wrong.any():
            return step, {answer}
        i = {choice}
        change = {rate} * {sign} * X[i]
        w = np.where(abs(w + change) > {rounding} * abs(change), w + change, 0)
"""

DUAL = """
def kernel(A, B):
{kernel}


def classify(model, X):
    vectors, coefficients = model
    K = kernel(X, vectors)
    f = K @ coefficients
    return np.where(abs(f) > {rounding} * (abs(K) @ abs(coefficients)), f, {tie})  # {is_zero}


def train(X, y, limit{picks}):
    alpha = np.zeros(len(X))
{order}\
    for step in range(limit + 1):
        used = alpha > 0
        model = X[used], (alpha * y)[used]
        wrong = y * classify(model, X) <= 0
        if step == limit or not wrong.any():
            print("alpha =", alpha)
            return step, model
        i = {choice}
        alpha[i] += {rate}
"""

VOTING = """
# {about_runs}
runs = {{
{runs}
}}
models = {{}}
for (first, second), options in runs.items():
    print(classes[first], "/", classes[second])
    rows = (y == first) | (y == second)
    steps, model = train(prepared(X[rows]), np.where(y[rows] == second, 1, {negative}), **options)
    models[first, second] = model
{report}


def accuracy(X, y):
    votes, abstained = np.zeros((2, len(classes), len(X)))
    for (first, second), model in models.items():
        f = classify(model, prepared(X))
        votes[second] += f > 0
        votes[first] += f < 0
        abstained[[first, second]] += f == 0
    predicted = votes.argmax(axis=0)
    abstained[predicted, range(len(X))] = 0
    decided = (votes + abstained).argmax(axis=0) == predicted  # {on_the_line}
    return np.mean(decided & (predicted == y))
"""


def perceptron_code(frame: Frame) -> Code:
    settings = frame.document.settings
    assert isinstance(settings, PerceptronSettings)
    parts = [_preparation(frame, settings), _training(frame, settings), _voting(frame, settings)]
    body = "\n\n\n".join(part.strip("\n") for part in parts) + "\n\n"
    itertools = ["import itertools", ""] if settings.order is not Order.FIRST else []
    return Code([*itertools, "import numpy as np"], body, "accuracy")


def _preparation(frame: Frame, settings: PerceptronSettings) -> str:
    lines, columns = [], "X"
    if frame.document.standardizes:
        mean = "X.mean(axis=0)" if settings.bias else "np.zeros(X.shape[1])"
        lines.append(f"mean, scale = {mean}, np.where(np.ptp(X, axis=0), X.std(axis=0), 1)\n")
        columns = "(X - mean) / scale"
    if settings.bias_is_weight:
        columns = f"np.column_stack([np.ones(len(X)), {columns}])  # x0 = 1"
    elif settings.bias:
        about = tr("A last column of ones carries b.")
        columns = f"np.column_stack([{columns}, np.ones(len(X))])  # {about}"
    header = "\ndef prepared(X):" if lines else "def prepared(X):"
    return "\n".join([*lines, header, f"    return {columns}"])


def _test(settings: PerceptronSettings) -> str:
    """The lines that find the mistakes."""
    if not settings.binary_labels:
        return "        wrong = y * classify(w, X) <= 0\n"
    predicted = "f > 0" if settings.tie else "np.where(f == 0, 1 - y, f > 0)"
    return f"        f = classify(w, X)\n        y_hat = {predicted}\n        wrong = y != y_hat\n"


def _training(frame: Frame, settings: PerceptronSettings) -> str:
    learner = frame.moment.learner
    picked = any(moment.part.timeline.picks for moment in frame.moments)
    pocket = settings.method is PerceptronMethod.POCKET

    order, choice = "", "wrong.argmax()"
    if settings.order is not Order.FIRST:
        order = "    visits = itertools.cycle(range(len(X)))\n"
        if settings.order is Order.RANDOM:
            seed = settings.seed
            order = (
                f"    rngs = (np.random.default_rng([{seed}, k]) for k in itertools.count())\n"
                "    visits = (i for rng in rngs for i in rng.permutation(len(X)))\n"
            )
        order += "    visits = itertools.islice(visits, visited, None)\n" * picked
        choice = "next(i for i in visits if wrong[i])"

    kernel = learner.kernel
    formula = {
        KernelKind.LINEAR: "A @ B.T",
        KernelKind.POLY: f"({kernel.gamma} * A @ B.T + {kernel.coef0}) ** {kernel.degree}",
        KernelKind.RBF: f"np.exp(-{kernel.gamma} * ((A[:, None] - B) ** 2).sum(axis=2))",
    }[kernel.kind]
    body = f"    return {formula}"
    if settings.bias:
        about = tr("The 1 carries b.")
        body = f"    A, B = A[:, :-1], B[:, :-1]\n    return 1 + {formula}  # {about}"
    notation, start = Notation(settings), []
    if isinstance(learner, Perceptron):
        w, b = learner.theta[:-1], float(learner.theta[-1])
        start = notation.w(w, b).tolist() + [b] * notation.b_apart
    is_zero = tr("Rounding error counts as 0.")
    if settings.tie:
        is_zero = tr("At 0, or within rounding error of it, the sign is {sign}.", sign=settings.tie)
    return (DUAL if settings.is_dual else PRIMAL).format(
        rounding=ROUNDING,
        is_zero=is_zero,
        tie=settings.tie,
        test=_test(settings),
        sign="(y[i] - y_hat[i])" if settings.binary_labels else "y[i]",
        weights="w0, w1, ..." if settings.bias_is_weight else "w1, ..." + ", b" * settings.bias,
        kernel=body,
        rate=settings.rate,
        start=start,
        picks=", opening=(), visited=0" * picked,
        order=order,
        choice="opening[step] if step < len(opening) else " * picked + choice,
        empty_pocket="    fewest = np.inf\n" * pocket,
        fill_pocket=(
            "        if wrong.sum() < fewest:\n            pocket, fewest = w, wrong.sum()\n"
            * pocket
        ),
        answer="pocket" if pocket else "w",
    )


def _voting(frame: Frame, settings: PerceptronSettings) -> str:
    document = frame.document
    if settings.is_dual:
        lines, values = ["b = model[1].sum()" if settings.bias else "b = 0"], '"b =", b'
    else:
        parts = "model[1:], model[0]" if settings.bias_is_weight else "model[:-1], model[-1]"
        lines, values = [f"w, b = {parts if settings.bias else 'model, 0'}"], '"w =", w, "b =", b'
        if document.standardizes:
            about = tr("Back to the data's own units.")
            lines.append(f"w, b = w / scale, b - w @ (mean / scale)  # {about}")
    lines.append(f"print({tr('Steps:')!r}, steps, {values})")
    return VOTING.format(
        about_runs=tr("One run for each pair of classes, with the second as positive."),
        runs="\n".join(f"    {moment.part.pair}: {_options(moment)}," for moment in frame.moments),
        report="\n".join(f"    {line}" for line in lines),
        negative=0 if settings.binary_labels else -1,
        on_the_line=tr("A point that gets no class is wrong."),
    )


def _options(last: Moment) -> dict[str, object]:
    """When to stop and, if steps were picked by hand, the points of the steps up to the last."""
    converged = last.status is Status.CONVERGED
    options: dict[str, object] = {
        "limit": max(100_000, last.state.t) if converged else last.state.t
    }
    if picks := last.part.timeline.picks:
        opening = list(islice(moments_up_to(last), 1, max(picks) + 1))
        options["opening"] = [moment.state.points[0] for moment in opening]
        latest = opening[-1].state
        assert isinstance(latest, MistakeState)
        options["visited"] = latest.visits
    return options
