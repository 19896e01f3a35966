"""Lines of working that come out as written, with as few digits as that takes."""

import math
import re
from collections.abc import Callable
from functools import lru_cache, reduce
from operator import add

from playground.core.arrays import Floats
from playground.core.frame import Moment
from playground.core.kernels import KernelKind
from playground.explain.blocks import Block, Remark, Working
from playground.explain.expressions import Expr, Num, Rest, Square, Vec, quantity
from playground.explain.numbers import as_read
from playground.i18n import tr

DIGITS = 4  # Of every result
OPERAND_DIGITS = (4, 5, 6, 8, 10, 12, 15)  # Tried in turn: cancellation needs more of them.
NOISE = 1e-13  # A result this small beside its parts is rounding error.
WHOLE_SUM = 5  # A sum of more terms is shortened…
SHORT_SUM = 3  # …to this many, and the rest.
FEW_POINTS, SMALL_NUMBERS = 20, 100  # A problem that one would work by hand

_LETTER = re.compile(r"(?<![A-Za-z])[A-Za-zα-ωŷȳ]\u0304?(?![A-Za-z])")
_SUBSCRIPT = re.compile(r"_([\d,]*\d|max|xx|xy|<i>[ij]</i>)")


@lru_cache(maxsize=256)
def symbols(text: str) -> str:
    """Our own formula as HTML: lone letters are italic, and "_3" is a subscript."""
    return _SUBSCRIPT.sub(r"<sub>\1</sub>", _LETTER.sub(r"<i>\g<0></i>", text))


def suits_fractions(moment: Moment) -> bool:
    """Whether this is a small problem in whole numbers, which one would work in fractions."""
    problem = moment.learner.problem
    if max(problem.X.shape) > FEW_POINTS or moment.learner.kernel.kind is KernelKind.RBF:
        return False
    return all(
        not (values % 1).any() and abs(values).max() <= SMALL_NUMBERS
        for values in (problem.X, problem.y)
    )


def formula(*texts: str) -> Working:
    """Rules in symbols alone. Unlike a typeset one's, these symbols can be pointed at."""
    return Working(
        ",  ".join(symbols(text.replace("<", "&lt;").replace(">", "&gt;")) for text in texts)
    )


def given(*pairs: tuple[str, Floats | float], digits: int = DIGITS) -> Working:
    """Values with no working: "x = (3, 3), y = 1"."""
    return Working(",  ".join(_stated(name, quantity(value), digits) for name, value in pairs))


def _stated(name: str, value: Num | Vec, digits: int = DIGITS) -> str:
    sign = "=" if all(_is_exact(x, digits) for x in _entries(value)) else "≈"
    return f"{symbols(name)} {sign} {value.text(digits)}"


def line(name: str, expr: Expr, result: Floats | float, after: str = "") -> Working:
    """The line "name = expr = result". The result is the core's; `expr` only shows the way to it.

    A name that ends in "←" is an update. Where no number of digits would make `expr` come out,
    the result stands alone.
    """
    return _line(name, expr, result, after)[0]


def lines_alike(*parts: tuple[str, Expr, Floats | float]) -> tuple[list[Block], int]:
    """Lines that share a number, and so must round it alike; and the digits that they use."""
    digits = max(_line(*part)[1] for part in parts)
    return [_line(*part, least=digits)[0] for part in parts], digits


def _line(
    name: str, expr: Expr, result: Floats | float, after: str = "", least: int = DIGITS
) -> tuple[Working, int]:
    lead = symbols(name) if name.endswith("←") else f"{symbols(name)} ="
    answer = quantity(result)
    wanted = _entries(answer)
    for digits in OPERAND_DIGITS[OPERAND_DIGITS.index(least) :]:
        worked = [expr.work_out(digits, k) for k in range(len(wanted))]
        clean = [
            0.0 if abs(x) < NOISE * size < math.inf else x
            for x, (_, size) in zip(wanted, worked, strict=True)
        ]
        misses = [_miss(x, *pair) for x, pair in zip(clean, worked, strict=True)]
        if all(miss <= 1 for miss in misses):
            exact = max(misses) < 1e-7 and all(map(_is_exact, clean))
            text = expr.text(digits)
            shown = _with_entries(answer, clean).text(DIGITS)
            if text == shown:
                break
            return Working(f"{lead} {text} {'=' if exact else '≈'} <b>{shown}</b>{after}"), digits
    return Working(_stated(name.removesuffix(" ←"), answer) + after), least


def _miss(result: float, value: float, size: float) -> float:
    """How far a reader's value is from the result shown, in units of its last digit."""
    shown = as_read(result, DIGITS)
    if value == shown:
        return 0.0
    if not math.isfinite(shown + value + size):
        return math.inf
    if shown == 0:
        return abs(value) / max(size, abs(value)) * math.pow(10, DIGITS)
    place = math.floor(math.log10(abs(shown))) + 1 - DIGITS
    in_full = shown.is_integer() and shown != float(f"{shown:.{DIGITS}g}")
    return abs(value - shown) / (1.0 if in_full else math.pow(10, max(place, -320)))


def _is_exact(x: float, digits: int = DIGITS) -> bool:
    return math.isclose(as_read(x, digits), x, rel_tol=1e-12)


def _entries(value: Num | Vec) -> list[float]:
    return value.entries if isinstance(value, Vec) else [value.value]


def _with_entries(value: Num | Vec, entries: list[float]) -> Num | Vec:
    if isinstance(value, Num):
        return Num(entries[0])
    values = value.values.copy()
    values[: len(entries) - 1], values[-1] = entries[:-1], entries[-1]
    return Vec(values)


def written_terms(count: int) -> int:
    """How many of a sum's terms are written out."""
    return count if count <= WHOLE_SUM else SHORT_SUM


def series(count: int, term: Callable[[int], Expr], rest: Callable[[int], Floats | float]) -> Expr:
    """A sum of `count` terms. If it is long, `rest(k)` adds up all but the first k."""
    shown = written_terms(count)
    parts = [term(k) for k in range(shown)]
    if shown < count:
        parts.append(Rest(quantity(rest(shown))))
    return reduce(add, parts) if parts else Num(0)


def plain_sum(terms: Floats) -> Expr:
    return series(len(terms), lambda k: Num(terms[k]), lambda k: float(terms[k:].sum()))


def dot(a: Floats, b: Floats) -> Expr:
    return series(len(a), lambda k: Num(a[k]) * b[k], lambda k: float(a[k:] @ b[k:]))


def with_footnote(blocks: list[Block]) -> list[Block]:
    """Say what square brackets mean, if there are any."""
    if any(type(block) is Working and "[" in block.html for block in blocks):
        return [*blocks, Remark(tr("A number in [ ] adds up the terms that are not written out."))]
    return blocks


def sample(X: Floats) -> Floats:
    """A few rows, spread through X: enough to tell the size of its columns."""
    return X[:: len(X) // 32 + 1]


def squares(values: Floats) -> Expr:
    return series(
        len(values), lambda k: Square(Num(values[k])), lambda k: float(values[k:] @ values[k:])
    )
