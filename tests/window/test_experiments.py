"""Experiments in the real window."""

import numpy as np
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QToolButton

from playground.core.run import END
from playground.files.examples import example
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
