import pytest

from playground.core.run import END, frame_at
from playground.core.work import finish
from playground.files import documents
from playground.files.errors import FileError
from playground.files.tables import Choices, load, predict_table, read_table, table_csv, table_scene

# cost = 2·days + 10·(size is S) + 20·(size is XL) + cut
SALES = """id,day,size,cut,cost
1,2024-01-01,M,5%,5
2,2024-01-03,S,0%,14
3,2024-01-04,XL,10%,36
4,2024-01-11,M,20%,40
5,2024-01-06,S,1%,21
6,2024-01-02,XL,3%,25
"""


def trained(text, **choices):
    """By way of a saved document, which must keep all that a prediction needs."""
    scene = table_scene(load(read_table(text), Choices(**choices)))
    document = documents.decode(documents.encode(scene)).document.prepared(standardize=True)
    return finish(frame_at(document, END))


@pytest.fixture(scope="module")
def sales():
    return trained(SALES, features=("day", "size", "cut"), names={"cut": "discount"})


def test_columns_match_by_name_and_become_numbers_as_in_training(sales):
    new = "CUT,who,size,day\n2%,=Al,xl,2024-02-01\n4%,Bo,XS,2024-01-01\n,Cy,M,2024-01-01\n"
    made = predict_table(sales, read_table(new))
    assert made.values == (pytest.approx(84), None, None)
    assert made.notes[0] == "Training never saw these in “size”: XS."
    assert "rows 2, 3" in made.notes[1]
    lines = table_csv(made.table).decode("utf-8-sig").splitlines()
    assert lines[0] == "CUT,who,size,day,predicted cost"
    assert lines[1].startswith("2%,'=Al,xl,2024-02-01,8")
    assert float(lines[1].rpartition(",")[2]) == made.values[0]


@pytest.mark.parametrize(
    ("new", "message"),
    [
        ("day,size\n2024-01-01,M\n", "lacks columns that the model needs: cut"),
        ("day,size,cut\n2024-01-01,M,0.05\n", "“cut” is not in the unit.* 40%"),
        ("day,size,cut\n2024-01-01,M,5%\nsoon,M,5%\n2024-01-01,M,5%", "Row 2 .* not a date"),
        ("1,2\n3,4\n", "no header, and 2 columns.*: day, size, cut"),
    ],
)
def test_a_table_that_does_not_fit_says_why(sales, new, message):
    with pytest.raises(FileError, match=message):
        predict_table(sales, read_table(new))


@pytest.mark.parametrize("new", ["a,0,9\nb,9,0\n", "0,9\n9,0\n"])
def test_a_table_with_no_header_goes_by_place_with_or_without_its_target(new):
    frame = trained("b,1,5\nb,2,6\na,5,1\na,6,2\n")
    assert predict_table(frame, read_table(new)).values == ("b", "a")


def test_new_rows_of_words_alone_keep_their_header():
    frame = trained("cap,smell,kind\nx,n,e\nx,f,p\nb,n,e\nb,f,p\n")
    assert predict_table(frame, read_table("smell,cap\nf,b\nn,x\n")).values == ("p", "e")
