import re
import runpy
from pathlib import Path

import pytest
import ziamath

from playground.files.lessons import open_lesson, shipped_lessons
from playground.files.markup import paragraphs
from playground.models.svm import SVM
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
    for slide, figures in zip(slides, getattr(lesson_figures, key)(slides), strict=True):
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
        assert len(formulas) <= 2
        for latex in formulas:
            typeset = ziamath.Latex(latex, size=18)
            assert typeset.getsize()[0] <= 340, latex
            assert "\\" not in typeset.mathmlstr(), f"unknown command in {latex}"
        assert len(re.findall(r"[A-Za-z']{2,}", " ".join(spans(slide, "en", formula=False)))) <= 75


@each_lesson
def test_a_question_comes_before_its_answer(key):
    assert 10 <= len(LESSONS[key].slides) <= 15
    questions = [slide for slide in LESSONS[key].slides if slide.reveal]
    assert len(questions) >= 5
    for slide in questions:
        now, then = lesson_figures.both(slide)
        assert now.status is None
        assert then.shortcut or then.step > now.step


@each_lesson
def test_each_slide_shows_a_view_that_its_model_has(key):
    for slide in LESSONS[key].slides:
        document = slide.scene.document
        features, is_svm = len(document.features), document.model is SVM
        method = document.settings.method
        offered = {
            "weights": (method, features) in [("primal", 2), ("gradient", 1)],
            "gram": len(document.data) <= 12 and (is_svm or method == "dual"),
            "dual": is_svm,
            "lift": document.classifies and features == 2,
        }
        assert offered.get(slide.scene.view.tab, True), slide.title
