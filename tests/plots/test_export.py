from dataclasses import replace

import numpy as np
import pytest

from playground.core.run import END
from playground.core.scene import Scene
from playground.core.work import finish
from playground.files.errors import FileError
from playground.files.examples import first_scene
from playground.models import blank_document
from playground.models.svm import SVM
from playground.pictures.tabs import offered_tabs
from playground.pictures.theme import DARK, LIGHT
from playground.plots.export import ExportOptions, animation, film, formats, picture
from tests.helpers import (
    blobs,
    five_points,
    labelled,
    regression,
    tab_keys,
    tab_of,
    three_points,
    xor,
)
from tests.plots.reopen import Pdf, difference, gif_frames, opened, rgb, svg_pixels, svg_texts

pytestmark = pytest.mark.usefixtures("qapp")
SIZE = (400, 300)
NAMES = ("<b>", "50%_a", "=1+1", "a&amp;b")
DOCUMENTS = (
    five_points("svm"),
    regression([[1], [2], [3], [5]], [2, 1, 4, 4], method="gradient", max_steps=20),
    labelled(*blobs(0, n=12, d=3), "perceptron"),
    regression([[1, 0], [2, 3], [3, 1], [5, 4]], [2, 1, 4, 4], method="coordinate", lasso=0.1),
)


def exported(scene, suffix, tab=None, **options):
    return finish(
        picture(scene, suffix, ExportOptions(tab_of(scene.document, tab), SIZE, **options))
    )


def renamed(document, names=NAMES):
    return replace(document, data=replace(document.data, columns=names[:2], classes=names[2:]))


@pytest.mark.parametrize("tab", [None, *tab_keys()])
def test_every_view_is_the_same_picture_in_every_format(tab):
    document = next(d for d in DOCUMENTS if tab is None or tab in offered_tabs(d))
    theme = DARK if len(tab or "") % 2 else LIGHT
    png, svg, pdf = (exported(Scene(document, 2), s, tab, theme=theme) for s in formats.FORMATS)
    png, drawn, pdf = opened(png), svg_pixels(svg), Pdf(pdf)
    assert tuple(png[0, 0]) == rgb(theme.paper)
    assert difference(png, np.broadcast_to(png[0, 0], png.shape)) > 0.03
    assert png.shape[:2] == (2 * len(drawn), 2 * drawn.shape[1])
    assert difference(png, drawn) < 0.02
    assert pdf.points == (drawn.shape[1] * 3 // 4, len(drawn) * 3 // 4)
    assert sorted("".join(pdf.text.split())) == sorted("".join("".join(svg_texts(svg)).split()))


@pytest.mark.parametrize(
    ("tab", "names"), [(None, NAMES), ("points", NAMES), ("scores", NAMES[2:])]
)
def test_names_stay_text(tab, names):
    scene = Scene(renamed(five_points("svm")), END)
    assert set(names) <= set(svg_texts(exported(scene, ".svg", tab)))
    text = Pdf(exported(scene, ".pdf", tab)).text
    assert [name for name in names if name not in text] == []


def test_a_control_character_in_a_name_leaves_the_svg_valid():
    scene = Scene(renamed(five_points("svm"), ("a\x01b", *NAMES[1:])))
    assert NAMES[1] in svg_texts(exported(scene, ".svg"))


def test_the_legend_is_in_the_picture():
    texts = svg_texts(exported(Scene(five_points("svm"), END), ".svg"))
    assert {"c0", "c1", "boundary", "margins", "free support vector"} <= set(texts)


def test_the_legend_names_test_points_only_if_there_are_some():
    document = five_points("svm")
    for scene, named in (Scene(document), False), (Scene(document.prepared(test_share=0.4)), True):
        assert ("test point" in svg_texts(exported(scene, ".svg"))) == named


def test_another_process_writes_a_large_drawing_just_as_this_one_would(monkeypatch):
    scene, made = Scene(labelled(*blobs(0, n=700), max_steps=3), END), []
    for limit in (0, 10**9):
        monkeypatch.setattr(formats, "SMALL_RECORDING", limit)
        made.append((exported(scene, ".svg"), Pdf(exported(scene, ".pdf")).page))
    assert made[0] == made[1]
    assert made[0][0].count(b"<circle") + made[0][0].count(b"<ellipse") >= 350


def test_a_long_table_says_that_it_is_cut():
    svg = exported(Scene(labelled(*blobs(0, n=200))), ".svg", "points")
    assert "The first 150 of 200 points." in svg_texts(svg)


def test_a_huge_picture_gets_a_lower_density(monkeypatch):
    monkeypatch.setattr(formats, "MOST_PIXELS", 5 * 400 * 300)
    assert opened(exported(first_scene(), ".png", density=6)).shape == (600, 800, 3)


def test_points_that_cannot_be_trained_on_are_pictured_alone():
    scene = Scene(labelled([(1, 2), (3, 4)], [0, 0]))
    texts = svg_texts(exported(scene, ".svg"))
    assert ("c0" in texts, "boundary" in texts) == (True, False)
    with pytest.raises(FileError, match="class"):
        exported(scene, ".svg", "curve")


def test_an_export_can_be_dropped_at_any_pause():
    """Qt would warn of a painter left open, which fails a test."""
    scene, options = Scene(three_points("perceptron"), 1), ExportOptions(None, SIZE)
    pauses = sum(1 for _ in picture(scene, ".pdf", options))
    assert pauses > 10
    for count in range(1, pauses, 3):
        work = picture(scene, ".pdf", options)
        for _ in range(count):
            next(work)
        work.close()


def test_a_gif_glides_to_each_step_in_a_view_that_holds_still():
    scene, told = first_scene(), []
    content = finish(
        animation(scene, ExportOptions(None, SIZE), lambda *counts: told.append(counts))
    )
    frames, times = gif_frames(content)
    assert (len(frames), times[-1], told[-1]) == (8 + 7 * 7, film.LAST, (8, 9))
    assert times[1:8] == (film.GLIDING,) * 7
    assert 0 < difference(frames[16], frames[18]) < difference(frames[16], frames[24])
    for frame in frames:  # The numbers up the side, and those along the bottom
        for part in (np.s_[44:260, :30], np.s_[240:264]):
            assert np.array_equal(frame[part], frames[0][part])
    frames = frames[::8]
    for step in (1, 7):
        still = picture(
            replace(scene, step=step), ".png", ExportOptions(None, (400, 300 - film.STRIP))
        )
        assert difference(frames[step][: -film.STRIP], opened(finish(still))) < 0.01
    assert difference(frames[1], frames[7]) > 0.1


def test_a_long_run_is_capped(monkeypatch):
    monkeypatch.setattr(film, "MOST_FRAMES", 24)
    frames, _ = gif_frames(
        finish(animation(Scene(xor("perceptron")), ExportOptions(None, (300, 200))))
    )
    assert 24 < len(frames) <= 24 + 23 * 5


@pytest.mark.parametrize("length", [0, 99, 100, 101, 150, 100_000, 22_500_000])
def test_the_sample_has_the_early_steps_and_the_last(length):
    steps = film.sampled(length)
    assert (len(steps), steps[-1]) == (min(length + 1, 100), length)
    assert steps[:20] == list(range(min(length + 1, 20)))
    assert steps == sorted(set(steps))


def test_there_is_no_gif_of_nothing():
    with pytest.raises(FileError, match="point"):
        finish(animation(Scene(blank_document().with_model(SVM)), ExportOptions(None, SIZE)))
