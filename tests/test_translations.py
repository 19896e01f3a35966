"""When one of these fails, run scripts/translations.py and fill in what it prints."""

import ast
import re
from string import Formatter

import pytest
from babel.messages import Catalog
from babel.messages.mofile import read_mo

from playground.i18n import TRANSLATIONS, language, set_language, tr, tr_count
from scripts.translations import (
    PACKAGE,
    TRANSLATED,
    calls,
    extracted,
    forms,
    read,
    untranslated,
    update,
)

HAN = "[\u4e00-\u9fff]"


@pytest.fixture(autouse=True)
def back_to_english():
    yield
    set_language("en")


@pytest.fixture(scope="module")
def sentences():
    return extracted()


@pytest.fixture(scope="module", params=TRANSLATED)
def catalogue(request):
    return read(TRANSLATIONS / f"{request.param}.po")


def ids(catalogue):
    return {entry.id for entry in catalogue if entry.id}


def pairs(catalogue):
    """Each translation, with the English that it stands for: the plural, if there is one."""
    return [(forms(e.id)[-1], text) for e in catalogue if e.id for text in forms(e.string) if text]


def shipped(path):
    """Not its bytes, which name the version of Babel."""
    with path.open("rb") as file:
        return set(pairs(read_mo(file)))


def placeholders(text):
    return {field[1:] for field in Formatter().parse(text) if field[1] is not None}


def run_on_import(code):
    """The lines that translate outside any function's body. A default value is outside."""
    for node in ast.walk(code):
        if isinstance(node, ast.FunctionDef):
            node.body = []
        elif isinstance(node, ast.Lambda):
            node.body = ast.Constant(None)
    return sorted(call.lineno for call, _ in calls(code) if ast.unparse(call.func) != "phrase")


def test_every_sentence_in_the_source_is_translated(sentences, catalogue):
    assert ids(sentences) - ids(catalogue) == set()
    assert [entry.id for entry in untranslated(catalogue)] == []


def test_no_entry_is_obsolete_or_a_guess(sentences, catalogue):
    assert ids(catalogue) - ids(sentences) == set()
    assert not catalogue.obsolete
    assert [entry.id for entry in catalogue if entry.fuzzy] == []


def test_the_compiled_catalogue_is_up_to_date(catalogue):
    assert shipped(TRANSLATIONS / f"{catalogue.locale_identifier}.mo") == set(pairs(catalogue))


@pytest.mark.parametrize(
    "parts",
    [placeholders, lambda text: re.findall(r"&(?=\w)|\[\*\]|\n|…$", text)],
    ids=["placeholders", "mnemonics, line breaks and ellipses"],
)
def test_a_translation_keeps_the_working_parts(catalogue, parts):
    assert [pair for pair in pairs(catalogue) if parts(pair[0]) != parts(pair[1])] == []


def test_chinese_is_in_chinese_with_full_width_punctuation():
    chinese = pairs(read(TRANSLATIONS / "zh_CN.po"))
    names = r"\{.*?\}|Hyperplane Playground|\b[A-Z]+\b"
    wordy = [text for _, text in chinese if re.search("[a-z]{2}", re.sub(names, "", text))]
    assert [text for text in wordy if not re.search(HAN, text)] == []
    assert [text for _, text in chinese if re.search(HAN + r"[,.:;?!](\s|$)", text)] == []


def test_nothing_is_translated_before_the_language_is_chosen():
    lines = {path: run_on_import(ast.parse(path.read_bytes())) for path in PACKAGE.rglob("*.py")}
    assert {path: found for path, found in lines.items() if found} == {}


def test_translating_on_import_is_noticed():
    code = """A = tr("a")
class B:
    b = [i18n.tr("b")]
    def c(self, c=tr("c")):
        return tr("later")
later = lambda: tr("later")"""
    assert run_on_import(ast.parse(code)) == [1, 3, 4]


@pytest.mark.parametrize(
    "call", ["tr(name)", 'tr(f"{n} points")', 'tr("a" if n else "b")', 'tr_count("a", many, n)']
)
def test_a_sentence_that_is_no_literal_is_refused(tmp_path, call):
    (tmp_path / "panel.py").write_text(f"\n{call}")
    with pytest.raises(ValueError, match=r"panel\.py:2"):
        extracted(tmp_path)


def test_the_script_keeps_adds_drops_and_lists(tmp_path):
    (tmp_path / "panel.py").write_text(
        """print(f"{tr('Loss')}", tr("New {a}", a=tr("Inner")), tr_count("{n} a", "{n} as", 2))"""
    )
    path = tmp_path / "zh_CN.po"
    path.write_bytes((TRANSLATIONS / path.name).read_bytes())
    additions = Catalog()
    additions.add(("{n} a", "{n} as"), ("{n} 个",))
    empty = update(path, extracted(tmp_path), additions)
    assert ids(empty) == {"New {a}", "Inner"}
    assert pairs(read(path)) == [("Loss", "损失"), ("{n} as", "{n} 个")]
    assert "#: panel.py\n" in path.read_text(encoding="utf-8")
    assert "#~" not in path.read_text(encoding="utf-8")
    assert shipped(path.with_suffix(".mo")) == {("Loss", "损失"), ("{n} as", "{n} 个")}


def test_sentences_follow_the_language():
    def said():
        counts = [tr_count("{n} mistake", "{n} mistakes", n) for n in (1, 1200)]
        return [language(), tr("loss {loss}", loss="{0}"), *counts]

    set_language("zh_CN")
    assert said() == ["zh_CN", "损失 {0}", "1 个误分类点", "1,200 个误分类点"]
    set_language("en")
    assert said() == ["en", "loss {0}", "1 mistake", "1,200 mistakes"]


def test_an_unknown_language_changes_nothing():
    set_language("zh_CN")
    with pytest.raises(ValueError, match="fr"):
        set_language("fr")
    assert (language(), tr("Loss")) == ("zh_CN", "损失")
