"""The menu bar. Its actions belong to the workspace, and go when that is rebuilt."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu, QMenuBar, QMessageBox

from playground.files.examples import examples
from playground.i18n import LANGUAGES, tr
from playground.pictures.view_state import ViewState
from playground.plots.tips import plain_tip
from playground.window.controls import action, literal
from playground.window.desktops import ON_MAC, share_editing_keys
from playground.window.experiments.starting import ExperimentMenu
from playground.window.exporting import export_entries
from playground.window.filing import Filing
from playground.window.own_learner import OwnLearnerFile
from playground.window.preferences import TEXT_SCALES, Appearance
from playground.window.projector import Projector
from playground.window.shortcuts import show_shortcuts
from playground.window.teaching.menu import LessonMenu
from playground.window.tools import edits
from playground.window.tools.navigation import KEY_ZOOM
from playground.window.workspace import Workspace

Standard = QKeySequence.StandardKey


class Menus(QMenuBar):
    def __init__(
        self, workspace: Workspace, filing: Filing, projector: Projector, own: OwnLearnerFile
    ) -> None:
        super().__init__()
        self.workspace, self.filing, self.projector = workspace, filing, projector
        self.session, self.preferences = workspace.session, workspace.preferences
        self.make = partial(action, workspace)
        self.file = self._file_menu()
        self.edit = self._edit_menu()
        self.view = self._view_menu()
        self.run = self._run_menu(own)
        self.examples = self._examples_menu()
        self.lessons = LessonMenu(workspace, filing, self)
        self.addMenu(self.lessons)
        self.help = self._help_menu()
        if ON_MAC:
            share_editing_keys(self, self.edit)
        self.session.recorded.connect(self._show_history)
        self.session.changed.connect(self._show_selection)
        self._show_history()
        self._show_selection(self.session.view_state)

    def _menu(self, title: str, *entries: QAction | QMenu | None) -> QMenu:
        """None is a dividing line."""
        menu = QMenu(title, self, toolTipsVisible=False)
        for entry in entries:
            if entry is None:
                menu.addSeparator()
            else:
                menu.addAction(entry.menuAction() if isinstance(entry, QMenu) else entry)
        return menu

    def _top(self, title: str, *entries: QAction | QMenu | None) -> QMenu:
        menu = self._menu(title, *entries)
        self.addMenu(menu)
        return menu

    def _file_menu(self) -> QMenu:
        make, filing = self.make, self.filing
        self.recent = self._menu(tr("Open recent"))
        self.recent.aboutToShow.connect(self._list_recent)
        return self._top(
            tr("&File"),
            make(tr("New"), filing.new, Standard.New),
            make(tr("Open…"), filing.choose_and_open, Standard.Open),
            self.recent,
            make(tr("Predict new rows…"), filing.predict_table),
            None,
            make(tr("Save"), filing.save, Standard.Save),
            make(tr("Save as…"), filing.save_as, "Ctrl+Shift+S"),
            None,
            *export_entries(self.workspace, filing),
            None,
            make(tr("Quit"), filing.window.close, "Ctrl+Q"),
        )

    def _list_recent(self) -> None:
        self.recent.clear()
        for name in self.preferences.stored().recent:
            self.recent.addAction(literal(name), partial(self.filing.open, Path(name)))
        if self.recent.isEmpty():
            self.recent.addAction(tr("No files yet")).setEnabled(False)

    def _edit_menu(self) -> QMenu:
        make, session, toolbar = self.make, self.session, self.workspace.toolbar
        self.undo = make(tr("Undo"), session.undo, Standard.Undo)
        self.redo = make(tr("Redo"), session.redo, Standard.Redo, "Ctrl+Y", "Ctrl+Shift+Z")
        self.undo.setData(tr("Undo"))
        self.redo.setData(tr("Redo"))
        self.relabel = make(tr("Change class"), partial(edits.relabel_selected, session), "R")
        self.delete = make(
            tr("Delete"), partial(edits.delete_selected, session), "Del", "Backspace"
        )
        self.forget = make(tr("Forget the chosen steps"), partial(edits.forget_picks, session))
        self.classes = make(tr("Rename or recolour classes…"), self._edit_classes)
        self.tools = self._menu(tr("Tool"), *toolbar.tools.values())
        return self._top(
            tr("&Edit"),
            self.undo,
            self.redo,
            None,
            make(tr("Paste a table…"), self._paste, Standard.Paste),
            None,
            make(tr("Select all"), lambda: session.select(session.document.data.ids), "Ctrl+A"),
            make(tr("Select none"), self._escape, "Esc"),
            self.relabel,
            self.delete,
            make(tr("Clear"), partial(edits.clear_points, session), "Ctrl+Del", "Ctrl+Backspace"),
            None,
            self.classes,
            self.tools,
            toolbar.snap,
            self.forget,
        )

    def _edit_classes(self) -> None:
        from playground.window.class_editor import edit_classes  # Kept out of the start-up time

        edit_classes(self.filing.window, self.session)

    def _paste(self) -> None:
        if content := QApplication.clipboard().mimeData():
            self.filing.receive(content)

    def _escape(self) -> None:
        if not len(self.session.view_state.selected):
            self.projector.switch(False)
        self.session.select([])
        self.workspace.canvas.setFocus()

    def _show_history(self) -> None:
        done, undone = self.session.history.done, self.session.history.undone
        self.undo.setText(tr("Undo: {edit}", edit=done[-1].name) if done else tr("Undo"))
        self.redo.setText(tr("Redo: {edit}", edit=undone[-1].name) if undone else tr("Redo"))
        self.undo.setEnabled(bool(done))
        self.redo.setEnabled(bool(undone))

    def _show_selection(self, view_state: ViewState) -> None:
        self.relabel.setEnabled(len(view_state.selected) > 0 and view_state.document.classifies)
        self.classes.setEnabled(view_state.document.classifies)
        self.delete.setEnabled(len(view_state.selected) > 0)
        self.forget.setEnabled(bool(view_state.document.picks))

    def _view_menu(self) -> QMenu:
        make, preferences, toolbar = self.make, self.preferences, self.workspace.toolbar
        looks, languages, turn = QActionGroup(self), QActionGroup(self), self.workspace.turn_linked
        for look, name in (
            (Appearance.SYSTEM, tr("As the system")),
            (Appearance.LIGHT, tr("Light")),
            (Appearance.DARK, tr("Dark")),
        ):
            choose = partial(preferences.set, appearance=look)
            looks.addAction(make(name, choose, checked=look is preferences.now.appearance))
        for code, name in [(None, tr("As the system")), *LANGUAGES.items()]:
            speak = partial(preferences.set, language=code)
            languages.addAction(make(name, speak, checked=code == preferences.now.language))
        projecting = self.projector.on
        project = partial(self.projector.switch, not projecting)
        return self._top(
            tr("&View"),
            make(tr("Projector"), project, "F5", "Shift+F5", "F11", checked=projecting),
            None,
            make(tr("Zoom in"), partial(toolbar.canvas.axes.zoom_by, KEY_ZOOM), "+", "="),
            make(tr("Zoom out"), partial(toolbar.canvas.axes.zoom_by, 1 / KEY_ZOOM), "-"),
            toolbar.fit,
            None,
            make(tr("Next linked view"), partial(turn, 1), "T"),
            make(tr("Previous linked view"), partial(turn, -1), "Shift+T"),
            self.workspace.enlarge,
            None,
            make(tr("Animate steps"), self._switch_glide, checked=preferences.now.glide),
            self._menu(tr("Theme"), *looks.actions()),
            self._menu(tr("Language"), *languages.actions()),
            make(tr("Larger text"), partial(self._resize_text, 1), "Ctrl++", "Ctrl+="),
            make(tr("Smaller text"), partial(self._resize_text, -1), "Ctrl+-"),
            None,
            make(tr("Reset layout and preferences"), preferences.reset),
        )

    def _switch_glide(self) -> None:
        self.preferences.set(glide=not self.preferences.now.glide)

    def _resize_text(self, by: int) -> None:
        name = "projector_scale" if self.projector.on else "text_scale"
        now = getattr(self.preferences.now, name)
        nearest = min(range(len(TEXT_SCALES)), key=lambda k: abs(TEXT_SCALES[k] - now))
        self.preferences.set(**{name: TEXT_SCALES[min(max(nearest + by, 0), len(TEXT_SCALES) - 1)]})

    def _run_menu(self, own: OwnLearnerFile) -> QMenu:
        bar, models = self.workspace.transport, self.workspace.sidebar.model.choices
        return self._top(
            tr("&Train"),
            *models.values(),
            own.menu(self.workspace),
            None,
            *(bar.play, bar.step, bar.back, bar.start, bar.end, bar.go_to, bar.solve),
            None,
            *(bar.faster, bar.slower),
            None,
            self.workspace.practise,
            self.workspace.toolbar.pin,
            ExperimentMenu(self.session, self.workspace),
        )

    def _examples_menu(self) -> QMenu:
        groups: dict[str, QMenu] = {}
        for entry in examples():
            if entry.group not in groups:
                groups[entry.group] = QMenu(entry.group, self, toolTipsVisible=True)
            chosen = self.make(literal(entry.title), partial(self.filing.open_example, entry))
            chosen.setToolTip(plain_tip(entry.description))
            groups[entry.group].addAction(chosen)
        return self._top(tr("E&xamples"), *groups.values())

    def _help_menu(self) -> QMenu:
        return self._top(
            tr("&Help"),
            self.make(tr("Shortcuts"), self._shortcuts, "F1", "?"),
            self.make(tr("About"), self._about),
        )

    def _shortcuts(self) -> None:
        menus = self.run, self.tools, self.view, self.edit, self.file, self.lessons, self.help
        show_shortcuts(self.workspace, menus, self.session.view_state.theme)

    def _about(self) -> None:
        from importlib.metadata import version

        text = tr(
            "Hyperplane Playground {version}\n\nThe perceptron, regression and the SVM, step by "
            "step, with arithmetic that you can check by hand.",
            version=version("hyperplane-playground"),
        )
        QMessageBox.about(self.workspace, tr("About"), text)
