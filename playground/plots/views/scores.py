"""The scores as tables. A click on a cell of the confusion matrix lights its points."""

from collections.abc import Iterable
from html import escape

from PySide6.QtCore import QUrl
from PySide6.QtWidgets import QFrame, QTextBrowser, QWidget

from playground.core.scores import ClassScores, FitScores
from playground.explain.names import averages, confusion_table
from playground.explain.numbers import UNKNOWN, number, percent
from playground.i18n import tr, translated
from playground.pictures.diagram import nothing_yet
from playground.pictures.tabs import ScoresTab
from playground.pictures.theme import TEXT_PIXELS, Theme
from playground.pictures.view_state import ViewState
from playground.plots.views.panel import LinkedView


class ScoresView(LinkedView):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.browser = QTextBrowser(self, openLinks=False)
        self.browser.setFrameShape(QFrame.Shape.NoFrame)
        self.browser.setAccessibleName(translated(ScoresTab.title))
        self.browser.anchorClicked.connect(self._choose)
        self.cells.addWidget(self.browser)
        self._html = ""

    def refresh(self, view_state: ViewState) -> None:
        theme = view_state.theme
        style = f"color:{theme.ink}; font-size:{theme.pixels(TEXT_PIXELS)}px"
        html = f'<body bgcolor="{theme.paper}" style="{style}">{_report(view_state)}</body>'
        if html != self._html:
            self._html, bar = html, self.browser.verticalScrollBar()
            position = bar.value()
            self.browser.setHtml(html)
            bar.setValue(position)

    def _choose(self, link: QUrl) -> None:
        if self.view_state and (frame := self.view_state.frame) and frame.document.classifies:
            test, true, predicted = map(int, link.toString().split("-"))
            data = frame.document.data
            rows = (data.held_out == test) & (data.labels == true) & (frame.predicted == predicted)
            self.chosen.emit(data.ids[rows])


def _report(view_state: ViewState) -> str:
    frame, theme = view_state.frame, view_state.theme
    sets = [(test, frame.scores(test=test)) for test in (True, False)] if frame else []
    fits = [(_name(test), scores) for test, scores in sets if isinstance(scores, FitScores)]
    if fits:
        return _fit_table(fits[::-1], theme)
    classes = frame.document.data.classes if frame else ()
    parts = [
        _class_tables(s, classes, test, theme) for test, s in sets if isinstance(s, ClassScores)
    ]
    return "<br>".join(parts) or escape(nothing_yet())


def _name(test: bool) -> str:
    return tr("Test") if test else tr("Training")


def _table(header: Iterable[str], rows: Iterable[tuple[str, Iterable[str]]], theme: Theme) -> str:
    """The header and the rows' names are plain text; the cells are <td> elements."""
    head = "".join(
        f'<td align="right" style="color:{theme.muted}">{escape(h)}</td>' for h in header
    )
    body = "".join(f"<tr><td>{escape(name)}</td>{''.join(cells)}</tr>" for name, cells in rows)
    head = head.replace('"right"', '"left"', 1)
    return f'<table width="99%" cellspacing="1" cellpadding="2"><tr>{head}</tr>{body}</table>'


def _cell(text: str, attributes: str = "") -> str:
    return f'<td align="right" {attributes}>{text}</td>'


def _fit_table(fits: list[tuple[str, FitScores]], theme: Theme) -> str:
    rows = [
        (tr("Points"), [f"{s.total:,}" for _, s in fits]),
        ("MSE", [number(s.mse) for _, s in fits]),
        ("RMSE", [number(s.rmse) for _, s in fits]),
        ("R²", [UNKNOWN if s.r2 is None else number(s.r2) for _, s in fits]),
    ]
    header = ["", *(name for name, _ in fits)]
    return _table(header, ((name, map(_cell, cells)) for name, cells in rows), theme)


def _class_tables(scores: ClassScores, classes: tuple[str, ...], test: bool, theme: Theme) -> str:
    columns, counts = confusion_table(scores, classes)

    def count(true: int, predicted: int) -> str:
        n = int(counts[true, predicted])
        if not n:
            return _cell("0", f'style="color:{theme.muted}"')
        colour = theme.tinted(theme.best if true == predicted else theme.wrong, 0.22)
        plain = f"color:{theme.ink}; text-decoration:none"
        link = f'<a href="{int(test)}-{true}-{predicted}" style="{plain}">{n:,}</a>'
        return _cell(f"&nbsp;{link}", f'style="background-color:{colour}"')

    def measures(k: int) -> list[str]:
        shares = (scores.precision[k], scores.recall[k], scores.f1[k])
        return [*(_cell(f"{share:.2f}") for share in shares), _cell(f"{scores.support[k]:,}")]

    accuracy = tr(
        "accuracy {share} ({right} of {total})",
        share=percent(scores.accuracy),
        right=f"{scores.total - scores.mistakes:,}",
        total=f"{scores.total:,}",
    )
    labels = range(len(classes))
    matrix = ((classes[k], (count(k, j) for j in range(len(columns)))) for k in labels)
    means = [
        (name, [*(_cell(f"{mean:.2f}") for mean in values), _cell(f"{scores.total:,}")])
        for name, values in averages(scores)
    ]
    header = ("", tr("precision"), tr("recall"), "F1", tr("support"))
    return (
        f"<p><b>{escape(_name(test))}</b>&nbsp; {escape(accuracy)}</p>"
        + _table((tr("true ↓  predicted →"), *columns), matrix, theme)
        + _table(header, [*((classes[k], measures(k)) for k in labels), *means], theme)
    )
