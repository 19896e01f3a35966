"""The same table, saved or typed in many ways, gives the same data or a message."""

import subprocess
import sys

import pytest

from playground import i18n
from playground.files.errors import FileError
from playground.files.tables import Choices, Kind, Reading, load, read_table

CLEAN = "x,y,kind\n1.5,2,a\n-3,4.25,b\n5,6,a\n"
VALUES = [[1.5, 2], [-3, 4.25], [5, 6]]
BODY = CLEAN.partition("\n")[2]

SAME = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "spaces": CLEAN.replace(",", " "),
    "aligned": "   x     y kind\n 1.5     2  a \n  -3\t4.25  b\n   5     6  a\n",
    "full-width commas": CLEAN.replace(",", "，"),
    "padded": CLEAN.replace(",", " , "),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "decimal commas and spaces": CLEAN.replace(",", " ").replace(".", ","),
    "quoted decimal commas": 'x,y,kind\n"1,5",2,a\n-3,"4,25",b\n5,6,a\n',
    "quotes": '"x", "y", "kind"\n"1.5", "2", "a"\n"-3", "4.25", "b"\n"5", "6", "a"\n',
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "empty rows": "\n" + CLEAN.replace("\n", "\n \n,,\n"),
    "trailing commas": CLEAN.replace("\n", ",\n"),
    "real minus": CLEAN.replace("-", "−"),
    "exponents": CLEAN.replace("1.5", "15E-1"),
    "title": "Lab 3, group 2, week 1\n\n" + CLEAN,
    "export details": "Rows,3\nVersion,2\nYear,2024\nBy,me\n" + CLEAN,
    "separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "comments": "# made by hand\nx,y,kind\n# first\n1.5,2,a\n# 9,9,b\n-3,4.25,b\n5,6,a\n#end\n",
    "commented header": "# " + CLEAN,
    "commented header and spaces": "# " + CLEAN.replace(",", " "),
    "prose": "A study of 3 points.\n B0 0.25 0.5\n\nData: " + CLEAN.replace(",", "   "),
    "units": "x,y,kind\ncm,kg,\n" + BODY,
    "bracketed units": "x,y,kind\n(cm),(mol),(-)\n" + BODY,
    "no units": "x,y,kind\n-,-,\n" + BODY,
    "group names": "size,,class\n" + CLEAN,
    "footer": CLEAN + "Source: Smith (2020)\n",
    "totals": CLEAN + "Total,12.25,\n",
    "code fence": "```csv\n" + CLEAN + "```\n",
    "Markdown": "|x|y|kind|\n|---|---|---|\n|1.5|2|a|\n|-3|4.25|b|\n|5|6|a|\n",
    "R row names": '"x" "y" "kind"\n"1" 1.5 2 "a"\n"2" -3 4.25 "b"\n"3" 5 6 "a"\n',
    "pandas index": ",x,y,kind\n7,1.5,2,a\n0,-3,4.25,b\n3,5,6,a\n",
    "runs of tabs": "x\ty\tkind\n1.5\t\t2\ta\n-3\t4.25\t\t\tb\n5\t6\ta\t\n",
    "spaces and then a tab": "x y\tkind\n1.5 2\ta\n-3 4.25\tb\n5 6\ta\n",
    "full-width digits": CLEAN.replace("1.5", "１．５").replace("-3", "－３"),
    "percent": "x,y,kind\n1.5%,2,a\n-3 %,4.25,b\n5％,6,a\n",
    "money": "x,y,kind\n$1.50,2 €,a\n($3.00),4.25 €,b\n5,6 €,a\n",
    "remarks": "x\ty\tkind\tnote\n1.5\t2\ta\tu, v\n-3\t4.25\tb\t1,x; 2\n5\t6\ta\tc\n",
    "jotting": "x,y,kind,,\n1.5,2,a,,check this\n-3,4.25,b,,\n5,6,a,,\n",
}


def rows(table):
    return [list(row) for row in zip(*(column.cells for column in table.columns), strict=True)]


@pytest.mark.parametrize("text", SAME.values(), ids=SAME)
def test_the_way_a_table_is_saved_does_not_change_it(text):
    data = load(read_table(text)).data
    assert (data.columns, data.class_column, data.classes) == (("x", "y"), "kind", ("a", "b"))
    assert data.values.tolist() == VALUES
    assert data.labels.tolist() == [0, 1, 0]
    assert data.ids.tolist() == [1, 2, 3]


