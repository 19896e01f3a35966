"""The theme, applied to Qt's own widgets."""

from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication

from playground.pictures.theme import TEXT_PIXELS, Theme, faded

Role = QPalette.ColorRole


def apply_theme(theme: Theme) -> None:
    palette = QPalette(QColor(theme.panel), QColor(theme.panel))
    for colour, *roles in (
        (theme.paper, Role.Base, Role.ToolTipBase, Role.HighlightedText),
        (theme.ink, Role.WindowText, Role.Text, Role.ButtonText, Role.ToolTipText),
        (theme.muted, Role.PlaceholderText),
        (theme.accent, Role.Highlight, Role.Link, Role.Accent),
        (theme.grid if theme.dark else theme.paper, Role.Button),
    ):
        for role in roles:
            palette.setColor(role, QColor(colour))
    for role in (Role.WindowText, Role.Text, Role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(faded(theme.muted, 0.55)))
    QApplication.setPalette(palette)
    font = QFont(QApplication.font())
    font.setPixelSize(theme.pixels(TEXT_PIXELS))
    QApplication.setFont(font)


def style_sheet(theme: Theme) -> str:
    px, glow, faint = theme.pixels, faded(theme.accent, 0.16), faded(theme.muted, 0.14)
    return f"""
    QToolButton {{ border: 1px solid transparent; border-radius: {px(5)}px; padding: {px(3)}px; }}
    QToolButton:hover {{ background: {faint}; }}
    QToolButton:checked {{ background: {glow}; }}
    QToolButton:focus {{ border-color: {theme.accent}; }}
    QToolButton[role="model"] {{ padding: {px(6)}px 0; }}
    QToolButton[role="model"]:checked {{ background: {theme.accent}; color: {theme.paper}; }}
    QToolButton[role="model"]:focus {{ border-color: {theme.ink}; }}
    QToolButton[role="framed"] {{ border-color: {theme.line}; background: {theme.paper}; }}
    QToolButton[role="framed"]:hover, QToolButton[role="framed"]:focus {{
        border-color: {theme.accent}; }}
    QToolButton[role="fold"] {{ color: {theme.muted}; background: none; padding: 0; }}
    QLabel[role="heading"] {{ color: {theme.muted}; font-weight: bold; padding-top: {px(8)}px; }}
    QLabel[role="error"] {{ color: {theme.wrong}; }}
    QLineEdit {{ border: 1px solid {theme.line}; border-radius: {px(3)}px; padding: 2px;
                 background: {theme.paper}; placeholder-text-color: {theme.muted}; }}
    QLineEdit:focus {{ border-color: {theme.accent}; }}
    QCheckBox::indicator:unchecked {{ border: 1px solid {theme.muted}; border-radius: 2px;
                                      background: {theme.paper}; width: 12px; height: 12px; }}
    QScrollBar {{ background: {theme.paper}; border: none; width: {px(10)}px; height: {px(10)}px; }}
    QScrollArea QScrollBar {{ background: {theme.panel}; }}
    QScrollBar::handle {{ background: {faded(theme.muted, 0.4)}; border-radius: {px(3)}px;
                          margin: {px(2)}px; }}
    QScrollBar::handle:vertical {{ min-height: {px(28)}px; }}
    QScrollBar::handle:horizontal {{ min-width: {px(28)}px; }}
    QScrollBar::handle:hover {{ background: {theme.muted}; }}
    QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
    QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
    QListView::indicator:unchecked {{ border: 1px solid {theme.muted}; border-radius: 2px; }}
    QTableCornerButton::section {{ background: {theme.paper}; border: none; }}
    QSplitter::handle {{ background: {theme.line}; }}
    QTabBar {{ font-size: {min(px(TEXT_PIXELS), max(px(12), TEXT_PIXELS))}px; }}
    QTabBar::tab {{ color: {theme.muted}; padding: {px(6)}px {px(5)}px; background: none;
                    border: none; border-bottom: 2px solid transparent; }}
    QTabBar::tab:hover {{ color: {theme.ink}; }}
    QTabBar::tab:selected {{ color: {theme.ink}; border-color: {theme.accent}; }}
    QTabBar::tab:selected:focus {{ background: {glow}; }}
    QTabBar QToolButton {{ background: {theme.panel}; border-radius: 0; padding: 0; }}
    QSlider:horizontal {{ min-height: {px(18)}px; }}
    QSlider::groove:horizontal {{ height: 4px; border-radius: 2px; background: {theme.line}; }}
    QSlider::sub-page:horizontal {{ border-radius: 2px; background: {theme.accent}; }}
    QSlider::handle:horizontal {{ width: 14px; margin: -5px 0; border-radius: 7px;
                                  background: {theme.accent}; }}
    QSlider::handle:horizontal:focus {{ background: {theme.ink}; }}
    QSlider::handle:horizontal:disabled {{ background: {theme.line}; }}
    QWidget[role="large"] QWidget {{ font-size: {px(16)}px; }}
    QWidget[role="large"] QSlider:horizontal {{ min-height: {px(26)}px; }}
    QWidget[role="large"] QSlider::handle:horizontal {{ width: {2 * px(10) + 4}px;
        margin: -{px(10)}px 0; border-radius: {px(10) + 2}px; }}
    QWidget[role="large"] QCheckBox::indicator {{ width: {px(16)}px; height: {px(16)}px; }}
    QHeaderView::section {{ background: {theme.paper}; color: {theme.ink}; border: none;
                            border-bottom: 1px solid {theme.line}; padding: 3px 4px; }}
    QHeaderView {{ background: {theme.paper}; }}
    """
