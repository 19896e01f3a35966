"""How large a table may be. Each check refuses with a message that names its limit."""

from playground.core.dataset import MAX_COLUMNS, MAX_ROWS
from playground.files.errors import FileError
from playground.i18n import tr

MAX_BYTES = 50 * 2**20
MAX_SHEET_CELLS = 5_000_000  # With the empty ones. MAX_BYTES of xlsx hold fewer filled ones.
MAX_LINES = 2**20  # A spreadsheet may save all its rows, the unused ones as bare separators.
MAX_OTHER_LINES = 10_000  # Room for titles and comments, until the table itself is found.


def check_bytes(count: int) -> None:
    if count > MAX_BYTES:
        raise FileError(
            tr("The data is over the limit of {limit} MB, unpacked.", limit=MAX_BYTES // 2**20)
        )


def check_shape(rows: int, columns: int) -> None:
    if rows > MAX_ROWS:
        raise FileError(tr("The table is over the limit of {limit:,} rows.", limit=MAX_ROWS))
    if columns > MAX_COLUMNS:
        raise FileError(tr("The table is over the limit of {limit:,} columns.", limit=MAX_COLUMNS))
    check_cells(rows * columns)


def check_cells(count: int) -> None:
    check_bytes(2 * count)  # Written out in full, a cell takes two bytes or more.
