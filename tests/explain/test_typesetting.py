from playground.explain.typesetting import ready_made
from scripts.typeset_rules import every_formula


def test_every_rule_and_every_lessons_formula_is_typeset_ahead():
    assert list(ready_made()) == every_formula(), "Run scripts/typeset_rules.py."
