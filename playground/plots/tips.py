"""Tooltips that may hold the user's own text."""

from html import escape


def plain_tip(text: str) -> str:
    """Qt reads a tooltip as HTML if it looks like it. This keeps it text, and lets it wrap."""
    return f"<qt>{escape(text)}</qt>"
