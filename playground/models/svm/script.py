"""The code that gets the same SVM from scikit-learn."""

from playground.core.frame import Frame
from playground.core.kernels import Kernel, KernelKind
from playground.explain.code import Code, fit_lines, scikit_imports, unscaling_lines
from playground.i18n import tr
from playground.models.svm.settings import SvmSettings


def kernel_arguments(kernel: Kernel) -> str:
    return {
        KernelKind.LINEAR: "",
        KernelKind.POLY: f", gamma={kernel.gamma}, degree={kernel.degree}, coef0={kernel.coef0}",
        KernelKind.RBF: f", gamma={kernel.gamma}",
    }[kernel.kind]


def svm_code(frame: Frame) -> Code:
    settings, kernel = frame.document.settings, frame.moment.learner.kernel
    assert isinstance(settings, SvmSettings)
    standardize = frame.document.standardizes
    lines, C = [], settings.C
    if settings.hard_margin:
        lines.append("# " + tr("A C that no α reaches gives the hard margin."))
        alphas = (moment.alphas for moment in frame.moments)
        C = max(1e10, *(10 * float(alpha.max()) for alpha in alphas if alpha is not None))
    numbers = kernel_arguments(kernel)
    lines.append(f"svm = SVC(kernel={kernel.kind.value!r}, C={C}{numbers}, tol=1e-6)")
    lines += fit_lines(["StandardScaler()"] * standardize + ["svm"])

    # With more classes, scikit-learn takes the first of a pair as positive.
    sign = "-" if len(frame.moments) > 1 else ""
    if sign:
        lines.append("# " + tr("One row for each pair of classes, with the second as positive."))
    if kernel.kind is KernelKind.LINEAR:
        lines.append(f"w, b = {sign}svm.coef_, {sign}svm.intercept_")
        lines += [*(unscaling_lines() if standardize else []), 'print("w =", w)']
    else:
        lines.append(f"b = {sign}svm.intercept_")
    lines.append('print("b =", b)')
    lines.append(f"print({tr('Support vectors:')!r}, len(svm.support_))")
    return Code(scikit_imports("svm import SVC", lines), "\n".join(lines))
