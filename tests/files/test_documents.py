import json
from dataclasses import replace

import numpy as np
import pytest

from playground.core.dataset import MAX_MAGNITUDE, MAX_ROWS, Dataset
from playground.core.document import Document
from playground.core.scene import HandLine, Pin, Scene, View
from playground.files import lessons
from playground.files.documents import decode, encode, open_scene, save_scene
from playground.files.errors import FileError
from playground.files.saved import envelope, parsing
from playground.models import blank_document
from playground.models.perceptron import PERCEPTRON
from playground.models.svm import SVM
from tests.files.scenes import DATA, DOCUMENT, FIXTURES, LESSON, SCENE, edited
from tests.helpers import end

CONTENT = encode(SCENE)


def test_the_format_1_document_opens():
    assert open_scene(FIXTURES / "format-1.playground") == SCENE


@pytest.mark.parametrize(
    "scene",
    [
        SCENE,
        Scene(blank_document()),
        Scene(Document.of(Dataset.of([1, 2], [0, 1], columns=["x"]), SVM)),
        Scene(Document(Dataset.of([MAX_MAGNITUDE, 5e-324], classes=["only"]), PERCEPTRON), step=-2),
        Scene(DOCUMENT, np.int64(2), np.True_, View(probe=(np.float64(1), np.int64(2)))),
    ],
)
def test_saving_and_opening_change_nothing(scene, tmp_path):
    save_scene(scene, tmp_path / "a.playground")
    opened = open_scene(tmp_path / "a.playground")
    assert opened == scene


def test_the_most_rows_come_back_bit_for_bit():
    rng = np.random.default_rng(0)
    values = rng.normal(size=(MAX_ROWS, 2)) * 10.0 ** rng.integers(-99, 99, (MAX_ROWS, 2))
    values[0] = -0.0
    data = Dataset.of(values, rng.integers(0, 2, MAX_ROWS)).split(0.3, 0)
    opened = decode(encode(Scene(Document(data, PERCEPTRON)))).document.data
    assert opened == data
    assert opened.values.tobytes() == values.tobytes()


def test_equal_data_is_stored_once():
    copy = DOCUMENT.with_data(replace(DATA, values=DATA.values.copy()))
    content = encode(Scene(DOCUMENT, view=View(pins=(Pin(copy, 0),))))
    assert len(json.loads(content)["datasets"]) == 1
    assert len(json.loads(CONTENT)["datasets"]) == 2


def test_a_short_file_from_an_editor_opens_with_defaults():
    content = edited(CONTENT, "content", {"document": {"data": 0, "model": "svm"}})
    assert decode(b"\xef\xbb\xbf" + content) == Scene(Document(DATA, SVM))


@pytest.mark.parametrize(
    "stale",
    [
        {"bounds": (1.0, 1.0, 0.0, float("nan"))},
        {"cut": (1.0,)},
        {"pair": (0, 7)},
        {"probe": (float("inf"), 0.0)},
        {"line": HandLine((0.0, 0.0), (1.0, 1.0), 0.0)},
        {"pins": (Pin(blank_document(), 0),)},
    ],
)
def test_a_view_that_no_longer_fits_does_not_stop_a_save(stale):
    opened = decode(encode(Scene(DOCUMENT, view=View(**stale))))
    assert opened == Scene(DOCUMENT)


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        (Document(Dataset.of([np.nan, 0]), PERCEPTRON), "finite"),
        (Document(Dataset.of(columns=["\ud800", "b"]), PERCEPTRON), "broken character"),
        (replace(blank_document(), axes=(0, 2)), "axes"),
    ],
)
def test_what_could_not_be_opened_does_not_replace_a_file(document, cause, tmp_path):
    path = tmp_path / "a.playground"
    path.write_bytes(CONTENT)
    with pytest.raises(FileError, match=cause):
        save_scene(Scene(document), path)
    assert path.read_bytes() == CONTENT