REFUSED = {
    "nothing": ("", "no table here"),
    "only a header": ("x,y\n", "no rows of data"),
    "a stray word": (CLEAN.replace("4.25", "four"), "Row 2 of column “y” holds “four”"),
    "a slip in row 1": (CLEAN.replace("1.5", "l.5"), "Row 1 of column “x” holds “l.5”"),
    "a slip and no header": (BODY.replace("1.5", "l.5"), "Row 1 of column “column 1”"),
    "words in row 1": (CLEAN.replace("1.5,2", "one,two"), "Row 1 of column “x”"),
    "words in the last row": (CLEAN.replace("5,6", "five,six"), "Row 3 of column “x”"),
    "an underscore": (CLEAN.replace("4.25", "4_25"), "Row 2 of column “y”"),
    "a formula error": (CLEAN.replace("-3", "#DIV/0!"), "Row 2 of column “x”"),
    "two currencies": ("x,y\n1,$5\n2,£7\n3,$8\n", "“£7”. Write .* same unit"),
    "a share among percentages": ("x,y\n1,5%\n2,0.07\n3,8%\n", "“0.07”. Write .* same unit"),
    "JSON": ('[{"x": 1, "y": 2}]', "JSON, not a table"),
    "a web page": ("\n<!DOCTYPE html>\n<p>1,2</p>", "web page, not a table"),
    "one column": ("x\n1\n2\n", "only one column"),
    "infinity": (CLEAN.replace("4.25", "-inf"), "Row 2 of column “y”.*finite"),
    "a huge number": (CLEAN.replace("4.25", "2e100"), "Row 2 of column “y”.*1e\\+100"),
    "mixed decimal marks": ("x;y\n1.5;2.5\n3,5;4.5\n", "Row 2 of column “x”.*decimal mark"),
    "an extra cell": (CLEAN.replace("4.25", "4,25"), "Row 2 .* has 4 cells"),
    "unquoted decimal commas": ("x,y\n1,5,2,5\n1,7,4,5\n", "Row 1 .* has 4 cells"),
    "a gap among spaces": ("x y z\n1 2 3\n4   6\n7 8 9\n", "Row 2 .* has 2 cells"),
    "an open quote": (CLEAN.replace(",b", ',"b'), '“-3,4.25,"b” has a quote'),
    "a doubtful comma": ("x;y\n1,234;1\n2,500;2\n", "Row 1 of column “x” holds 1,234.*two ways"),
    "a comma among points": ("x;y\n0.412;1\n1,234;2\n", "Row 2 .*two ways"),
    "too many rows": ("1,2\n" * 100_001, "limit of 100,000 rows"),
    "too many columns": ("1," * 1000 + "1\n", "limit of 1,000 columns"),
    "a huge sparse index": ("1 1:1 999999999:1\n", "limit of 1,000 columns"),
    "a broken sparse pair": ("1 1:2\n-1 1:3\n1 1:4 x\n", "Row 3 has “x”"),
}


@pytest.mark.parametrize(("text", "message"), REFUSED.values(), ids=REFUSED)
def test_a_refusal_names_its_cause(text, message):
    with pytest.raises(FileError, match=message):
        load(read_table(text))


@pytest.mark.parametrize(
    ("text", "decimal", "x"),
    [
        ("x;y\n1,234;1\n2,500;2\n", ",", [1.234, 2.5]),
        ("x;y\n1,234;1\n2,500;2\n", ".", [1234, 2500]),
        ("x;y\n1,234;1\n0,500;2\n", None, [1.234, 0.5]),
        ('x,y\n"1,234",1.5\n999,2\n', None, [1234, 999]),
        ("x;y\n1.234;1,5\n999;2\n", None, [1234, 999]),
        ("x;y\n1.234,5;1\n-1 000,5;2\n", None, [1234.5, -1000.5]),
        ("x;y\n1.234;1\n2.500;2\n", None, [1.234, 2.5]),
    ],
)
def test_the_decimal_mark_is_proved_or_chosen(text, decimal, x):
    assert load(read_table(text, Reading(decimal=decimal))).data.values[:, 0].tolist() == x


@pytest.mark.parametrize(
    ("encoding", "names", "guessed"),
    [
        ("utf-8", ("Größe", "密度"), False),
        ("utf-8-sig", ("Größe", "密度"), False),
        ("utf-16", ("Größe", "密度"), False),
        ("gbk", ("密度", "含糖率"), True),
        ("cp1252", ("Größe der Blüte", "Länge"), True),
    ],
)
def test_the_encoding_is_found_and_a_guess_is_named(tmp_path, encoding, names, guessed):
    path = tmp_path / "data.csv"
    path.write_bytes(f"{','.join(names)}\n1,2\n3,4\n".encode(encoding))
    table = read_table(path)
    assert table.names == names
    assert any(table.encoding in note for note in load(table).notes) == guessed
    assert not read_table(path, Reading(encoding=encoding)).notes


