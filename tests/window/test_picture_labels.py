"""The words on a picture are true, and can be read."""

import numpy as np

from playground.core.run import END
from playground.files.examples import example
from playground.models import MODELS
from playground.pictures.canvas.labels import label_box
from playground.pictures.legend import legend_entries
from playground.pictures.marks import Texts


def test_a_log_scale_says_so_and_a_margins_name_covers_no_point(app):
    app.open(example("moons").scene().document, step=END)
    axis = app.tab("curve").plots[0].axes.up
    assert axis.kind.log and axis.labelText == "log scale" and len(axis.ticks()) > 2

    mapping = app.canvas.mapping
    points = mapping.to_pixels(app.document.data.values)
    named = [m for m in app.canvas.picture.marks if isinstance(m, Texts) and "f = " in m.texts[0]]
    assert len(named) == 2
    for name in named:
        box = label_box(mapping.to_pixels(name.xy[0]), name.texts[0], (0, 0), 1)
        assert not np.all((box[:2] - 8 < points) & (points < box[2:] + 8), axis=1).any()


def test_the_loss_axis_follows_the_threshold(app):
    app.open(example("overlap").scene(12).document.with_model(MODELS["logistic"]))
    plot = app.tab("loss").plots[0]
    assert plot.picture.across.title == "y·f: wrong below 0, right above"
    app.type_in(app.field("threshold").edit, "0.9")
    assert plot.picture.across.title == "y·f (the boundary is at f = 2.2, not 0)"


def test_the_penalty_view_names_its_marks(app):
    app.open(example("line").scene(8).document.with_settings(degree=2, ridge=1.0))
    names = {s.label for plot in app.tab("penalty").plots for s in legend_entries(plot.picture)}
    assert {"answer", "no penalty", "same error", "same penalty"} <= names
