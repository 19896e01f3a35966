"""The step's number in the transport bar. A click turns it into a field, to type another."""

from PySide6.QtCore import QRegularExpression, Qt, Signal
from PySide6.QtGui import QMouseEvent, QRegularExpressionValidator
from PySide6.QtWidgets import QLineEdit

from playground.i18n import tr
from playground.plots.guard import guarded
from playground.plots.tips import plain_tip
from playground.window.controls import Caption, described


class StepNumber(Caption):
    typed = Signal(int)

    def __init__(self, colour: str) -> None:
        super().__init__(colour)
        self.setCursor(Qt.CursorShape.IBeamCursor)
        self.field = described(QLineEdit(self, placeholderText=tr("Go to step")), tr("Go to step"))
        self.field.setValidator(QRegularExpressionValidator(QRegularExpression("[0-9]{0,7}"), self))
        self.field.returnPressed.connect(self._entered)
        self.field.editingFinished.connect(self.field.hide)
        self.field.hide()
        self.setMinimumHeight(self.field.sizeHint().height())

    def show_text(self, text: str, colour: str | None = None) -> None:
        super().show_text(text, colour)
        self.setToolTip(plain_tip(tr("Click to type a step's number.")))

    def ask(self) -> None:
        self.field.setGeometry(self.rect())
        self.field.clear()
        self.field.setModified(True)
        self.field.show()
        self.field.setFocus()

    @guarded()
    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.ask()

    def _entered(self) -> None:
        if self.field.text():
            self.typed.emit(int(self.field.text()))
