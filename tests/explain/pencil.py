"""Read an explanation as a student would: as text, redoing its arithmetic."""

import ast
import html
import math
import operator
import re

import numpy as np

from playground.explain.blocks import Definition, Equation, Fold, Rule, Working, unfolded

OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
}
FUNCTIONS = {"max": max, "min": min, "sqrt": math.sqrt}
SPELLING = {"−": "-", "×": "*", "²": "**2", "√": "sqrt", "∞": "1e999", "…, ": ""}
WORKED = re.compile(r"(.*) [=←] (.*?) ([=≈]) <b>(.*)</b>.*")


def plain(markup):
    return html.unescape(re.sub("<.*?>", "", markup.replace("<sup>2</sup>", "²")))


def lines(blocks):
    """What is in sight, but for the typeset rules and the model's equation."""
    shown = [
        block for block in blocks if not isinstance(block, Rule | Fold | Definition | Equation)
    ]
    return [plain(block.html) if isinstance(block, Working) else block.text for block in shown]


def fold(blocks, key="working"):
    """The content of that fold."""
    (found,) = (block for block in blocks if isinstance(block, Fold) and block.key == key)
    return found.content()


def equation(blocks):
    return next((plain(block.html) for block in blocks if isinstance(block, Equation)), None)


def text(blocks):
    return "\n".join(lines(blocks))


def evaluate(written):
    for ours, pythons in SPELLING.items():
        written = written.replace(ours, pythons)
    return _value(ast.parse(written, mode="eval").body)


def _value(node):
    match node:
        case ast.Constant(value):
            return float(value)
        case ast.UnaryOp(ast.USub(), operand):
            return -_value(operand)
        case ast.BinOp(left, op, right):
            return OPERATORS[type(op)](_value(left), _value(right))
        case ast.Tuple(entries):
            return np.array([_value(entry) for entry in entries])
        case ast.List([rest]):
            return _value(rest)
        case ast.Call(ast.Name(name), arguments):
            return FUNCTIONS[name](*map(_value, arguments))
    raise AssertionError(ast.dump(node))


def result(blocks, name):
    """The value at the end of the last line that is about `name`."""
    line = [line for line in lines(blocks) if re.match(rf"{re.escape(name)} [=≈←]", line)][-1]
    return evaluate(re.split(" [≤<>] ", re.split(" [=≈] ", line)[-1])[0])


def worked_names(blocks):
    """What the lines with arithmetic in them are about."""
    found = (WORKED.fullmatch(block.html) for block in blocks if isinstance(block, Working))
    return [re.split(" [=←]", plain(match[1]))[0] for match in found if match]


def check(blocks):
    """Every line of working comes out to its last digit; exactly, where it says "="."""
    blocks = list(unfolded(blocks))
    assert not re.search(r"\b(nan|inf)\b|np\.|−0(?![.\d])", f"{equation(blocks)} {text(blocks)}")
    for block in blocks:
        if not isinstance(block, Working):
            continue
        assert not re.search("[<>]", re.sub("</?(i|b|sub|sup)>", "", block.html))
        if not (match := WORKED.fullmatch(block.html)):
            continue
        _, working, sign, answer = map(plain, match.groups())
        with np.errstate(all="ignore"):
            got, shown = np.atleast_1d(evaluate(working)), np.atleast_1d(evaluate(answer))
            uncancelled = evaluate(re.sub("(?<!e)−", "", working.replace(" − ", " + ")))
        sizes = np.broadcast_to(uncancelled, got.shape)
        for value, stated, size in zip(got, shown, sizes, strict=True):
            unit = 10.0 ** (math.floor(math.log10(abs(stated))) - 3) if stated else 1e-4 * size
            allowed = 1.0001 * unit if sign == "≈" else 1e-6 * unit
            assert value == stated or abs(value - stated) <= allowed, plain(block.html)
