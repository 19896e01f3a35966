"""The code that takes the same perceptron steps in NumPy. It holds only what this run needs."""

from itertools import islice

from playground.core.frame import Frame, Moment
from playground.core.kernels import KernelKind
from playground.core.order import Order
from playground.core.outcome import Status
from playground.core.rounding import ROUNDING
from playground.explain.code import Code
from playground.explain.step_table import moments_up_to
from playground.i18n import tr
from playground.models.perceptron.perceptron import MistakeState, Perceptron
from playground.models.perceptron.settings import PerceptronMethod, PerceptronSettings

PRIMAL = """
def classify(w, X):
    f = X @ w
    return np.where(abs(f) > {rounding} * (abs(X) @ abs(w)), f, 0)  # {is_zero}


def train(X, y, limit{picks}):
    w = np.array({start})  # w1, ..., b
{order}{empty_pocket}\
    for step in range(limit + 1):
        wrong = y * classify(w, X) <= 0
{fill_pocket}\
        if step == limit or not wrong.any():
            return step, {answer}
        i = {choice}
        change = {rate} * y[i] * X[i]
        w = np.where(abs(w + change) > {rounding} * abs(change), w + change, 0)
"""

DUAL = """
def kernel(A, B):
    A, B = A[:, :-1], B[:, :-1]
    return 1 + {kernel}  # {adds_bias}


def classify(model, X):
    vectors, coefficients = model
    K = kernel(X, vectors)
    f = K @ coefficients
    return np.where(abs(f) > {rounding} * (abs(K) @ abs(coefficients)), f, 0)  # {is_zero}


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
    steps, model = train(prepared(X[rows]), np.where(y[rows] == second, 1, -1), **options)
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
    parts = [_preparation(frame), _training(frame, settings), _voting(frame, settings)]
    body = "\n\n\n".join(part.strip("\n") for part in parts) + "\n\n"
    itertools = ["import itertools", ""] if settings.order is not Order.FIRST else []
    return Code([*itertools, "import numpy as np"], body, "accuracy")


def _preparation(frame: Frame) -> str:
    lines, columns = [], "X"
    if frame.document.standardizes:
        lines.append(
            "mean, scale = X.mean(axis=0), np.where(np.ptp(X, axis=0), X.std(axis=0), 1)\n"
        )
        columns = "(X - mean) / scale"
    about = tr("A last column of ones carries b.")
    return "\n".join(
        [
            *lines,
            "\ndef prepared(X):" if lines else "def prepared(X):",
            f"    return np.column_stack([{columns}, np.ones(len(X))])  # {about}",
        ]
    )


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
    return (DUAL if settings.is_dual else PRIMAL).format(
        rounding=ROUNDING,
        is_zero=tr("Rounding error counts as 0."),
        adds_bias=tr("The 1 carries b."),
        kernel=formula,
        rate=settings.rate,
        start=learner.theta.tolist() if isinstance(learner, Perceptron) else None,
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
        lines, values = ["b = model[1].sum()"], '"b =", b'
    else:
        lines, values = ["w, b = model[:-1], model[-1]"], '"w =", w, "b =", b'
        if document.standardizes:
            about = tr("Back to the data's own units.")
            lines.append(f"w, b = w / scale, b - w @ (mean / scale)  # {about}")
    lines.append(f"print({tr('Steps:')!r}, steps, {values})")
    return VOTING.format(
        about_runs=tr("One run for each pair of classes, with the second as positive."),
        runs="\n".join(f"    {moment.part.pair}: {_options(moment)}," for moment in frame.moments),
        report="\n".join(f"    {line}" for line in lines),
        on_the_line=tr("A point on the boundary is wrong."),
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
