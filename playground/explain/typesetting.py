"""Formulas as SVG, in black type of `SIZE` pixels."""

import json
import re
from functools import cache, lru_cache
from pathlib import Path
from xml.etree import ElementTree

SIZE = 15
READY_MADE = Path(__file__).parents[1] / "resources" / "rules.json"  # By scripts/typeset_rules.py
_CHINESE = re.compile(r"([\u3001-\u303f\u3400-\u9fff\uff01-\uff5e])")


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
    if not _CHINESE.search(latex):
        return str(ziamath.Latex(latex, size=SIZE).svg())
    return _with_characters(ziamath.Math(_with_squares(ziamath.zmath.tex2mml(latex)), SIZE).svg())


# The mathematical font has no Chinese. So each character is set as a square, whose colour is that
# character's code, and the square is then swapped for text, which is drawn in the system's fonts.


def _with_squares(mathml: str) -> str:
    tree = ElementTree.fromstring(mathml)
    for leaf in [leaf for leaf in tree.iter() if _CHINESE.search(leaf.text or "")]:
        pieces, kind = filter(None, _CHINESE.split(leaf.text or "")), leaf.tag
        leaf.tag, leaf.text = "mrow", None
        for piece in pieces:
            if _CHINESE.match(piece):
                ElementTree.SubElement(leaf, "mtext", mathcolor=f"#fe{ord(piece):04x}").text = "⬛"
            else:
                ElementTree.SubElement(leaf, kind).text = piece
    for element in tree.iter():
        element.tag = element.tag.rpartition("}")[2]  # ziamath reads no namespace prefixes.
    return ElementTree.tostring(tree, encoding="unicode")


def _with_characters(svg: str) -> str:
    def character(square: re.Match[str]) -> str:
        corners = [float(value) for value in re.findall(r"-?[\d.]+", square[1])]
        left, top, bottom = min(corners[::2]), min(corners[1::2]), max(corners[1::2])
        # Qt rounds a font's size to whole pixels, so the text is scaled instead.
        place = f"translate({left} {top}) scale({(bottom - top) / 100})"
        text = chr(int(square[2], 16))
        return f'<text transform="{place}" y="88" font-size="100" fill="black">{text}</text>'

    return re.sub(r'<path d="([^"]*)" fill="#fe([0-9a-f]{4})" />', character, svg)
