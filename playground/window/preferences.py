"""What is remembered from one start to the next."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path
from typing import Any

import msgspec
from PySide6.QtCore import QObject, QSettings, Signal

TEXT_SCALES = (0.85, 1.0, 1.15, 1.3, 1.5, 1.75, 2.0)
MOST_RECENT = 10


class Appearance(StrEnum):
    SYSTEM = "system"
    LIGHT = "light"
    DARK = "dark"


@dataclass(frozen=True)
class PreferenceValues:
    appearance: Appearance = Appearance.SYSTEM
    language: str | None = None  # None is the system's.
    text_scale: float = 1.0
    projector_scale: float = 1.0  # On top of what suits the screen
    speed: float | None = 2.0  # Steps a second. None is flat out.
    snap: bool = False
    glide: bool = True
    geometry: bytes = b""
    splitters: dict[str, bytes] = field(default_factory=dict)
    recent: tuple[str, ...] = ()


class Preferences(QObject):
    """Read anew before every change, so that two windows do not undo each other's."""

    changed = Signal()
    was_reset = Signal()

    def __init__(self, store: QSettings, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._store = store
        self.now = self.stored()

    @property
    def folder(self) -> Path:
        """Where the last file was."""
        return Path(self.now.recent[0]).parent if self.now.recent else Path.cwd()

    def stored(self) -> PreferenceValues:
        self._store.sync()
        try:
            return msgspec.json.decode(
                str(self._store.value("choices", "{}")), type=PreferenceValues
            )
        except msgspec.DecodeError:
            return PreferenceValues()

    def set(self, **changes: Any) -> None:
        self.now = replace(self.now, **changes)
        stored = replace(self.stored(), **changes)
        self._store.setValue("choices", msgspec.json.encode(stored).decode())
        self._store.sync()
        self.changed.emit()

    def reset(self) -> None:
        self.set(**vars(PreferenceValues(recent=self.stored().recent)))
        self.was_reset.emit()

    def add_recent(self, path: Path) -> None:
        recent = dict.fromkeys([str(path.resolve()), *self.stored().recent])
        self.set(recent=tuple(recent)[:MOST_RECENT])
