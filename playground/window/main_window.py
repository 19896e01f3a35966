"""The main window only puts the parts together."""

from dataclasses import replace

from PySide6.QtCore import QEvent, QMimeData, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragMoveEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QMainWindow

from playground.files.examples import first_scene
from playground.i18n import tr
from playground.pictures.theme import DARK, LIGHT, Theme
from playground.plots.guard import guarded
from playground.window.filing import Filing
from playground.window.history import Origin, Unsaved
from playground.window.language import apply_language
from playground.window.menus import Menus
from playground.window.own_learner import OwnLearnerFile
from playground.window.practice.controller import Practice
from playground.window.preferences import TEXT_SCALES, Appearance, Preferences
from playground.window.projector import Projector
from playground.window.session import Session
from playground.window.style import apply_theme, style_sheet
from playground.window.workspace import Workspace

FIRST_SIZE = QSize(1440, 860)
FRAME = QSize(20, 60)


class MainWindow(QMainWindow):
    work_changed = Signal()  # `unsaved_work` may have changed.
    closed = Signal()

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        apply_language(preferences.now.language)
        self.preferences, self.session = preferences, Session(self)
        self.projector = Projector(self)
        self.filing = Filing(self, self.session, preferences)
        self.own_learner = OwnLearnerFile(self.filing)
        self.session.open(first_scene(), Origin(first=True, built_in=True))
        self.presentation = self.filing.presentation
        self.practice = Practice(self.filing)
        self.session.recorded.connect(self.work_changed)
        self.presentation.changed.connect(self.work_changed)
        self.work_changed.connect(self._show_title)
        self._built_for: object = None
        self._build()
        # Queued, because the action that asks for it is among what gets rebuilt.
        queued = Qt.ConnectionType.QueuedConnection
        preferences.changed.connect(self._build, queued)
        self.projector.changed.connect(self._project, queued)
        preferences.was_reset.connect(self._start_afresh, queued)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._build, queued)
        if not self.restoreGeometry(preferences.now.geometry):
            self._take_first_size()

    def unsaved_work(self) -> list[Unsaved]:
        """The user's own scene, even while a slide is showing, and an edited lesson."""
        return self.presentation.unsaved_work()

    def recover(self, work: Unsaved) -> bool:
        """Open it as unsaved, unless the user calls that off."""
        return self.filing.recover(work)

    def _take_first_size(self) -> None:
        """The title bar and the borders need room too, so a small screen is filled."""
        room = self.screen().availableSize() - FRAME
        self.resize(FIRST_SIZE.boundedTo(room))
        if self.size() != FIRST_SIZE:
            self.setWindowState(Qt.WindowState.WindowMaximized)

    def _theme(self) -> Theme:
        choices = self.preferences.now
        dark = choices.appearance is Appearance.DARK
        if choices.appearance is Appearance.SYSTEM:
            dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        chosen = choices.projector_scale if self.projector.on else choices.text_scale
        scale = min(max(chosen, TEXT_SCALES[0]), TEXT_SCALES[-1])
        scale *= self.projector.scale if self.projector.on else 1
        return replace(DARK if dark else LIGHT, scale=scale)

    def _build(self) -> None:
        """Widgets take their colours, sizes and words once. For others, all are made anew."""
        theme, language = self._theme(), self.preferences.now.language
        if (theme, language, self.projector.on) == self._built_for:
            return
        self._built_for = theme, language, self.projector.on
        self.session.commit()
        if old := self.takeCentralWidget():
            self.session.changed.disconnect(self.workspace.draw)
            old.hide()
            old.deleteLater()
        apply_language(language)
        apply_theme(theme)
        self.setStyleSheet(style_sheet(theme))
        self.session.set_theme(theme)
        self.workspace: Workspace = Workspace(
            self.filing.lessons, self.practice, projecting=self.projector.on
        )
        self.workspace.board.left.connect(lambda: self.projector.switch(False))
        self.menus = Menus(self.workspace, self.filing, self.projector, self.own_learner)
        self.setMenuBar(self.menus)
        self.menus.setVisible(not self.projector.on)
        self.setCentralWidget(self.workspace)
        self._show_title()

    def _project(self) -> None:
        if self.projector.on:
            self.preferences.set(geometry=self.saveGeometry().data())
            self.presentation.stop_writing()
        self._build()
        self.projector.follow()
        if self.projector.on:
            self.session.told.emit(tr("Press Esc to leave the projector view, or F1 for the keys."))

    def _start_afresh(self) -> None:
        self._built_for = None
        self._build()

    def _show_title(self) -> None:
        name = self.presentation.name if self.presentation.on_slide else self.filing.name
        name = name.replace("[*]", "[*][*]")
        self.setWindowTitle(tr("{name}[*] – Hyperplane Playground", name=name))
        self.setWindowModified(bool(self.unsaved_work()))

    @guarded()
    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.work_changed.emit()  # Another program may have deleted the file meanwhile.
        super().changeEvent(event)

    @guarded()
    def dragEnterEvent(self, event: QDragMoveEvent) -> None:
        self.dragMoveEvent(event)

    @guarded()
    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        _accept_as_copy(event)

    @guarded()
    def dropEvent(self, event: QDropEvent) -> None:
        """The dialog waits until the drop is over, or it would hold up the program dragged from."""
        if _accept_as_copy(event):
            content = QMimeData()
            content.setUrls(event.mimeData().urls())
            content.setText(event.mimeData().text())
            QTimer.singleShot(0, self, lambda: self.filing.receive(content))

    @guarded()
    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.filing.may_close():
            event.ignore()
            return
        self.session.player.pause()
        if not self.projector.on:
            self.preferences.set(geometry=self.saveGeometry().data())
        self.closed.emit()


def _accept_as_copy(event: QDropEvent) -> bool:
    """Accepting a move would have the other program delete what was dragged."""
    content, copy = event.mimeData(), Qt.DropAction.CopyAction
    wanted = event.source() is None and (content.hasUrls() or content.hasText())
    event.setDropAction(copy)
    event.setAccepted(wanted and bool(event.possibleActions() & copy))
    return event.isAccepted()