@pytest.mark.parametrize(
    ("place", "value", "cause"),
    [
        ("format", 3, "newer version.*format 3"),
        ("format", 0, "not a document"),
        ("kind", "spreadsheet", "not a document"),
        ("extra", 1, "unknown field `extra`"),
        ("content.step", "3", r"Expected `int`.*step"),
        ("content.step", 10**30, "step's number"),
        ("content.document.model", "forest", "forest"),
        ("content.document.data", 2, "does not hold"),
        ("content.document.data", -1, "does not hold"),
        ("content.document.settings.svm.C", -1, "C must be a number"),
        ("content.document.settings.svm.C", None, "C must be a number"),
        ("content.document.settings.svm.method", "pocket", "Method must be one of"),
        ("content.document.settings.svm.gama", 1, r"unknown entry: svm.gama"),
        ("content.document.axes", [0, 3], "axes"),
        ("content.document.axes", [-1, 0], "axes"),
        ("content.document.axes", [1, 1], "axes"),
        ("content.document.picks.0.ids", [2, 2], "hand-picked"),
        ("content.document.picks.0.ids", [2, 10**30], "hand-picked"),
        ("content.document.picks.0.model", "regression", "hand-picked"),
        ("content.document.picks.0.step", 0, "hand-picked"),
        ("content.view.bounds", [1, 0, 0, 1], "bounds"),
        ("content.view.bounds", [0, 1, 0, 1e300], "bounds"),
        ("content.view.bounds", [0, 1e-300, 0, 1], "bounds"),
        ("content.view.cut", [0], "slice"),
        ("content.view.pair", [2, 1], "pair"),
        ("content.view.probe", [0, 1e300], "predict"),
        ("content.view.line.scale", -1, "line"),
        ("content.view.line.end", [1e-300, 9], "line"),
        ("content.view.pins", lambda pins: pins * 3, "more than 4 pinned"),
        ("content.view.pins.0.document.axes", [0, 9], "axes"),
        ("content.view.pins.1.stp", 1, r"pins\[1\].stp"),
        ("datasets.1.columns", lambda columns: columns * 2, "other columns"),
        ("datasets.0.columns", [], "1 to 1,000 columns"),
        ("datasets.0.columns", lambda columns: columns * 334, "1 to 1,000 columns"),
        ("datasets.0.columns.1.values", [1], "“<b>” is 1, but .* is 5"),
        ("datasets.0.columns.0.values.0", 1e101, "no larger than"),
        ("datasets.0.columns.0.values.0", float("nan"), "damaged"),
        ("datasets.0.columns.0.values.0", None, "Expected `float`"),
        ("datasets.0.classes", list("abcdefghijk"), "1 to 10 classes"),
        ("datasets.0.classes.0", lambda name: name * 30_000, "name is over the limit"),
        ("datasets.0.labels", [0], "“kind” is 1"),
        ("datasets.0.labels.0", 3, "class that does not exist"),
        ("datasets.0.labels.0", -1, ">= 0"),
        ("datasets.0.ids.0", 3, "must rise"),
        ("datasets.0.ids.4", 2**63, "<= "),
        ("datasets.0.ids", lambda _: list(range(MAX_ROWS + 1)), "100,000 points"),
        ("datasets.0.held_out", [4], "held out"),
    ],
)
def test_a_wrong_entry_is_refused_with_its_cause(place, value, cause):
    with pytest.raises(FileError, match=cause):
        decode(edited(CONTENT, place, value))


def test_a_file_cut_short_anywhere_is_refused():
    for length in range(1, len(CONTENT) - 1):
        with pytest.raises(FileError, match="cut short"):
            decode(CONTENT[:length])


def test_other_files_are_named_for_what_they_are(tmp_path):
    for content, cause in [
        (b"", "empty"),
        (b"x,y\n1,2\n", "not a document"),
        (b'{"name": 1}', "not a document"),
        (b'{"a":' + b"[" * 100_000, "damaged"),
        (b'{"kind": "playground-document", "format": 3, "all": "new"}', "newer"),
        (lessons.encode(LESSON), "is a lesson"),
    ]:
        with pytest.raises(FileError, match=cause):
            decode(content)
    with pytest.raises(FileError, match="Cannot read"):
        open_scene(tmp_path / "missing")
    with pytest.raises(FileError, match="folder"):
        open_scene(tmp_path)


@pytest.mark.parametrize(
    ("module", "limit"),
    [(envelope, "MAX_BYTES"), (envelope, "MAX_OBJECTS"), (parsing, "MAX_PART_BYTES")],
)
def test_size_limits_hold_in_both_directions(module, limit, monkeypatch):
    monkeypatch.setattr(module, limit, 10)
    with pytest.raises(FileError, match="over the limit"):
        open_scene(FIXTURES / "format-1.playground")
    with pytest.raises(FileError, match="over the limit"):
        encode(SCENE)


def test_the_manual_s_document_opens():
    manual = (FIXTURES.parents[2] / "docs" / "formats.md").read_text("utf-8")
    scene = decode(manual.split("```json")[1].split("```")[0].encode())
    assert end(scene.document).alphas == pytest.approx([0.25, 0, 0.25])
