"""The open lesson, and the place in it.

The canvas holds either a slide or the user's own work. The other waits, with its undo history.
While the lesson is being written, a slide's changed canvas is a draft, which is unsaved work until
it is stored in a slide or discarded.
"""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from playground.core.scene import Scene
from playground.files.lessons import Lesson, Slide, Text
from playground.files.staging import WHOLE_WINDOW, Staging
from playground.i18n import language, tr
from playground.window.history import Origin, Shelved, Stamp, Unsaved
from playground.window.session import Session
from playground.window.unsaved import is_unsaved, stamp_of, work_in

NO_LESSON = Lesson()


class Presentation(QObject):
    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.session = session
        self.lesson = NO_LESSON
        self.path: Path | None = None
        self.stamp: Stamp | None = None
        self.index = 0
        self.revealed = self.editing = False
        self.writing = False  # From the editor's opening until the lesson is given or closed
        self.own: Shelved | None = None  # The user's work, while a slide has the canvas
        self.deleted: list[tuple[int, Slide]] = []  # With where they were
        self._saved: Lesson | None = NO_LESSON
        self._showing: Scene | None = None
        # What was done to each slide's scene, by its identity. The scene is held to keep that.
        self._fiddled: dict[int, tuple[Scene, Shelved]] = {}
        self._drafts: dict[int, tuple[Scene, Scene]] = {}
        # The answers of questions that are switched off, in case they are switched on again
        self.answers_aside: dict[int, tuple[Scene, Text]] = {}
        session.recorded.connect(self._note_draft)

    @property
    def is_open(self) -> bool:
        return self.lesson is not NO_LESSON

    @property
    def on_slide(self) -> bool:
        return self.own is not None

    @property
    def slide(self) -> Slide | None:
        return self.lesson.slides[self.index] if self.lesson.slides else None

    @property
    def staging(self) -> Staging:
        """That of the slide, while it has the canvas."""
        return self.slide.staging if self.slide and self.on_slide else WHOLE_WINDOW

    @property
    def asking(self) -> bool:
        """Whether a question is on screen, and its answer is not."""
        asks = self.slide is not None and self.slide.reveal is not None
        return asks and self.on_slide and not (self.revealed or self.editing)

    @property
    def unsaved(self) -> bool:
        gone = self.path is not None and stamp_of(self.path) is None
        return self.lesson != self._saved or bool(self.drafts) or gone

    @property
    def origin(self) -> Origin:
        return Origin(self.path, self.name, stamp=self.stamp)

    @property
    def drafts(self) -> dict[int, Scene]:
        """By the index of their slides."""
        keys = enumerate(id(slide.scene) for slide in self.lesson.slides)
        return {index: self._drafts[key][1] for index, key in keys if key in self._drafts}

    def with_drafts(self) -> Lesson:
        lesson = self.lesson
        for index, draft in self.drafts.items():
            lesson = lesson.replaced(index, replace(lesson.slides[index], scene=draft))
        return lesson

    def drop_draft(self, index: int) -> None:
        self._drafts.pop(id(self.lesson.slides[index].scene), None)

    @property
    def name(self) -> str:
        return self.lesson.title.get(language()) or tr("Untitled lesson")

    def title_of(self, index: int) -> str:
        title = self.lesson.slides[index].title.get(language())
        return " ".join(title.split()) or tr("Untitled slide")

    def unsaved_work(self) -> list[Unsaved]:
        own = (self.own or self.session.shelved()).snapshot
        work = [Unsaved(own.scene, own.origin)] if is_unsaved(own) else []
        if self.unsaved:
            work.append(Unsaved(self.with_drafts(), self.origin))
        return work

    # Whole lessons

    def open(
        self,
        lesson: Lesson,
        path: Path | None = None,
        stamp: Stamp | None = None,
        *,
        unsaved: bool = False,
    ) -> None:
        self.lesson, self.path, self._saved = lesson, path, None if unsaved else lesson
        self.editing, self._showing = self.is_open and not lesson.slides, None
        self.stamp, self.writing = stamp, self.editing
        for remembered in (self._fiddled, self._drafts, self.answers_aside, self.deleted):
            remembered.clear()
        self.go(0)

    def close(self) -> None:
        self.open(NO_LESSON)

    def mark_saved(self, path: Path) -> None:
        self.path, self.stamp, self._saved = path, stamp_of(path), self.lesson
        self.changed.emit()

    def revise(self, lesson: Lesson, index: int) -> None:
        """Take an edited lesson. The canvas is left alone if it holds that slide already."""
        self.lesson = lesson
        if lesson.slides[index:] and lesson.slides[index].scene is self._showing:
            self.index = index
            self._announce()
        else:
            self.go(index)

    def set_editing(self, editing: bool) -> None:
        """A slide is edited in the state in which it asks."""
        self.editing = editing
        if self.revealed and self.on_slide:
            self._reveal(False)
        if editing and not self.writing:
            self.writing = True
            if self.on_slide and self.index in self.drafts:
                self.go(self.index)
            self._note_draft()
        self._announce()

    def stop_writing(self) -> None:
        """In front of a class, what is done on the canvas is only play."""
        self.writing = False
        self.set_editing(False)

    # Moving about

    def forward(self) -> None:
        if not self.on_slide:
            self.resume()
        elif self.asking:
            self._reveal(True)
        elif self.index + 1 < len(self.lesson.slides):
            self.go(self.index + 1)
        else:
            self.session.told.emit(tr("That was the last slide."))

    def back(self) -> None:
        if not self.on_slide:
            self.resume()
        elif self.revealed:
            self._reveal(False)
        elif self.index:
            self.go(self.index - 1, revealed=not self.editing)

    def go(self, index: int, *, revealed: bool = False) -> None:
        """Show a slide as it was written. Undo brings back what was last done to it.

        While the lesson is being written, the slide's draft is shown instead.
        """
        self.index = max(min(index, len(self.lesson.slides) - 1), 0)
        slide, session = self.slide, self.session
        if slide is None:
            self.step_out()
            return
        self._take_canvas(slide)
        self.revealed = revealed and slide.reveal is not None
        session.hide_answer(self.asking)
        scene = slide.revealed if self.revealed else slide.scene
        origin = Origin(title=self.title_of(self.index))
        draft = self.drafts.get(self.index) if self.writing else None
        if fiddled := self._fiddled.pop(id(slide.scene), None):
            session.take_back(fiddled[1])
            if draft is None or work_in(draft) != work_in(session.scene):
                session.swap(scene, origin, tr("Reset the slide"))
        else:
            session.open(scene, origin)
        if draft and work_in(draft) != work_in(session.scene):
            session.swap(draft, origin, tr("Edit the lesson"))
        self._announce()

    def step_out(self) -> None:
        """Back to the user's own work. The lesson stays open."""
        if own := self.own:
            self._put_slide_away(always=True)
            self.own = None
            self.session.hide_answer(False)
            self.session.take_back(own)
        self._announce()

    def resume(self) -> None:
        """Back to the slide, as it was left."""
        slide = self.slide
        if slide is None or self.on_slide:
            return
        if left := self._fiddled.pop(id(slide.scene), None):
            self._take_canvas(slide)
            self.session.take_back(left[1])
            self._announce()
        else:
            self.go(self.index)

    def overwritten(self, path: Path) -> None:
        """If that was the file of the work that is waiting, it no longer holds that work."""
        own = self.own
        if own and (held := own.snapshot.origin.path) and held.resolve() == path.resolve():
            self.own = replace(own, snapshot=replace(own.snapshot, kept=None))
            self.changed.emit()

    def _note_draft(self) -> None:
        """A draft opens at its slide's own step, so that the slide's question still fits."""
        written, now = self._showing, self.session.scene
        if not self.writing or written is None:
            return
        drafted = self._drafts.pop(id(written), None) is not None
        if differs := work_in(now) != work_in(written):
            solved = written.solved and now.document.exact is not None
            self._drafts[id(written)] = written, replace(now, step=written.step, solved=solved)
        if differs != drafted:
            self.changed.emit()

    def _take_canvas(self, slide: Slide) -> None:
        self.session.commit()
        if self.on_slide:
            self._put_slide_away(always=False)
        else:
            self.own = self.session.shelved()
        self._showing = slide.scene

    def _put_slide_away(self, *, always: bool) -> None:
        self.session.commit()
        scene, self._showing = self._showing, None
        if scene and (always or self.session.edited or id(scene) in self._drafts):
            self._fiddled[id(scene)] = scene, self.session.shelved()

    def _reveal(self, revealed: bool) -> None:
        """Only the step changes, so the answer is the learner's on the points as they now are."""
        assert self.slide is not None
        self.revealed, player = revealed, self.session.player
        scene = self.slide.revealed if revealed else self.slide.scene
        self.session.commit()
        if scene.solved:
            player.solve()
        else:
            player.jump(scene.step)
        self._announce()

    def _announce(self) -> None:
        self.session.hide_answer(self.asking)
        self.changed.emit()
