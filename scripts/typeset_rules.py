"""Typeset the formulas of the explanations and lessons ahead, so that nothing waits for them."""

import json
import sys

from playground.explain.blocks import Rule
from playground.explain.typesetting import READY_MADE, typeset_anew
from playground.files.lessons import open_lesson, shipped_lessons
from playground.files.markup import paragraphs


def every_rule() -> list[str]:
    # Importing the registry has loaded every model's own rules.
    modules = [
        module
        for name, module in sorted(sys.modules.items())
        if name.startswith("playground.") and name.endswith(".rules")
    ]
    values = [value for module in modules for value in vars(module).values()]
    variants = [rule for value in values if isinstance(value, dict) for rule in value.values()]
    named = [value for value in (*values, *variants) if isinstance(value, Rule)]
    return [rule.latex for rule in named]


def every_formula() -> list[str]:
    slides = [slide for entry in shipped_lessons() for slide in open_lesson(entry.path).slides]
    texts = [s.text for s in slides] + [s.reveal.answer for s in slides if s.reveal]
    spans = [
        span
        for text in texts
        for _, words in text.versions
        for paragraph in paragraphs(words)
        for span in paragraph.spans
    ]
    return list(dict.fromkeys([*every_rule(), *(span.text for span in spans if span.formula)]))


if __name__ == "__main__":
    pictures = {latex: typeset_anew(latex) for latex in every_formula()}
    READY_MADE.write_text(json.dumps(pictures, indent=0) + "\n", encoding="utf-8")
