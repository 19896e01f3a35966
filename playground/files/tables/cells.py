"""What one cell holds: a number, a date, nothing, or a word."""

import re
import unicodedata

from playground.files.tables.dates import is_date

Row = list[str]

UNITS = "%$€£¥₹"
# As Chinese and Japanese keyboards and word processors type them
_PLAIN = str.maketrans("０１２３４５６７８９．，＋－−–％＄￥", "0123456789.,+---%$¥")
_NUMBER = re.compile(  # with either decimal mark
    rf"[-+]?(?:\(?[{UNITS}]\s?[-(]?)?"
    r"(?:[.,]?\d(?:[\d.,]|[\s'’]\d{3})*+(?:e[-+]?\d+)?|inf(?:inity)?|∞)"
    rf"\s?[{UNITS}]?(?:(?<=\d\d)\))?",
    re.IGNORECASE,
)
_NO_LABEL = frozenset(["", "?", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "#NULL!"])
# These could all be classes, so they mean "missing" among numbers only.
_NO_NUMBER = {word.lower() for word in _NO_LABEL} | {"none", "<na>", ".", "-", "--", "–", "—"}


def plain(cell: str) -> str:
    """With ordinary digits and signs in place of full-width and typeset ones."""
    return cell if cell.isascii() else cell.translate(_PLAIN)


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(plain(cell))) and not is_date(cell)


def is_value(cell: str) -> bool:
    """Whether it is a number or a date."""
    return bool(_NUMBER.fullmatch(plain(cell))) or is_date(cell)


def is_missing_label(cell: str) -> bool:
    return cell in _NO_LABEL


def is_missing_number(cell: str) -> bool:
    return cell.lower() in _NO_NUMBER


def is_word(cell: str) -> bool:
    return not is_missing_number(cell) and not is_value(cell)


def as_cell(value: object, decimal: str = ".") -> str:
    """A value of a workbook or an array as a CSV file would hold it, at full precision."""
    if isinstance(value, float):
        text = str(value).removesuffix(".0")
        if text[-4:-3] == "." and "e" not in text:
            text += "0"  # 1.234 could pass for a thousand and more; 1.2340 cannot.
        return text.replace(".", decimal)
    return "" if value is None else str(value).strip()


def guarded(text: str) -> str:
    """`text`, behind an apostrophe if a spreadsheet or our reader would not take it as text."""
    return "'" + text if _needs_guard(text) else text


def as_name(cell: str) -> str:
    """The cell as the name of a column or class: unguarded, and the same however it was typed."""
    if cell.startswith("'") and _needs_guard(cell):
        cell = cell[1:]
    visible = re.sub(r"\x1b\[[\d;]*m|[\x00\u200b\ufeff]", "", cell)
    return " ".join(unicodedata.normalize("NFC", visible).split())


def shortened(text: str, most: int = 40) -> str:
    """`text`, cut to fit in a message."""
    return text if len(text) <= most else text[: most - 1] + "…"


def _needs_guard(text: str) -> bool:
    bare = text.lstrip("'").strip()
    return bare.startswith(("=", "+", "-", "@", "#", "%", "//")) or not is_word(bare)