@pytest.mark.parametrize(
    ("content", "reading", "message"),
    [
        (None, Reading(), "Cannot read .*data.csv: No such file"),
        (b"", Reading(), "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", Reading(), "neither text nor a workbook"),
        (b"\xe9,b\n1,2\n", Reading(encoding="utf-8"), "not utf-8 text"),
        (b"1,2\n", Reading(encoding="klingon"), "no encoding called “klingon”"),
        (b"1,2\n", Reading(separator="ab"), "“ab” cannot be a separator"),
        (b"1,2\n", Reading(decimal=";"), "point or a comma"),
        (b"1,2\n", Reading(header=True), "no rows of data"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(tmp_path, content, reading, message):
    path = tmp_path / "data.csv"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(FileError, match=message):
        read_table(path, reading)


def test_a_file_over_the_size_limit_is_refused(tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(51 * 2**20)
    with pytest.raises(FileError, match="limit of 50 MB"):
        read_table(tmp_path / "big.csv")


def test_the_table_shows_what_was_found():
    table = read_table("My title\nx;x;\n1,50;2;a\n3;4;b\n")
    assert table.names == ("x", "x (2)", "column 3")
    assert (table.rows, table.separator) == (2, ";")
    assert [column.kind for column in table.columns] == [Kind.NUMBER, Kind.NUMBER, Kind.CATEGORY]
    assert rows(table)[:1] == [["1,50", "2", "a"]]
    assert table.notes == ("Skipped 1 line above the data: “My title”.",)


def test_a_chosen_separator_is_used():
    assert rows(read_table("1:2\n3:4\n", Reading(separator=":"))) == [["1", "2"], ["3", "4"]]
    assert len(read_table("1\t\t2\n3\t\t4\n", Reading(separator="space")).columns) == 2


def test_a_header_can_be_forced_or_forbidden():
    assert read_table("19,20\n1,2\n", Reading(header=True)).names == ("19", "20")
    assert rows(read_table("x,y\n1,2\n3,4\n", Reading(header=False)))[0] == ["x", "y"]


def test_the_column_numbers_that_pandas_writes_are_a_header():
    assert read_table("0,1,2\n0.5,1.5,1\n2.5,3.5,0\n").rows == 2
    assert read_table("0,1,2\n1,1,3\n").rows == 2


@pytest.mark.parametrize(
    ("text", "has_header"),
    [
        ("land,2014,2015\nA,3,10.2\nB,7,12.9\n", True),
        ("land,area,2015\nA,3,10.2\nB,7,12.9\n", True),
        ("Crops\n2014,2015\n3,10.2\n7,12.9\n", True),
        ("label,0,1\n1,5,7\n0,6,9\n", True),
        ("2014,2015\n2011,2016\n1999,2003\n", False),
        ("2000,a\n35,a\n700,b\n", False),
        ("2014,5\n2015,7\n", False),
        ("cap,smell,kind\nx,n,e\nx,f,p\nb,n,e\n", True),
        ("b,f,p\nx,n,e\nx,f,p\nb,n,e\n", False),
    ],
)
def test_a_header_of_years_or_above_words_is_told_from_data(text, has_header):
    assert read_table(text).has_header is has_header


def test_an_empty_cell_between_tabs_is_missing():
    assert load(read_table("x\ty\tz\n1\t\t3\n4\t5\t6\n7\t8\t9\n")).dropped == (1,)


@pytest.mark.parametrize("labels", ["猫猫狗狗", "是否", "男女", "好坏", "甲乙丙", "高低"])
def test_the_language_helps_with_the_encoding_of_a_short_file(tmp_path, labels):
    path = tmp_path / "short.csv"
    path.write_bytes("".join(f"{k},2,{label}\n" for k, label in enumerate(labels)).encode("gbk"))
    i18n.set_language("zh_CN")
    try:
        assert read_table(path).columns[-1].cells == list(labels)
    finally:
        i18n.set_language("en")


def test_a_header_may_match_a_label():
    assert read_table("a,b,y\n1,2,y\n3,4,n\n").names == ("a", "b", "y")


def test_a_quoted_cell_may_hold_a_separator_or_a_line_break():
    data = load(read_table('x,"the\nkind"\n1,"a, b"\n2,c\n')).data
    assert (data.class_column, data.classes) == ("the kind", ("a, b", "c"))


def test_libsvm_fills_in_zeros_and_puts_the_label_last():
    loaded = load(read_table("# sparse\n+1 1:0.5 3:2 \n-1 2:-1 # remark\n-1\n"))
    assert loaded.choices == Choices("label", ("x1", "x2", "x3"), "+1", False)
    assert loaded.data.values.tolist() == [[0.5, 0, 2], [0, -1, 0], [0, 0, 0]]
    assert loaded.data.labels.tolist() == [1, 0, 0]


def test_the_largest_table_loads_with_rising_progress():
    shares = []
    table = read_table("x,y\n" + "1.5,2\n" * 100_000, progress=shares.append)
    assert table.rows == 100_000
    assert len(shares) > 10
    assert shares == sorted(shares)
    assert shares[-1] == 1


def test_a_plain_csv_needs_no_slow_import():
    code = (
        "import sys; from playground.files.tables import read_table; read_table('1,2,a b');"
        "assert not {'chardet', 'python_calamine', 'arff', 'mat4py', 'dateutil', 'PySide6'}"
        " & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
