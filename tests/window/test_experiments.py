"""Experiments in the real window."""

from contextlib import closing

import numpy as np
import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QToolButton

from playground.core.run import END
from playground.core.work import finish
from playground.explain.experiments import verdict
from playground.files.examples import example
from playground.files.lessons import open_lesson, save_lesson
from playground.models import MODELS
from playground.pictures.experiments.diagram import ExperimentDiagram
from playground.plots.export.options import ExportOptions
from playground.plots.export.pages import page_for
from playground.window import dialogs
from playground.window.teaching.writing import add_slide
from tests.driver import dots, ends, marks, texts


def open_example(app, title):
    app.menu(title)
    assert "experiment" not in app.tabs


def bar(app):
    return app.workspace.linked.experiment


def plots(app):
    return app.workspace.linked.pages.currentWidget().plots


def study(app):
    return app.session.view_state.study


def sweep_beside(app, name):
    field = app.field(name)
    assert not field.edit.findChildren(QToolButton)
    QApplication.sendEvent(field, QEvent(QEvent.Type.Enter))
    (button,) = field.edit.findChildren(QToolButton)
    app.press(button)


def test_a_sweep_previews_what_is_pointed_at_and_a_click_takes_it(app):
    app.open(example("overlap").scene(30))
    sweep_beside(app, "C")
    app.type_in(bar(app).values[0], "10, 0.01; 1")
    plot, sweep = plots(app)[0], study(app)
    assert sweep.finished and sweep.values == [[0.01, 1, 10]]
    assert dots(plot, "best") == [(sweep.best, 100 * sweep.errors[1].min())]
    assert not app.workspace.explanation.isVisible()

    height = plot.mapping.bounds.centre[1]
    app.move((0, height), plot)
    app.settle()
    previewed = ends(app.canvas, "boundary")
    assert app.document.settings.C == 1 and bar(app).answer.text().startswith("C = 0.01: ")
    supports = len(app.session.view_state.preview.support_ids(None))
    assert supports != len(app.session.view_state.support)
    assert app.status == f"Converged: {supports} support vectors"
    app.click((0, height), plot=plot)
    assert app.document.settings.C == 0.01 and app.session.view_state.preview is None
    assert np.allclose(ends(app.canvas, "boundary"), previewed)
    assert study(app) is sweep  # Nothing was run again.
    app.keys("Ctrl+Z")
    assert app.document.settings.C == 1


def test_a_second_setting_makes_a_heat_map_and_closing_brings_the_working_back(app):
    app.open(example("moons").scene(12))
    app.menu("Sweep a setting")
    app.type_in(bar(app).values[0], "1, 10")
    app.pick(bar(app).settings[1], "Gamma γ")
    app.type_in(bar(app).values[1], "0.1, 1, 3")
    assert study(app).shape == (2, 3) and len(texts(plots(app)[0])) == 6
    app.click((0, 2), plot=plots(app)[0])
    assert (app.document.settings.C, app.document.settings.gamma) == (1, 3)
    app.press(bar(app).end)
    assert "experiment" not in app.tabs and app.workspace.explanation.isVisible()
    app.keys("Ctrl+Z")
    assert study(app).shape == (2, 3)


def test_cancel_keeps_the_results_so_far_and_a_hidden_experiment_waits(app):
    open_example(app, "Random target line")
    app.menu("Repeat in random orders")
    assert marks(plots(app)[1], "Novikoff's bound")
    bar(app).count.picked.emit(10_000)
    assert app.session.busy and bar(app).progress.isVisible()
    while not study(app).done:
        QApplication.processEvents()
    app.press(bar(app).stop)
    assert 0 < study(app).done < 10_000 and bar(app).stop.text() == "Go on"
    bar(app).stop.click()
    assert app.session.busy
    app.tab("curve")
    assert not app.session.busy and not study(app).finished


def test_fresh_samples_follow_the_size_of_the_example(app):
    open_example(app, "Sine")
    app.menu("Repeat on fresh samples")
    app.pick(bar(app).count, "20 runs")
    few = study(app).variance
    assert bar(app).answer.text().startswith("Bias² ") and marks(plots(app)[0], "true function")
    app.type_in(app.workspace.sidebar.example.count.edit, "200")
    assert study(app).finished and study(app).variance < few / 10


def test_an_experiment_that_no_longer_suits_says_why(app):
    app.open(example("overlap").scene(12))
    app.menu("Sweep a setting")
    app.keys("Ctrl+1")
    assert "“C” is no numeric setting here" in plots(app)[0].picture.notes[0]


def test_a_pinned_run_steps_along_beside_the_canvas(app):
    app.open(example("line").scene().document.with_settings(rate=0.01))
    app.workspace.toolbar.pin.trigger()
    app.type_in(app.field("rate").edit, "0.1")
    app.menu("Compare with a pinned run")
    app.keys("Right", "Right")
    assert app.frame.step == study(app).frame.step == 2
    assert plots(app)[0].picture.title == "Pinned: Regression, η = 0.01, step 2"
    assert study(app).frame.moment.objective > app.frame.moment.objective


