"""What things are called: models, settings, classes, terms and objectives."""

from collections import Counter
from typing import Any

from playground.core.basis import MAX_TERMS, Term, term_count, terms
from playground.core.dataset import Dataset
from playground.core.document import Document
from playground.core.outcome import Status
from playground.core.parts import Pair
from playground.core.settings import (
    Choice,
    KernelKind,
    Method,
    Model,
    Number,
    Order,
    PerceptronSettings,
    RegressionSettings,
    SettingError,
    SvmSettings,
    Switch,
    declared,
)
from playground.explain.numbers import number
from playground.i18n import tr

_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def model_name(model: Model) -> str:
    return {
        Model.PERCEPTRON: tr("Perceptron"),
        Model.REGRESSION: tr("Regression"),
        Model.SVM: tr("SVM"),
    }[model]


def model_tip(model: Model) -> str:
    return {
        Model.PERCEPTRON: tr("Finds a boundary between the classes, one mistake at a time."),
        Model.REGRESSION: tr("Fits the line or curve with the least squared error."),
        Model.SVM: tr("The support vector machine finds the boundary with the widest margin."),
    }[model]


def choice_name(value: Method | Order | KernelKind) -> str:
    return {
        Method.PRIMAL: tr("Primal"),
        Method.DUAL: tr("Dual"),
        Method.POCKET: tr("Pocket"),
        Method.GRADIENT: tr("Gradient"),
        Method.SGD: tr("SGD"),
        Method.SMO: tr("SMO"),
        Method.EXACT: tr("Exact"),
        Order.CYCLIC: tr("Cyclic"),
        Order.FIRST: tr("First mistake"),
        Order.RANDOM: tr("Random"),
        KernelKind.LINEAR: tr("Linear"),
        KernelKind.POLY: tr("Polynomial"),
        KernelKind.RBF: tr("RBF"),
    }[value]


def status_name(status: Status) -> str:
    return {
        Status.CONVERGED: tr("Converged"),
        Status.UNDETERMINED: tr("Undetermined"),
        Status.INSEPARABLE: tr("Inseparable"),
        Status.STEP_LIMIT: tr("Step limit"),
        Status.DIVERGED: tr("Diverged"),
        Status.UNRESOLVED: tr("Unresolved"),
    }[status]


def setting_label(settings: Any, name: str) -> str:
    """The label of a setting. It is the same in every model that has the setting."""
    return {
        "method": tr("Method"),
        "order": tr("Order"),
        "rate": tr("Rate η"),
        "kernel": tr("Kernel"),
        "gamma": tr("Gamma γ"),
        "degree": tr("Degree"),
        "coef0": tr("Constant"),
        "start": tr("Start"),
        "max_steps": tr("Step limit"),
        "seed": tr("Seed"),
        "ridge": tr("Ridge"),
        "tolerance": tr("Tolerance"),
        "hard_margin": tr("Hard margin"),
        "C": tr("Cost C"),
        "standardize": tr("Standardise"),
        "all_features": tr("Use all features"),
        "test_share": tr("Test share"),
        "split_seed": tr("Split seed"),
    }[name]


def setting_tip(settings: Any, name: str) -> str:
    """What a setting does. `settings` is one of the settings classes, or an instance."""
    kind = settings if isinstance(settings, type) else type(settings)
    own = {
        PerceptronSettings: _perceptron_tips,
        RegressionSettings: _regression_tips,
        SvmSettings: _svm_tips,
    }.get(kind, dict)()
    return (_shared_tips() | own)[name]


def _shared_tips() -> dict[str, str]:
    return {
        "kernel": tr(
            "How two points are compared. Linear gives a flat boundary; the others let it bend."
        ),
        "gamma": tr(
            "The kernel's scale: a larger γ lets the boundary bend more tightly. "
            "Automatic is 1 / the sum of the features' variances."
        ),
        "degree": tr("The power in the kernel (γ x·z + constant)^degree."),
        "coef0": tr("The constant in the kernel (γ x·z + constant)^degree, often called coef0."),
        "start": tr("The weights to start from: w₁, …, b in the data's own units. Empty is zero."),
        "max_steps": tr("Training stops after this many steps."),
        "seed": tr("The same seed gives the same random order."),
        "standardize": tr(
            "Shift and scale each feature to mean 0 and variance 1 on the training points."
        ),
        "all_features": tr("Train on every column. Switch off to use only those on the axes."),
        "test_share": tr("The share of the points that is kept out of training, to test on."),
        "split_seed": tr("The same seed picks the same test points."),
    }


