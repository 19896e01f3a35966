import shutil
import subprocess

import pytest

from playground.files.documents import open_scene


def text_of(pdf):
    if not shutil.which("pdftotext"):
        pytest.skip("Poppler is not installed")
    return subprocess.run(["pdftotext", pdf, "-"], capture_output=True, check=True).stdout.decode()


def test_a_folder_of_sheets_with_one_key(qapp, command, train, tmp_path):
    folder = tmp_path / "week" / "1"
    options = "--model perceptron --variants 2 --seed 7 --ties positive --no-bias"
    assert command("homework", folder, options)[::2] == (0, "")
    sheets = [f"sheet-0{k}.{kind}" for k in (1, 2) for kind in ("pdf", "playground", "tex")]
    assert sorted(path.name for path in folder.iterdir()) == ["key.pdf", "key.tex", *sheets]
    settings = open_scene(folder / "sheet-02.playground").document.settings
    assert (settings.ties, settings.bias) == ("positive", False)
    run = train(folder / "sheet-02.playground")
    assert run["status"] == "converged"
    assert 4 <= run["steps"] <= 8

    command("homework", tmp_path / "again", options)
    assert (tmp_path / "again" / "key.tex").read_bytes() == (folder / "key.tex").read_bytes()
    sheet, key = text_of(folder / "sheet-02.pdf"), text_of(folder / "key.pdf")
    assert "Perceptron: sheet 2" in sheet
    assert "ŷ is +1 if f ≥ 0" in sheet
    assert "Seed" not in sheet
    assert "Key to sheet 2" in key
    assert "Seed 7" in key


@pytest.mark.parametrize(
    ("options", "method", "bound"),
    [("", "exact", float("inf")), ("-C 1", "exact", 1), ("--method smo", "smo", 1)],
)
def test_an_svm_has_a_hard_margin_unless_asked(qapp, command, tmp_path, options, method, bound):
    assert command("homework", tmp_path, "--model svm --variants 1", options)[0] == 0
    settings = open_scene(tmp_path / "sheet-01.playground").document.settings
    assert (settings.method, settings.bound) == (method, bound)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--variants 2", "--model"),
        ("--model svm --variants 0", "from 1 to 200"),
        ("--model svm --variants 201", "from 1 to 200"),
        ("--model svm --seed -1", "--seed"),
        ("--model svm --kernel rbf", "--kernel"),
        ("--model svm --method hinge", "--method"),
        ("--model regression --lasso 1", "--lasso"),
        ("--model regression --degree 2", "--degree"),
        ("--model perceptron --start 1,2", "3"),
    ],
)
def test_bad_options_write_nothing(qapp, command, tmp_path, options, cause):
    status, _, errors = command("homework", tmp_path / "set", options)
    assert (status, cause in errors, list(tmp_path.iterdir())) == (2, True, [])


def test_no_sheet_is_left_with_anothers_key(qapp, command, tmp_path):
    command("homework", tmp_path, "--model regression --variants 2")
    key = (tmp_path / "key.pdf").read_bytes()
    status, _, errors = command("homework", tmp_path, "--model regression --variants 1 --seed 3")
    assert (status, "sheet-02.pdf" in errors, (tmp_path / "key.pdf").read_bytes()) == (2, True, key)
    assert command("homework", tmp_path / "key.pdf", "--model regression --variants 1")[0] == 2


def test_a_worksheet_as_a_pdf(qapp, command, three, tmp_path):
    assert command("export", three, tmp_path / "a.pdf", "--worksheet")[0] == 0
    assert "The last update used point 1." in text_of(tmp_path / "a.pdf")
