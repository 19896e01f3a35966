import shutil
import subprocess
from dataclasses import replace

import numpy as np
import pytest

from playground.core.scene import Scene
from playground.core.work import finish
from playground.files.errors import FileError
from playground.files.exports import export_text
from playground.files.exports.sheets import sheets_latex
from playground.files.exports.worksheet import worksheet_of
from playground.models import MODELS
from playground.practice.exercise import exercise_kind
from playground.practice.figure import Figure
from playground.practice.problems import another
from playground.practice.sheets import SheetTable, key_sheet, problem_sheet
from tests.files.exports.test_tables import awkward, exported
from tests.helpers import blobs, labelled, regression, three_points


def tables(document, step=0):
    sheet = finish(worksheet_of(Scene(document, step)))
    assert sum(isinstance(part, Figure) for part in sheet.parts) == 1
    found = [part for part in sheet.parts if isinstance(part, SheetTable)]
    return [t.rows for t in found if not t.to_fill], [t.rows[1:] for t in found if t.to_fill]


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("model", MODELS)
def test_a_worksheet_lists_every_point_and_few_steps(model, classes):
    points, (steps, *_) = tables(labelled(*blobs(0, n=60, classes=classes), model))
    assert [n for table in points for n in table[0][1:]] == [str(k) for k in range(1, 61)]
    assert len(steps) <= 9
    assert not steps[-1][-1]


def test_descent_goes_on_from_the_present_step():
    document = regression([0, 1, 2, 3], [1, 3, 2, 6], rate=0.1)
    _, (steps, closed) = tables(document, 1)
    assert steps == [["1", "−6.25", "−3", "0.625", "0.3"], ["2", *[""] * 4], ["3", *[""] * 4]]
    assert closed == [["", ""]]
    assert [row[0] for row in tables(document, 50)[1][0]] == [str(k) for k in range(43, 53)]
    assert len(exported(document, ".csv", worksheet=True).splitlines()) == 11


def test_too_many_points_are_refused():
    with pytest.raises(FileError, match="5,000"):
        finish(
            export_text(Scene(regression(np.arange(3e3), np.arange(3e3))), ".md", worksheet=True)
        )


def test_names_stay_text_on_a_worksheet():
    assert r"| &lt;b&gt;\|\*x\* |" in exported(awkward(), ".md", worksheet=True)


def compiled(engine, source, folder):
    """The text of the PDF."""
    if not (shutil.which(engine) and shutil.which("pdftotext")):
        pytest.skip("LaTeX is not installed")
    (folder / "a.tex").write_text(source, "utf-8")
    command = [engine, "-halt-on-error", "-interaction=nonstopmode", "a.tex"]
    done = subprocess.run(command, cwd=folder, capture_output=True)
    assert done.returncode == 0, done.stdout
    return subprocess.check_output(["pdftotext", folder / "a.pdf", "-"]).decode()


def test_every_kind_of_sheet_and_key_compiles(tmp_path):
    sheets = [finish(worksheet_of(Scene(awkward())))]
    for model in (model for model in MODELS.values() if model.practice):
        for kind in model.practice.exercises:
            own = three_points(model.key, method=kind.methods[0])
            document = finish(another(own, 0))
            assert exercise_kind(document) is kind
            sheets += [finish(make(document, "Title")) for make in (problem_sheet, key_sheet)]
    assert compiled("pdflatex", "\n".join(sheets_latex(sheets)), tmp_path).count("Title") == 14


def test_greek_and_cyrillic_names_are_kept(tmp_path):
    document = three_points("perceptron")
    document = document.with_data(replace(document.data, columns=("γλυκύτητα", "Высота")))
    text = compiled("xelatex", exported(document, ".tex"), tmp_path)
    assert "γλυκύτητα, Высота" in text
