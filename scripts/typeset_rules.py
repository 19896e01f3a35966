"""Typeset the explanations' formulas ahead, so that neither start-up nor a step waits for them."""

import json

from playground.explain import rules
from playground.explain.blocks import Rule
from playground.explain.typesetting import READY_MADE, typeset_anew


def every_rule() -> list[Rule]:
    named = [value for value in vars(rules).values() if isinstance(value, Rule)]
    return [*named, *rules.KERNELS.values()]


if __name__ == "__main__":
    pictures = {rule.latex: typeset_anew(rule.latex) for rule in every_rule()}
    READY_MADE.write_text(json.dumps(pictures, indent=0) + "\n", encoding="utf-8")
