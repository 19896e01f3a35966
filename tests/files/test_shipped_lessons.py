import re
import runpy
from pathlib import Path

import pytest
import ziamath

from playground.files.lessons import open_lesson, shipped_lessons
from playground.files.markup import paragraphs
from playground.files.staging import Pane
from playground.pictures.tabs import offered_tabs
from playground.window.teaching.giveaways import giveaways
from tests.files import lesson_figures

SCRIPTS = Path(__file__).parents[2] / "scripts"
LESSONS = {entry.key: open_lesson(entry.path) for entry in shipped_lessons()}
LANGUAGES = ("en", "zh_CN")
NUMBER = re.compile(r"−?\d+(?:,\d{3})*(?:\.\d+)?")

each_lesson = pytest.mark.parametrize("key", LESSONS)


def texts(slide):
    return [slide.text, *([slide.reveal.answer] if slide.reveal else [])]


def spans(slide, language, *, formula):
    blocks = [block for text in texts(slide) for block in paragraphs(text.get(language))]
    return [span.text for block in blocks for span in block.spans if span.formula == formula]


def test_the_files_match_their_source(monkeypatch):
    monkeypatch.syspath_prepend(SCRIPTS)
    source = runpy.run_path(str(SCRIPTS / "make_lessons.py"))["LESSONS"]
    assert source == LESSONS, "run scripts/make_lessons.py"
    assert [entry.title for entry in shipped_lessons()] == [s.title for s in source.values()]


@each_lesson
def test_every_figure_is_the_core_s_in_both_languages(key):
    slides = LESSONS[key].slides
    by_title = {slide.title.get("en"): slide for slide in slides}
    worked_out = {slide.title: f for slide, f in lesson_figures.FIGURES[key](by_title)}
    for slide in slides:
        figures = worked_out.get(slide.title, [])
        english, chinese = (
            NUMBER.findall(" ".join(spans(slide, language, formula=False)))
            for language in LANGUAGES
        )
        assert english == chinese, slide.title
        assert len(english) == len(figures), slide.title
        for written, figure in zip(english, figures, strict=True):
            decimals = len(written.partition(".")[2])
            value = float(written.replace("−", "-").replace(",", ""))
            # One digit claims to be exact. Longer figures may be rounded.
            allowed = 1e-6 if len(written.lstrip("−")) == 1 else 0.5 * 10**-decimals
            assert value == pytest.approx(figure, abs=allowed), slide.title


@each_lesson
def test_all_markup_is_typeset_and_fits_the_panel(key):
    for slide in LESSONS[key].slides:
        for language in LANGUAGES:
            assert all(language in dict(text.versions) for text in [slide.title, *texts(slide)])
            assert not set("$*\\") & set("".join(spans(slide, language, formula=False)))
        formulas = spans(slide, "en", formula=True)
        assert formulas == spans(slide, "zh_CN", formula=True)
        assert len(formulas) <= 3
        for latex in formulas:
            typeset = ziamath.Latex(latex, size=18)
            assert typeset.getsize()[0] <= 340, latex
            assert "\\" not in typeset.mathmlstr(), f"unknown command in {latex}"
        assert len(re.findall(r"[A-Za-z']{2,}", " ".join(spans(slide, "en", formula=False)))) <= 65


@each_lesson
def test_a_lesson_asks_questions_that_do_not_show_their_answers_and_ends_with_a_summary(key):
    slides = LESSONS[key].slides
    assert slides[-1].title.get("en") == "Summary"
    assert sum(slide.reveal is not None for slide in slides) >= 2
    assert [cause for slide in slides for cause in giveaways(slide)] == []


@each_lesson
def test_each_slide_has_the_view_and_the_controls_that_it_names(key):
    for slide in LESSONS[key].slides:
        document, view = slide.scene.document, slide.scene.view
        assert view.tab in offered_tabs(document, view), slide.title
        assert set(slide.staging.controls) <= document.settings.in_use().keys(), slide.title
        assert len(slide.staging.shown(asking=False) - {Pane.NUMBERS}) <= 2, slide.title
