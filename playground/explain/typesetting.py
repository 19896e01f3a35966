"""Formulas as SVG, in black type of `SIZE` pixels."""

import json
from functools import cache, lru_cache
from pathlib import Path

SIZE = 15
READY_MADE = Path(__file__).parents[1] / "resources" / "rules.json"  # By scripts/typeset_rules.py


@cache
def ready_made() -> dict[str, str]:
    pictures: dict[str, str] = json.loads(READY_MADE.read_bytes())
    return pictures


@lru_cache(maxsize=256)
def typeset(latex: str) -> str:
    return ready_made().get(latex) or typeset_anew(latex)


def typeset_anew(latex: str) -> str:
    import ziamath  # It takes a fifth of a second to load, and two frames for each formula.

    ziamath.config.svg2 = False  # Qt reads only the older SVG.
    ziamath.config.precision = 2
    return str(ziamath.Latex(latex, size=SIZE).svg())
