"""The bar that steps, plays and seeks."""

import math
from time import perf_counter

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from playground.core.outcome import Status
from playground.core.player import Progress
from playground.core.run import END
from playground.explain.status import headline
from playground.i18n import tr
from playground.pictures.view_state import ViewState
from playground.window.controls import Caption, Slider, action, button, row
from playground.window.icons import icon
from playground.window.panels.step_number import StepNumber
from playground.window.preferences import Preferences
from playground.window.session import Session

SPEEDS = (1.0, 2.0, 4.0, 8.0, 15.0, 30.0, 100.0, 1000.0, None)
PATIENCE = 0.25  # Seconds of waiting for a frame before the bar says so


class Transport(QWidget):
    def __init__(self, session: Session, preferences: Preferences) -> None:
        super().__init__()
        self.session, self.preferences, self.player = session, preferences, session.player
        theme, player = session.view_state.theme, session.player
        self.start = action(self, tr("Start"), lambda: player.jump(0), "Home")
        self.back = action(self, tr("Step back"), lambda: player.move(-1), "Left")
        self.play = action(self, tr("Play or pause"), self._play_or_pause, "Space")
        self.step = action(self, tr("Step forward"), lambda: player.move(1), "Right")
        self.end = action(self, tr("End"), lambda: player.jump(END), "End")
        self.solve = action(self, tr("Solve"), player.solve, "S", tip=tr("Jump to the answer."))
        self.slower = action(self, tr("Slower"), lambda: self._change_speed(-1), "Down")
        self.faster = action(self, tr("Faster"), lambda: self._change_speed(1), "Up")
        self.play.setAutoRepeat(False)
        self.buttons = {
            name: button(getattr(self, name), theme, name)
            for name in ("start", "back", "play", "step", "end")
        }
        self.buttons["solve"] = button(self.solve, theme)
        self.buttons["solve"].setProperty("role", "framed")
        for name in ("back", "step"):
            self.buttons[name].setAutoRepeat(True)
        self._pictures = {False: icon("play", theme.accent), True: icon("pause", theme.accent)}
        self._pausable: bool | None = None

        self.slider = Slider(tr("Step"), tr("Drag to any step of the run."))
        self.slider.slid.connect(player.jump)
        self.speed = Slider(
            tr("Speed"),
            tr("How fast Play goes. It speeds up as the change slows."),
            len(SPEEDS) - 1,
        )
        self.speed.setFixedWidth(theme.pixels(70))
        self.speed.slid.connect(self._set_speed)
        self.position, self.pace = StepNumber(theme.ink), Caption(theme.muted)
        self.position.typed.connect(player.jump)
        self.go_to = action(self, tr("Go to step"), self.position.ask, "Ctrl+G")
        self.status = Caption(theme.muted)
        self.position.setFixedWidth(theme.pixels(165))
        self.pace.setFixedWidth(theme.pixels(62))
        right = row(self.slider, self.position, self.speed, self.pace, self.status, gap=10)
        right.setStretchFactor(self.slider, 4)
        right.setStretchFactor(self.status, 5)
        self._commands = row(*self.buttons.values(), gap=1)
        self.setLayout(row(self._commands, right, margin=5, gap=10))

        self._waiting_since = math.inf
        self._headline = ""
        session.trainer.progressed.connect(self._show_progress)
        self._show_speed()

    def add_button(self, command: QAction) -> None:
        self._commands.addWidget(button(command, self.session.view_state.theme))

    def draw(self, view_state: ViewState) -> None:
        frame = None if view_state.view.practice else view_state.preview or view_state.frame
        self._headline = headline(frame) if frame else ""
        for command in (self.start, self.back, self.play, self.step, self.end, self.solve):
            command.setEnabled(view_state.obstacle is None and not view_state.view.practice)
        for seeker in (self.slider, self.position, self.go_to):
            seeker.setEnabled(view_state.obstacle is None and not self.session.answer_hidden)
        self._show_progress(self.player.progress)

    def _show_progress(self, progress: Progress) -> None:
        view_state, now = self.session.view_state, perf_counter()
        frame, theme = view_state.frame, view_state.theme
        self._waiting_since = min(self._waiting_since, now) if progress.waiting else math.inf
        slow = now - self._waiting_since > PATIENCE
        pausable = progress.playing or slow
        if pausable != self._pausable:
            self._pausable = pausable
            self.play.setIcon(self._pictures[pausable])

        if view_state.preview:  # The canvas shows another run than the one that the slider moves.
            frame = view_state.preview
            self.position.show_text(tr("a preview"))
        elif frame is None or frame.shortcut:
            self.position.show_text(tr("the exact answer") if frame else "")
            self.slider.setMaximum(max(progress.length, 1))
            self.slider.show_value(self.slider.maximum() if frame else 0)
        else:
            length = max(progress.length, frame.step)
            total = f"{length:,}" + ("" if progress.ending else "…")
            if self.session.answer_hidden and not frame.status:
                length, total = 2 * frame.step + 1, "?"
            self.position.show_text(
                tr("step {step} of {total}", step=f"{frame.step:,}", total=total)
            )
            self.slider.setMaximum(length)
            self.slider.show_value(frame.step)

        self._show_pace()
        status = frame.status if frame else None
        if slow:
            steps = f"{progress.length:,}"
            text = tr("Working: {steps} steps so far", steps=steps)
            self.status.show_text(text if progress.length > 1 else tr("Working…"), theme.accent)
        else:
            ended = theme.best if status is Status.CONVERGED else theme.wrong
            self.status.show_text(self._headline, ended if status else theme.muted)

    def _play_or_pause(self) -> None:
        if self._pausable:
            self.player.pause()
        else:
            self.player.play()

    def _change_speed(self, by: int) -> None:
        self._set_speed(min(max(self.speed.value() + by, 0), len(SPEEDS) - 1))

    def _set_speed(self, position: int) -> None:
        self.preferences.set(speed=SPEEDS[position])
        self._show_speed()

    def _show_speed(self) -> None:
        speed = self.preferences.now.speed if self.preferences.now.speed in SPEEDS else 2.0
        self.session.trainer.set_speed(speed or math.inf)
        self.speed.show_value(SPEEDS.index(speed))
        self._show_pace()

    def _show_pace(self) -> None:
        speed = self.player.speed * self.player.stride
        limited = speed < math.inf
        self.pace.show_text(tr("{steps}/s", steps=f"{speed:,.0f}") if limited else tr("flat out"))
