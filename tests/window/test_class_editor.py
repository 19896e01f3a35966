from playground.core.dataset import Dataset
from playground.core.document import Document
from playground.files import documents
from playground.models.perceptron import PERCEPTRON
from playground.pictures.marks import Dots
from playground.window.class_editor import ClassEditor

ORANGE, BLUE, GREEN, RED = 0, 1, 2, 5


def colours(app):
    """Each class's place in the palette, as the canvas draws it."""
    dots = [mark for mark in app.canvas.picture.marks if isinstance(mark, Dots)]
    fills = {glyph.label: glyph.fill for mark in dots for glyph in mark.glyphs}
    palette = app.session.view_state.theme.classes
    return {name: palette.index(fills[name]) for name in app.document.data.classes}


def points(*classes):
    return Document(Dataset.of([[0, 0], [1, 1]], [0, 1], classes=classes), PERCEPTRON)


def test_a_class_that_is_named_for_a_colour_has_it(app):
    app.open(points("Blue", "Red"))
    assert colours(app) == {"Blue": BLUE, "Red": RED}
    app.open(points("other", "橙色"))
    assert colours(app) == {"other": BLUE, "橙色": ORANGE}


def test_classes_are_renamed_and_recoloured_in_one_edit_that_is_saved(app, monkeypatch):
    def run(dialog):
        dialog.show()
        dialog.names[0].setText("B")
        assert not dialog.ok_button.isEnabled()
        dialog.names[0].setText("cats")
        app.pick(dialog.colours[0], "Blue")
        assert dialog.colours[1].currentText() == "Orange"
        app.pick(dialog.colours[1], "Green")
        app.press(dialog.ok_button)
        return dialog.result()

    app.open(points("a", "b"))
    monkeypatch.setattr(ClassEditor, "exec", run, raising=False)
    app.menu("Rename or recolour classes…")
    saved = documents.encode(app.session.scene)
    assert colours(app) == {"cats": BLUE, "b": GREEN}
    app.session.undo()
    app.settle()
    assert colours(app) == {"a": ORANGE, "b": BLUE}
    app.open(documents.decode(saved))
    assert colours(app) == {"cats": BLUE, "b": GREEN}