def _perceptron_tips() -> dict[str, str]:
    return {
        "method": tr(
            "Primal updates w. Dual keeps an α for each point, and can use a kernel. "
            "Pocket answers with the best weights that it has seen."
        ),
        "order": tr(
            "Which mistake comes next. Cyclic goes on after the last one, First mistake starts "
            "again at the first point, and Random shuffles every pass."
        ),
        "rate": tr("The size of an update. From a start at zero, it only rescales w and b."),
        "max_steps": tr(
            "Training stops after this many updates. Automatic stops early if the classes "
            "are proved inseparable."
        ),
    }


def _regression_tips() -> dict[str, str]:
    return {
        "method": tr(
            "Gradient steps downhill using all points, and SGD using one at a time. "
            "Exact solves for the best fit in one step."
        ),
        "order": tr("Random shuffles the points for every pass. Cyclic takes them in turn."),
        "rate": tr("The size of a step. Too high a rate diverges; the automatic one never does."),
        "degree": tr("The highest power of x in the fit: 1 is a line, 2 a parabola."),
        "ridge": tr("Adds ridge·‖w‖² to the squared errors, which keeps the weights small."),
        "tolerance": tr(
            "Stop when the fit is this near to the best one, as a share of the spread of y."
        ),
    }


def _svm_tips() -> dict[str, str]:
    return {
        "method": tr("SMO improves two α at a time. Exact goes straight to the answer."),
        "hard_margin": tr("Allow no point inside the margin. This is C = ∞."),
        "C": tr("The price of a point inside the margin. A larger C gives a narrower margin."),
        "tolerance": tr("Stop when no two points disagree about b by more than this."),
    }


def setting_error(error: SettingError) -> str:
    name = setting_label(None, error.name)
    match error.kind:
        case Number(low, high, whole):
            limits = {"name": name, "low": number(low), "high": number(high)}
            if whole:
                return tr("{name} must be a whole number from {low} to {high}.", **limits)
            return tr("{name} must be a number from {low} to {high}.", **limits)
        case Choice(options):
            listed = ", ".join(option.value for option in options)
            return tr("{name} must be one of these: {options}.", name=name, options=listed)
        case Switch():
            return tr("{name} must be on or off.", name=name)
        case _:
            return tr("{name} must hold numbers from −1e30 to 1e30.", name=name)


def summary(document: Document) -> str:
    """The model, with the settings that set this result apart: "SVM, RBF, C = 100"."""
    settings = document.settings
    parts = [model_name(document.model)]
    for name, entry in declared(settings).items():
        value = getattr(settings, name)
        usual = value == getattr(type(settings), name) and name != "C"
        if entry.applies(settings) and not usual and not entry.rare:
            parts.append(_setting_phrase(name, value))
    if document.standardizes:
        parts.append(tr("standardised"))
    return ", ".join(parts)


def _setting_phrase(name: str, value: Any) -> str:
    if isinstance(value, Method | Order | KernelKind):
        return choice_name(value)
    if name == "hard_margin":
        return tr("hard margin")
    if name == "degree":
        return tr("degree {degree}", degree=value)
    symbol = {"rate": "η", "gamma": "γ", "ridge": tr("ridge")}.get(name, name)
    return f"{symbol} = {number(value, 3)}"


def pair_name(data: Dataset, pair: Pair) -> str:
    return tr("{first} against {second}", first=data.classes[pair[0]], second=data.classes[pair[1]])


def term_names(document: Document) -> tuple[str, ...]:
    """One name for each weight in w. Empty if there are more terms than can be trained."""
    names = document.feature_names
    degree = 1 if document.classifies else document.regression.degree
    if degree > 1 and term_count(len(names), degree) > MAX_TERMS:
        return ()
    return tuple(_term_name(term, names) for term in terms(len(names), degree))


def _term_name(term: Term, names: tuple[str, ...]) -> str:
    return "·".join(
        names[j] + (str(power).translate(_SUPERSCRIPTS) if power > 1 else "")
        for j, power in Counter(term).items()
    )


def objective_name(document: Document) -> str:
    return tr("Dual value") if document.model is Model.SVM else tr("Loss")


def loss_formula(document: Document) -> str:
    """The objective, as books differ on it."""
    errors = tr("(Σ(f − y)² + ridge·‖w‖²)") if document.regression.ridge else "Σ(f − y)²"
    return {
        Model.PERCEPTRON: tr("L = −Σ y·f(x), over the mistakes"),
        Model.REGRESSION: f"L = {errors} / 2n",
        Model.SVM: "D = Σα − ½‖w‖²",
    }[document.model]
