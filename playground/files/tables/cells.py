"""What one cell holds: a number, nothing, or a word."""

import re
import unicodedata

Row = list[str]

# With either decimal mark. Money and percentages count too: `numbers` then refuses them by
# name, where they would otherwise pass for text.
_NUMBER = re.compile(
    r"[-+−–]?[$€£¥]?(?:[.,]?\d(?:[\d.,]|[\s'’]\d{3})*+(?:e[-+−]?\d+)?|inf|infinity|∞)\s?[%$€£¥]?",
    re.IGNORECASE,
)
_DOTTED_DATE = re.compile(r"\d\d?\.\d\d?\.\d{2,4}|\d{4}\.\d\d?\.\d\d?")
_NO_LABEL = frozenset(["", "?", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null"])
# These could all be classes, so they mean "missing" among numbers only.
_NO_NUMBER = {word.lower() for word in _NO_LABEL} | {"none", "<na>", ".", "-", "--", "–", "—"}


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell)) and not _DOTTED_DATE.fullmatch(cell)


def is_missing_label(cell: str) -> bool:
    return cell in _NO_LABEL


def is_missing_number(cell: str) -> bool:
    return cell.lower() in _NO_NUMBER


def is_word(cell: str) -> bool:
    return not is_missing_number(cell) and not is_number(cell)


def guarded(text: str) -> str:
    """`text`, behind an apostrophe if a spreadsheet or our reader would not take it as text."""
    return "'" + text if _needs_guard(text) else text


def as_name(cell: str) -> str:
    """The cell as the name of a column or class: unguarded, and the same however it was typed."""
    if cell.startswith("'") and _needs_guard(cell):
        cell = cell[1:]
    visible = re.sub(r"\x1b\[[\d;]*m|[\x00\u200b\ufeff]", "", cell)
    return " ".join(unicodedata.normalize("NFC", visible).split())


def shortened(text: str) -> str:
    """`text`, cut to fit in a message."""
    return text if len(text) <= 40 else text[:39] + "…"


def _needs_guard(text: str) -> bool:
    bare = text.lstrip("'").strip()
    return bare.startswith(("=", "+", "-", "@", "#", "%", "//")) or not is_word(bare)
