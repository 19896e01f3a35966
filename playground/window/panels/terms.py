"""The terms φ(x) that the model is given, as switches."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QGridLayout, QPushButton, QWidget

from playground.core.basis import term_count, term_name, terms
from playground.core.document import Document
from playground.core.feature_map import FeatureMap
from playground.core.kernels import KernelKind
from playground.core.run import Run
from playground.core.scene import MAX_PINS, Pin
from playground.explain.numbers import number
from playground.i18n import tr
from playground.pictures.view_state import ViewState
from playground.window.controls import column, described, reveal
from playground.window.session import Session

MOST_SWITCHES, ACROSS = 27, 3
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


class TermsPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.grid = session, QGridLayout()
        self.grid.setContentsMargins(0, 0, 0, 0)
        self.grid.setSpacing(session.view_state.theme.pixels(2))
        self.switches: list[QCheckBox] = []  # Made when they are first needed
        title = tr("Write out the kernel")
        tip = tr("Pin this answer, and train a linear model on the kernel's own terms. They agree.")
        self.write_out = described(QPushButton(title), title, tip)
        self.write_out.clicked.connect(self._write_out)
        switches = QWidget()
        switches.setLayout(self.grid)
        self.setLayout(column(switches, self.write_out, gap=4))
        self._shown: object = None

    def draw(self, view_state: ViewState, unfolded: bool) -> None:
        """Terms that are in use are never folded away."""
        document = view_state.document
        factors = _factors(document) if unfolded or document.feature_map else []
        can_write_out = unfolded and view_state.frame is not None and _can_write_out(document)
        shown = factors, document.feature_names, can_write_out
        if shown == self._shown:
            return
        self._shown = shown
        reveal(self, bool(factors) or can_write_out)
        reveal(self.write_out, can_write_out)
        for k in range(len(self.switches), len(factors)):
            self.switches.append(QCheckBox())
            self.switches[k].clicked.connect(partial(self._switch, k))
            self.grid.addWidget(self.switches[k], *divmod(k, ACROSS))
        for k, switch in enumerate(self.switches):
            reveal(switch, k < len(factors))
        if factors:
            self._label(document, factors)

    def _label(self, document: Document, factors: list[float]) -> None:
        names, used = document.feature_names, sum(map(bool, factors))
        short = tuple(f"x{j + 1}".translate(SUBSCRIPTS) for j in range(len(names)))
        every = terms(len(names), _degree(document))
        for switch, term, factor in zip(self.switches, every, factors, strict=False):
            text = term_name(term, short if len(short) > 1 else ("x",)).replace("·", "")
            full = ("" if factor in (0, 1) else f"{number(factor)}·") + term_name(term, names)
            described(switch, text, tr("Give the model the term {term}.", term=full))
            switch.setText(text)
            switch.setChecked(bool(factor))
            switch.setEnabled(used > 1 or not factor)  # A model needs one term at least.

    def _switch(self, k: int, _: bool = False) -> None:
        document = self.session.document
        factors, d = _factors(document), len(document.features)
        factors[k] = 0.0 if factors[k] else 1.0
        degree = FeatureMap.of(d, _degree(document), tuple(factors)).degree
        degree = document.expansion if document.expansion > 2 else degree
        kept = tuple(factors[: term_count(d, degree)])
        changed = document.prepared(expand=degree, terms=None if set(kept) == {1} else kept)
        self.session.edit(changed, tr("Terms"))

    def _write_out(self) -> None:
        document, pins = self.session.document, self.session.view.pins
        pins = (*pins, Pin(document, 1, solved=True))[:MAX_PINS]
        written = document.written_out(
            document.settings.make_kernel(Run(document).calibration.gamma)
        )
        self.session.edit(written, tr("Write out the kernel"), pins=pins)
        self.session.player.solve()


def _degree(document: Document) -> int:
    """The squares and products are always on offer."""
    return max(document.expansion, 2)


def _factors(document: Document) -> list[float]:
    """For each term on offer, 0 if it is off. Empty if there is no choice, or too wide a one."""
    d, degree = len(document.features), _degree(document)
    if document.settings.term_degree > 1 or not 0 < term_count(d, degree) <= MOST_SWITCHES:
        return []
    phi = document.feature_map or FeatureMap.of(d, 1, None)
    used = dict(zip(phi.terms, phi.factors, strict=True))
    return [used.get(term, 0.0) for term in terms(d, degree)]


def _can_write_out(document: Document) -> bool:
    """It takes a model with one answer, and a kernel of the plain features."""
    settings = document.settings
    if settings.kernel_kind is not KernelKind.POLY or settings.exact is None:
        return False
    few = 0 < term_count(len(document.features), settings.make_kernel(1).degree) <= MOST_SWITCHES
    return few and document.feature_map is None and not document.standardizes
