"""The question that is open, the boxes for its answer, and what there is to say about it."""

import re
import unicodedata
from html import escape

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QLabel, QLineEdit, QPushButton, QWidget

from playground.explain.blocks import Block, Fold, Heading, Remark, Sentence
from playground.explain.html import as_html
from playground.explain.working import symbols
from playground.i18n import tr, translated
from playground.pictures.point_marks import MOST_NUMBERED
from playground.plots.drawing.plot import Pointer
from playground.plots.guard import guarded
from playground.practice.answers import Typed
from playground.practice.exercise import MOST_FEATURES, AnyExercise, exercise_kind, exercises_of
from playground.practice.questions import (
    NumberQuestion,
    Outcome,
    PointQuestion,
    Points,
    Question,
    plain_name,
)
from playground.practice.round import Round
from playground.practice.sheets import point_rows, point_tables, units
from playground.window.controls import Picker, close_button, column, described, reveal, row
from playground.window.panels.rich_text import Page
from playground.window.practice.controller import Practice

ACROSS = 56  # The characters that a table of points has room for
BOXES_ACROSS = 3


class PracticePanel(QWidget):
    def __init__(self, practice: Practice) -> None:
        super().__init__()
        self.practice, self.session = practice, practice.session
        self.theme = theme = self.session.view_state.theme
        self.kinds = Picker(tr("Exercise"), tr("What to practise on these points."))
        self.kinds.picked.connect(practice.choose)
        self.leave = close_button(tr("Stop practising"), theme)
        self.leave.clicked.connect(lambda: practice.switch(False))
        self.problem, self.working = Page(theme, tr("The problem")), Page(theme, tr("The working"))
        self.problem.document().documentLayout().documentSizeChanged.connect(self._fit_problem)
        self.prompt, self.verdict = _paragraph(), _paragraph()
        self.prompt.setStyleSheet("font-weight: bold")

        self.names = [QLabel(textFormat=Qt.TextFormat.RichText) for _ in range(MOST_FEATURES + 1)]
        self.boxes = [QLineEdit(maxLength=100) for _ in self.names]
        grid = QGridLayout()
        grid.setSpacing(theme.pixels(5))
        for k, (name, box) in enumerate(zip(self.names, self.boxes, strict=True)):
            down, across = divmod(k, BOXES_ACROSS)
            grid.addWidget(name, down, 2 * across)
            grid.addWidget(box, down, 2 * across + 1)
        boxes = row()
        boxes.addLayout(grid)
        self.boxes[0].textChanged.connect(self._show_chosen)

        self.check = _button(tr("Check"), tr("Mark your answer."))
        self.hint = _button(tr("Hint"), tr("First a hint, and then the answer."))
        self.next = _button(tr("Next step"), tr("Go on to the next step."))
        self.another = _button(tr("Another"), tr("A fresh problem, in small whole numbers."))
        self.check.clicked.connect(self._check)
        self.hint.clicked.connect(practice.help)
        self.next.clicked.connect(practice.next_step)
        self.another.clicked.connect(practice.another)
        gap = theme.pixels(8)
        buttons = row(self.check, self.hint, self.next, None, self.another, gap=gap)
        answering = column(self.prompt, boxes, buttons, self.verdict, margin=gap, gap=gap)
        heading = row(self.kinds, self.leave, margin=theme.pixels(4), gap=gap)
        layout = column(heading, self.problem, answering, self.working)
        layout.setStretchFactor(self.problem, 100)
        layout.setStretchFactor(self.working, 1)
        self.setLayout(layout)
        self.working.setMinimumHeight(theme.pixels(44))

        self._question: Question | None = None
        practice.reword()
        practice.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        now, document = self.practice.round, self.session.document
        question = now.question if now else None
        if not self.practice.on:
            return
        had_keyboard = self.has_keyboard  # Otherwise a slide or a setting keeps its keys.
        kinds = [(kind, translated(kind.title)) for kind in exercises_of(document)]
        self.kinds.offer(kinds, exercise_kind(document))
        self.kinds.setEnabled(bool(kinds))
        self.another.setEnabled(document.model.built_in.practice is not None)
        for button in (self.check, self.hint):
            reveal(button, question is not None)
        reveal(self.next, now is not None and question is None and not now.finished)
        self.hint.setText(tr("Show the answer") if now and now.hinted else tr("Hint"))
        # In a projector's large type, the worked step needs the problem's room.
        reveal(self.problem, now is not None and (question is not None or self.theme.scale <= 1))
        self.problem.show_html(self._problem(now) if now else "")
        self.working.show_blocks(_working(now) if now else [])
        self.prompt.setText(_prompt(now) if now else self.practice.excuse or tr("Working…"))
        verdict = now.verdict if now else None
        self._say(verdict.text if verdict else "", verdict.outcome if verdict else None)
        if question is not self._question or question is None:
            self._ask(question)
            if had_keyboard:
                self.take_keyboard()

    @property
    def has_keyboard(self) -> bool:
        focus = self.window().focusWidget()
        return focus is not None and self.isAncestorOf(focus)

    def take_keyboard(self) -> None:
        waiting = (self.boxes[0], self.next, self.another, self.leave)
        next(w for w in waiting if not w.isHidden() and w.isEnabled()).setFocus()

    def click(self, pointer: Pointer) -> None:
        """On the canvas. It answers a question about one point, and marks one of several."""
        question, point = self._question, pointer.point
        if point is None or not isinstance(question, PointQuestion):
            return
        self.take_keyboard()
        chosen = self._chosen() ^ {point} if question.many else {point}
        self.boxes[0].setText(", ".join(map(str, sorted(chosen))))
        if not question.many:
            self._check()

    @guarded()
    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter goes to the next empty box, and checks the answer once there is none."""
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter) or self._question is None:
            super().keyPressEvent(event)
        elif empty := [box for box in self.boxes if not box.isHidden() and not box.text()]:
            empty[0].setFocus()
        else:
            self._check()

    def _ask(self, question: Question | None) -> None:
        self._question = question
        if isinstance(question, NumberQuestion):
            names = [(f"{symbols(name)} =", plain_name(name)) for name in question.names]
        else:
            names = [(escape(question.heading), question.heading)] if question else []
        pointing = isinstance(question, PointQuestion)
        self.boxes[0].setPlaceholderText(tr("Click, or type numbers") if pointing else "")
        for k, (name, box) in enumerate(zip(self.names, self.boxes, strict=True)):
            box.clear()
            for widget in (name, box):
                reveal(widget, k < len(names))
            if k < len(names):
                name.setText(names[k][0])
                box.setAccessibleName(names[k][1])

    def _check(self) -> None:
        question = self._question
        try:
            if isinstance(question, NumberQuestion):
                texts = [box.text() for box in self.boxes[: len(question.names)]]
                self.practice.answer(question.mark([Typed.of(text) for text in texts]))
            elif question:
                self.practice.answer(question.mark(self._named(question)))
        except ValueError as error:
            self._say(str(error), None)
        if question is self._question and self.boxes[0].hasFocus():
            self.boxes[0].selectAll()

    def _chosen(self) -> Points:
        text = unicodedata.normalize("NFKC", self.boxes[0].text())
        return frozenset(map(int, re.findall(r"\d{1,9}", text)))

    def _named(self, question: PointQuestion) -> Points:
        """Raises ValueError, with a message for the user."""
        assert self.practice.round is not None
        chosen, known = self._chosen(), self.practice.round.exercise.problem.ids.tolist()
        if not chosen or (len(chosen) > 1 and not question.many):
            raise ValueError(tr("Click a point, or type its number."))
        if not chosen <= set(known):
            raise ValueError(tr("That point is not among those in training."))
        return chosen

    def _show_chosen(self) -> None:
        many = isinstance(self._question, PointQuestion) and self._question.many
        if many or len(self.session.view_state.selected):
            ids = self.session.document.data.ids
            self.session.select(ids[np.isin(ids, list(self._chosen()))] if many else [])

    def _say(self, text: str, outcome: Outcome | None) -> None:
        theme = self.theme
        colours = {Outcome.RIGHT: theme.best, Outcome.WRONG: theme.wrong, None: theme.ink}
        self.verdict.setStyleSheet(f"color: {colours.get(outcome, theme.ink)}")
        self.verdict.setText(text)
        reveal(self.verdict, bool(text))

    def _problem(self, now: Round) -> str:
        def written(blocks: list[Block]) -> str:
            return as_html(blocks, str, self.theme.pixels(2), self.theme.working)

        step = now.exercise
        table = _points_html(step, self.theme.muted, self.theme.pixels(5))
        blocks: list[Block] = [*units(step), *step.reminder(), *step.givens()]
        if len(pair := step.chosen()) > 1:
            blocks.append(Sentence(tr("The pair is i = {i}, j = {j}.", i=pair[0][1], j=pair[1][1])))
        elif pair:
            blocks.append(Sentence(tr("This step uses point {point}.", point=pair[0][1])))
        if found := now.solutions():
            blocks += [Remark(tr("The answers so far:")), *found]
        return table + written(blocks)

    def _fit_problem(self) -> None:
        """It is as tall as its text, so that the question follows at once."""
        self.problem.setMaximumHeight(round(self.problem.document().size().height()) + 2)


def _paragraph() -> QLabel:
    return QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=True)


def _button(name: str, tip: str) -> QPushButton:
    return described(QPushButton(name, autoDefault=True), name, tip)


def _prompt(now: Round) -> str:
    if now.question:
        return now.question.prompt
    if not now.finished:
        return tr("Step {step} is done.", step=now.exercise.frame.step)
    return tr("Your score: {right} of {asked} at the first try.", right=now.right, asked=now.asked)


def _working(now: Round) -> list[Block]:
    step = now.exercise
    if now.question is None:
        return [Heading(tr("The worked step")), *step.working()]
    hint = [Sentence(now.question.hint)] * now.hinted
    return [*hint, Fold("rule", tr("The rule"), step.rule)]


def _points_html(step: AnyExercise, quiet: str, padding: int) -> str:
    """Of many points, only those that the step uses."""
    ids, (names, rows) = step.problem.ids.tolist(), point_rows(step)
    shown = range(len(ids)) if len(ids) <= MOST_NUMBERED else step.after.points
    rows = [[values[k] for k in shown] for values in rows]
    html = ""
    for table in point_tables([ids[k] for k in shown], names, rows, ACROSS):
        html += f'<table cellspacing="0" style="margin-bottom:{padding}px">'
        for place, cells in enumerate(table.rows):
            style = f"padding:0 {padding}px" + f"; color:{quiet}" * (place == 0)
            texts = (escape(str(cell)) for cell in cells)
            html += "<tr>" + "".join(f'<td align="right" style="{style}">{t}</td>' for t in texts)
            html += "</tr>"
        html += "</table>"
    return html
