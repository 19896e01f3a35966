import csv
import io
import shutil
import subprocess
from dataclasses import replace

import numpy as np
import pytest

from playground.core.scene import Scene
from playground.core.work import finish
from playground.explain import step_table
from playground.files.errors import FileError
from playground.files.exports import TABLES, export_text
from playground.files.tables import load, read_table
from playground.models import blank_document
from tests.helpers import blobs, five_points, labelled, three_points

LABELS = ("=1+1", "<b>|*x*", "50%_a \\input{x} $&#~^")


def exported(document, suffix, step=-1, **options):
    return finish(export_text(Scene(document, step), suffix, **options)).decode("utf-8-sig")


def awkward():
    document = labelled(*blobs(0, n=9, classes=3), "perceptron", max_steps=3)
    return document.with_data(replace(document.data, classes=LABELS, columns=LABELS[1:]))


def test_the_textbook_table_in_each_format():
    document = three_points("perceptron")
    rows = list(csv.reader(io.StringIO(exported(document, ".csv"))))
    assert rows[0] == ["Step", "Point", "y·f", "w1", "w2", "b", "Loss", "Mistakes"]
    assert (len(rows), rows[-1]) == (9, ["7", "3", "-2", "1", "1", "-3", "0", "0"])
    assert "| 7 | 3 | −2 | 1 | 1 | −3 | 0 | 0 |\n" in exported(document, ".md")
    assert "$7$ & $3$ & $-2$ & $1$ & $1$ & $-3$ & $0$ & $0$ \\\\\n" in exported(document, ".tex")


@pytest.mark.parametrize(("step", "filled"), [(0, 0), (3, 3), (7, 1), (-1, 1)])
def test_a_worksheet_always_leaves_something_to_do(step, filled):
    lines = exported(three_points("perceptron"), ".csv", step, worksheet=True).splitlines()
    assert lines[filled + 2 :] == [f"{k},,,,,,," for k in range(filled + 1, 8)]
    assert not lines[filled + 1].endswith(",")


def test_a_scene_that_has_not_begun_gives_the_whole_run():
    document = three_points("perceptron")
    assert exported(document, ".md", 0) == exported(document, ".md")


def test_labels_stay_text():
    cells = [cell for row in csv.reader(io.StringIO(exported(awkward(), ".csv"))) for cell in row]
    assert f"'=1+1 against {LABELS[1]}" in cells
    assert not any(cell.startswith("=") for cell in cells)

    markdown = exported(awkward(), ".md")
    assert r"| =1+1 against &lt;b&gt;\|\*x\* |" in markdown
    assert r"50%\_a \\input{x} \$&amp;#\~^" in markdown

    latex = exported(awkward(), ".tex")
    assert r"\(<\)b\(>\)" in latex
    assert r"50\%\_a \textbackslash{}input\{x\} \$\&\#" in latex

    data = load(read_table(exported(awkward(), ".csv", data=True))).data
    assert set(data.classes) == set(LABELS)
    assert np.array_equal(data.values, awkward().data.values)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="LaTeX is not installed")
@pytest.mark.parametrize("document", [awkward(), five_points("svm", C=np.inf)])
def test_latex_compiles(document, tmp_path):
    (tmp_path / "steps.tex").write_text(exported(document, ".tex"), "utf-8")
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "steps.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, done.stdout


def test_chinese_asks_for_an_engine_that_can_set_it():
    document = three_points("perceptron")
    assert "xelatex" not in exported(document, ".tex")
    document = document.with_data(replace(document.data, columns=("密度", "含糖率")))
    assert "{ctexart}" in exported(document, ".tex")


@pytest.mark.parametrize("suffix", TABLES)
def test_a_cut_table_says_so(suffix, monkeypatch):
    monkeypatch.setattr(step_table, "MOST_STEPS", 4)
    assert "Only the first 4 of 7 steps" in exported(three_points("perceptron"), suffix)


def test_the_work_can_be_stopped_between_rows():
    assert len(list(export_text(Scene(three_points("perceptron")), ".md"))) > 3 * 7
    assert len(list(export_text(Scene(three_points("perceptron")), ".csv", data=True))) == 3


def test_nothing_to_train_on_is_a_file_error():
    with pytest.raises(FileError):
        finish(export_text(Scene(blank_document()), ".md"))
