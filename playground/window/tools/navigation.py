"""The tool with which a plain drag pans. The canvas's ViewBox does the panning."""

from PySide6.QtCore import Qt

from playground.i18n import tr
from playground.window.tools.tool import Tool

KEY_ZOOM = 1.44  # The factor of one press of + or −


class PanTool(Tool):
    picture, key, cursor = "pan", "H", Qt.CursorShape.OpenHandCursor

    def name(self) -> str:
        return tr("Pan")

    def tip(self) -> str:
        return tr(
            "Drag to move the view. With any tool, the middle button pans and the wheel zooms."
        )
