"""The button that folds a part of the sidebar away."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QToolButton

from playground.pictures.theme import Theme
from playground.window.controls import described
from playground.window.icons import icon


class FoldButton(QToolButton):
    """It is checked while its part is unfolded."""

    def __init__(self, title: str, tip: str, theme: Theme) -> None:
        super().__init__()
        self.theme = theme
        described(self, title, tip)
        self.setText(title)
        self.setCheckable(True)
        self.setProperty("role", "fold")
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.toggled.connect(self._turn)
        self._turn()

    def _turn(self) -> None:
        self.setIcon(icon("unfolded" if self.isChecked() else "folded", self.theme.muted))