def test_pinned_runs_show_in_curve_and_weights(app):
    app.open(example("line").scene().document.with_settings(rate=0.1, start=(3, 3)), step=END)
    last = app.frame.moment.weights
    app.workspace.toolbar.pin.trigger()
    app.type_in(app.field("rate").edit, "0.05")
    name = "Regression, η = 0.1, Start = (3, 3)"
    assert marks(app.tab("curve").plots[0], name)
    path = ends(app.tab("weights").plots[0], name)
    assert np.allclose(path[[0, -1]], [(3, 3), (last.w[0], last.b)])


def test_a_pinned_svm_keeps_its_margins_and_support_vectors(app):
    app.open(example("three-points").scene().document)
    app.keys("Ctrl+3", "End")
    app.workspace.toolbar.pin.trigger()
    app.keys("Ctrl+1")
    colour = app.session.view_state.theme.pins[0]
    drawn = app.canvas.picture.marks
    (rings,) = [
        m
        for m in drawn
        if ((getattr(m, "glyphs", 0) and m.glyphs[0].edge) or "")[-6:] == colour[1:]
    ]
    (margins,) = [m for m in drawn if hasattr(m, "a") and m.style.colour == colour and m.style.dash]
    assert rings.xy.tolist() == [[3, 3], [1, 1]]
    assert set(margins.a.sum(axis=1).round(6)) == {2, 6}


@pytest.mark.parametrize("tab", ["experiment", "penalty"])
def test_a_result_never_stays_on_screen_for_another_model(app, tab):
    app.open(example("line").scene(8).document.with_settings(degree=2, ridge=1.0))
    sweep_beside(app, "ridge")
    app.tab(tab)
    app.keys("Ctrl+6")
    assert app.workspace.linked.tab.key == ("curve" if tab == "penalty" else tab)
    app.tab("experiment")
    assert "“ridge” is no numeric setting here" in plots(app)[0].picture.notes[0]
    assert not bar(app).answer.text()


def test_an_experiment_on_an_example_is_unsaved_work(app):
    open_example(app, "Sine")
    assert not app.window.unsaved_work()
    app.menu("Compare with a pinned run")
    (work,) = app.window.unsaved_work()
    assert work.content.view.experiment and app.window.isWindowModified()
    app.press(bar(app).end)
    assert not app.window.unsaved_work()


def test_ties_are_counted_and_the_middle_one_gets_the_star(app):
    app.open(example("overlap").scene(30))
    sweep_beside(app, "C")
    app.type_in(bar(app).values[0], "100, 101, 102, 103, 104")
    assert [x for x, _ in dots(plots(app)[0], "best")] == [2]
    assert [x for x, _ in dots(plots(app)[0], "as good")] == [0, 1, 3, 4]
    answer = bar(app).answer.text()
    assert answer.startswith("Best is C = 102: ") and "5 choices tie" in answer


@pytest.mark.parametrize("entry", ["Sweep a setting", "Error against the number of points"])
def test_an_exported_answer_lies_under_the_plots_in_reading_order(app, entry):
    app.open(example("overlap").scene(12))
    app.menu(entry)
    options = ExportOptions(ExperimentDiagram, (500, 400))
    with closing(page_for(options)) as page:
        finish(page.draw(finish(options.view_state(app.session.scene))))
        assert page._caption == " ".join(verdict(study(app))) != ""
        assert page.view.height() < page._caption_box.top() < page._caption_box.bottom() < 400
        assert page.size.toTuple() == (500, 400) and not page.view.plots[0].picture.notes


def test_a_students_own_learner_is_refused_in_words(app, tmp_path, monkeypatch):
    path = tmp_path / "mine.py"
    path.write_text(MODELS["perceptron"].templates[0].source)
    monkeypatch.setattr(dialogs, "file_to_open", lambda *_: path)
    app.open(example("three-points").scene())
    app.menu("Run a Python file…")
    app.menu("Repeat in random orders")
    assert "cannot use your own learner" in plots(app)[0].picture.notes[0]
    app.menu("Back to the built-in learner")
    assert study(app).finished


def test_a_slide_shows_its_experiment(app, tmp_path):
    app.open(example("line").scene(8))
    sweep_beside(app, "ridge")
    errors, presentation = study(app).errors, app.workspace.presentation
    add_slide(presentation)
    save_lesson(presentation.lesson, tmp_path / "saved.lesson")
    presentation.open(open_lesson(tmp_path / "saved.lesson"))
    app.settle()
    assert plots(app)[0].isVisible() and marks(plots(app)[1], "x")
    assert np.array_equal(study(app).errors, errors)
