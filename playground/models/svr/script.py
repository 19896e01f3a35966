"""The code that gets the same support vector regression from scikit-learn."""

from playground.core.frame import Frame
from playground.core.kernels import KernelKind
from playground.explain.code import Code, fit_lines, scikit_imports, unscaling_lines
from playground.i18n import tr
from playground.models.svm.script import kernel_arguments
from playground.models.svr.settings import SvrSettings


def svr_code(frame: Frame) -> Code:
    settings, kernel = frame.document.settings, frame.moment.learner.kernel
    assert isinstance(settings, SvrSettings)
    standardize = frame.document.standardizes
    numbers = f"C={settings.C}, epsilon={settings.epsilon}{kernel_arguments(kernel)}"
    lines = [f"svr = SVR(kernel={kernel.kind.value!r}, {numbers}, tol=1e-6)"]
    lines += fit_lines(["StandardScaler()"] * standardize + ["svr"])
    lines.append("b = svr.intercept_[0]")
    if kernel.kind is KernelKind.LINEAR:
        lines += [
            "w = svr.coef_[0]",
            *(unscaling_lines() if standardize else []),
            'print("w =", w)',
        ]
    lines += ['print("b =", b)', f"print({tr('Support vectors:')!r}, len(svr.support_))"]
    return Code(scikit_imports("svm import SVR", lines), "\n".join(lines))
