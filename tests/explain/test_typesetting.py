import re

from playground.explain.typesetting import ready_made, typeset
from scripts.typeset_rules import every_formula


def test_every_rule_and_every_lessons_formula_is_typeset_ahead():
    assert list(ready_made()) == every_formula(), "Run scripts/typeset_rules.py."


def test_chinese_in_a_formula_becomes_text_of_the_right_size():
    svg = typeset(r"\frac{\text{a 损失}}{w_{权}}")
    found = re.findall(r'scale\(([\d.]+)\)"[^>]*>(.)</text>', svg)
    assert [character for _, character in found] == ["损", "失", "权"]
    assert float(found[2][0]) < float(found[0][0])
