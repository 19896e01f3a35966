"""Arithmetic that can be both written down and worked out as it is written.

`Num(3) * 2 + 1` writes itself as "3×2 + 1". It works itself out from the rounded numbers that it
wrote, as a reader with a pencil would.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from playground.core.arrays import Floats
from playground.explain.numbers import MINUS, as_read, number, vector

ENTRIES = 4  # A longer vector shows its first two entries and its last.


class Expr(ABC):
    @abstractmethod
    def text(self, digits: int) -> str: ...

    @abstractmethod
    def work_out(self, digits: int, entry: int) -> tuple[float, float]:
        """One entry of the value, and how large it would be if nothing in it cancelled."""

    def factor(self, digits: int) -> str:
        """The text, in parentheses if a product would need them."""
        return self.text(digits)

    def __add__(self, other: "Expr | float") -> "Expr":
        return Sum(self, 1, lift(other))

    def __sub__(self, other: "Expr | float") -> "Expr":
        return Sum(self, -1, lift(other))

    def __mul__(self, other: "Expr | float") -> "Expr":
        return Product(self, lift(other))

    def __truediv__(self, other: "Expr | float") -> "Expr":
        return Quotient(self, lift(other))


def lift(value: Expr | float) -> Expr:
    return value if isinstance(value, Expr) else Num(value)


class Num(Expr):
    def __init__(self, value: float) -> None:
        self.value = float(value)

    def text(self, digits: int) -> str:
        return number(self.value, digits)

    def factor(self, digits: int) -> str:
        text = self.text(digits)
        return f"({text})" if self.value < 0 or "/" in text else text

    def work_out(self, digits: int, entry: int) -> tuple[float, float]:
        return as_read(self.value, digits), abs(self.value)


class Vec(Expr):
    """`entries` are those that the text shows."""

    def __init__(self, values: Floats) -> None:
        self.values = values
        self.entries: list[float] = (
            values if len(values) <= ENTRIES else values[[0, 1, -1]]
        ).tolist()

    def text(self, digits: int) -> str:
        return vector(self.values, digits, ENTRIES)

    def work_out(self, digits: int, entry: int) -> tuple[float, float]:
        return as_read(self.entries[entry], digits), abs(self.entries[entry])


def quantity(value: Floats | float) -> Num | Vec:
    """A number or a vector. A vector with one entry is written as a number."""
    if isinstance(value, float | int):
        return Num(value)
    return Num(value[0]) if len(value) == 1 else Vec(value)


@dataclass
class Rest(Expr):
    """The terms of a long sum that are not written out, added up."""

    total: Num | Vec

    def text(self, digits: int) -> str:
        return f"[{self.total.text(digits)}]"

    def work_out(self, digits: int, entry: int) -> tuple[float, float]:
        return self.total.work_out(digits, entry)


@dataclass
class Sum(Expr):
    left: Expr
    sign: int
    right: Expr

    def text(self, digits: int) -> str:
        left, right = self.left.text(digits), self.right
        if self.sign > 0 and isinstance(right, Num) and right.value < 0:
            return f"{left} {MINUS} {number(-right.value, digits)}"
        bare = isinstance(right, Num) and right.value >= 0
        written = right.text(digits) if bare else right.factor(digits)
        return f"{left} {'+' if self.sign > 0 else MINUS} {written}"

    def factor(self, digits: int) -> str:
        return f"({self.text(digits)})"

    def work_out(self, digits: int, entry: int) -> tuple[float, float]:
        a, a_size = self.left.work_out(digits, entry)
        b, b_size = self.right.work_out(digits, entry)
        return a + self.sign * b, a_size + b_size


@dataclass
class Product(Expr):
    left: Expr
    right: Expr

    def text(self, digits: int) -> str:
        return f"{self.left.factor(digits)}×{self.right.factor(digits)}"

    def work_out(self, digits: int, entry: int) -> tuple[float, float]:
        a, a_size = self.left.work_out(digits, entry)
        b, b_size = self.right.work_out(digits, entry)
        return a * b, a_size * b_size


@dataclass
class Quotient(Expr):
    top: Expr
    bottom: Expr

    def text(self, digits: int) -> str:
        return f"{self.top.factor(digits)} / {_enclosed(self.bottom, digits)}"

    def work_out(self, digits: int, entry: int) -> tuple[float, float]:
        a, a_size = self.top.work_out(digits, entry)
        b, _ = self.bottom.work_out(digits, entry)
        return (a / b, a_size / abs(b)) if b else (math.nan, 0.0)


@dataclass
class Square(Expr):
    base: Expr

    def text(self, digits: int) -> str:
        return f"{_enclosed(self.base, digits)}<sup>2</sup>"

    def work_out(self, digits: int, entry: int) -> tuple[float, float]:
        value, size = self.base.work_out(digits, entry)
        return value * value, abs(value) * size


@dataclass
class Call(Expr):
    name: str
    function: Callable[..., float]
    arguments: Sequence[Expr]

    def text(self, digits: int) -> str:
        return f"{self.name}({', '.join(argument.text(digits) for argument in self.arguments)})"

    def work_out(self, digits: int, entry: int) -> tuple[float, float]:
        value = self.function(*(a.work_out(digits, entry)[0] for a in self.arguments))
        return value, abs(value)


def larger(a: float, b: Expr) -> Expr:
    return Call("max", max, (Num(a), b))


def smaller(a: float, b: Expr) -> Expr:
    return Call("min", min, (Num(a), b))


def root(x: Expr) -> Expr:
    return Call("√", math.sqrt, (x,))


def _enclosed(expr: Expr, digits: int) -> str:
    """The text as a divisor or a base, where even a product needs parentheses."""
    text = expr.factor(digits)
    compound = isinstance(expr, Product | Quotient) or (isinstance(expr, Num) and "e" in text)
    return f"({expr.text(digits)})" if compound else text
