import datetime
import zipfile

import openpyxl
import pytest

from playground.files.errors import FileError
from playground.files.tables import Choices, Kind, Reading, load, read_table

ROWS = [["x", "y", "kind"], [0.1, 2, "a"], [1.234, 4, "b"]]


@pytest.fixture
def save(tmp_path):
    def save(**sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / "book.xlsx")
        return tmp_path / "book.xlsx"

    return save


def test_the_table_is_found_under_a_title_on_the_first_sheet_with_numbers(save):
    rows = [["Results"], [], *([None, *row] for row in ROWS)]
    table = read_table(save(Empty=[], About=[["Read me"]], Data=rows))
    assert (table.sheets, table.sheet) == (("Empty", "About", "Data"), "Data")
    data = load(table).data
    assert (data.columns, data.values.tolist()) == (("x", "y"), [[0.1, 2], [1.234, 4]])


@pytest.mark.parametrize("sheet", ["Second", "second", "2"])
def test_a_sheet_is_chosen_by_name_or_number(save, sheet):
    path = save(First=ROWS, Second=[["u", "v"], [1, 2]])
    assert read_table(path, Reading(sheet=sheet)).names == ("u", "v")


def test_an_unknown_or_empty_sheet_is_refused(save):
    path = save(First=ROWS, Empty=[])
    with pytest.raises(FileError, match="The sheets are: First, Empty"):
        read_table(path, Reading(sheet="3"))
    with pytest.raises(FileError, match="no table here"):
        read_table(path, Reading(sheet="Empty"))


def test_true_numbers_keep_their_value_beside_decimal_commas_typed_as_text(save):
    path = save(Data=[["x", "y"], [1.234, "2,5"], [5, "3,5"]])
    with pytest.raises(FileError, match="decimal mark"):
        load(read_table(path))
    data = load(read_table(path, Reading(decimal=","))).data
    assert data.values.tolist() == [[1.234, 2.5], [5, 3.5]]


def test_dates_and_truth_values_keep_their_kinds(save):
    day = datetime.date(2024, 1, 2)
    table = read_table(save(Data=[["day", "x", "ok"], [day, 1, True], [day, 2, False]]))
    assert [column.kind for column in table.columns] == [Kind.DATE, Kind.NUMBER, Kind.CATEGORY]
    assert load(table, Choices(target="ok")).data.classes == ("FALSE", "TRUE")


def test_a_formula_error_is_named(save):
    with pytest.raises(FileError, match="Row 3 of column “y” holds “#DIV/0!”"):
        load(read_table(save(Data=[*ROWS, [1, "#DIV/0!", "a"]])))


def test_a_damaged_workbook_is_refused(save):
    path = save(Data=ROWS)
    path.write_bytes(path.read_bytes()[:900])
    with pytest.raises(FileError, match="cannot be read as a workbook"):
        read_table(path)


def test_the_size_limit_counts_unpacked_bytes(save):
    path = save(Data=ROWS)
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("padding", bytes(51 * 2**20))
    with pytest.raises(FileError, match="limit of 50 MB"):
        read_table(path)


@pytest.mark.parametrize("far", ["XFD1048576", "CV1000000", "XFD400"])
def test_a_stray_far_cell_is_refused_in_its_own_sheet_only(save, far):
    path = save(Good=ROWS, Stray=ROWS)
    book = openpyxl.load_workbook(path)
    book["Stray"][far] = "oops"
    book["Good"][far].number_format = "0.0"  # Empty, so it costs nothing.
    book.move_sheet("Stray", -1)
    book.save(path)
    column = far.rstrip("0123456789")
    with pytest.raises(FileError, match=f"“Stray” reaches to row {far[len(column) :]} .* {column}"):
        read_table(path)
    assert read_table(path, Reading(sheet="Good")).rows == 2


def test_a_merged_cell_belongs_to_each_of_its_rows(save):
    rows = [["Results"], ["kind", "x"], ["a", 1.5], [None, 2.5], ["b", 3.5], [None, 4.5]]
    path = save(Data=[[], *([None, *row] for row in rows)])
    book = openpyxl.load_workbook(path)
    for cells in "B2:C2", "B4:B5", "B6:B7":
        book.active.merge_cells(cells)
    book.save(path)
    data = load(read_table(path)).data
    assert (data.columns, data.labels.tolist()) == (("x",), [0, 0, 1, 1])


def test_a_number_that_overflows_its_time_format_is_refused(save):
    path = save(Data=[*ROWS, [1e10, 1, "a"]])
    book = openpyxl.load_workbook(path)
    book.active["A4"].number_format = "[h]:mm:ss"
    book.save(path)
    with pytest.raises(FileError, match="formatted as a time"):
        read_table(path)
